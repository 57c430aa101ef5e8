//! `arena commit`

use crate::options;
use crate::{load, output};
use arena_play::{Error, Result};
use arena_tournament::TournamentFile;
use serde_json::json;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(mut_arg("seed", |seed| seed.help("A seed that `arena seed` made")))]
pub struct Args {
    /// The tournament file. Its entries are not part of the commitment
    #[arg(default_value = "tournament.toml")]
    file: PathBuf,
    #[command(flatten)]
    seed: options::SeedOptions,
    /// Print JSON instead of text
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let no_seed = || {
            Error::input(
                "a commitment needs a seed",
                "write one with `arena seed --out FILE`, and give `--seed-file FILE`",
            )
        };
        let seed = self.seed.given()?.ok_or_else(no_seed)?;
        let file = TournamentFile::read(&self.file, &[])?;
        if file.is_contest() {
            let message = format!("{} is for `arena serve`, which makes its own commitment", self.file.display());
            return Err(Error::input(message, "to check that one, give the `tournament.toml` that the site offers"));
        }
        let terms = file.terms(&load::game(file.game(), file.folder(), false, Some(1))?)?;
        let commitment = terms.commitment(&seed)?;
        if terms.public_value.is_none() {
            output::note(
                "note: with no `public_value`, you could still shop for a seed, and entrants must trust that you did not",
            );
        }
        if self.json {
            output::json(&json!({ "commitment": commitment, "terms": terms }))
        } else {
            output::print(commitment.to_string())
        }
    }
}
