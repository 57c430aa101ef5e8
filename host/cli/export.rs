//! `arena export`

use crate::failure::Result;
use crate::{output, standings};
use arena_tournament::{Results, Standings, export};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// A finished results folder
    dir: PathBuf,
    /// The new folder. It reveals the seed
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Print JSON instead of text
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result<()> {
        export(&Results::open(&self.dir)?, &self.out)?;
        output::note(format!(
            "wrote {0}; anyone can check it against the rules with `arena verify {0}`",
            self.out.display()
        ));
        standings::print(&Standings::of(&Results::open(&self.out)?)?, &self.out, self.json)
    }
}
