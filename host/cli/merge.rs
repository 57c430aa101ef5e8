//! `arena merge`

use crate::failure::Result;
use crate::{output, standings};
use arena_tournament::{Results, Standings, merge};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// The results folders of `arena run --shard`
    #[arg(required = true)]
    shards: Vec<PathBuf>,
    /// The folder to merge into. It may hold earlier stages
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Print JSON instead of text
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let shards = self.shards.iter().map(|folder| Results::open(folder)).collect::<Result<Vec<_>, _>>()?;
        let standings = Standings::of(&merge(&shards, &self.out)?.results)?;
        if standings.digest.is_none() {
            output::note(format!(
                "a stage is complete; for the next, run the shards again with `--from {}`",
                self.out.display()
            ));
        }
        standings::print(&standings, &self.out, self.json)
    }
}
