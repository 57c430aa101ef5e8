//! `arena seed`

use crate::failure::{Failure, Result};
use crate::output;
use arena_play::Seed;
use serde_json::json;
use std::io::Write;
use std::os::unix::fs::OpenOptionsExt;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// Write it to a new file that only you can read, and do not show it
    #[arg(long, value_name = "FILE", conflicts_with = "json")]
    out: Option<PathBuf>,
    /// Print JSON instead of text
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let seed = Seed::generate()?;
        let Some(path) = self.out else {
            return if self.json { output::json(&json!({ "seed": seed })) } else { output::print(seed.reveal()) };
        };
        if path.exists() {
            return Err(Failure::input(
                format!("{} already exists", path.display()),
                "a commitment may rest on it, so give another name",
            ));
        }
        let file = std::fs::File::options().write(true).create_new(true).mode(0o600).open(&path);
        Ok(file
            .and_then(|mut file| writeln!(file, "{}", seed.reveal()))
            .map_err(arena_disk::Error::unwritable(&path))?)
    }
}
