//! `arena commit`

use crate::failure::{Failure, Result};
use crate::{options, output, process};
use arena_library::Building;
use arena_tournament::{Defaults, MAX_ENTRIES};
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
            Failure::input(
                "a commitment needs a seed",
                "write one with `arena seed --out FILE`, and give `--seed-file FILE`",
            )
        };
        let seed = self.seed.given()?.ok_or_else(no_seed)?;
        let file = options::tournament_file(&self.file, &[])?;
        if file.is_contest() {
            let message = format!("{} is for `arena serve`, which makes its own commitment", self.file.display());
            return Err(Failure::input(message, "to check that one, give the `tournament.toml` that the site offers"));
        }
        let game = file.game(Building::Forbidden, &process::settings(Some(1))?)?;
        let terms = file.terms(&game, &Defaults::of(&game))?;
        file.check_listed(&terms, &game)?;
        let guessable = "a commitment needs a generated seed, since any other could be guessed from it";
        let commitment = terms.commitment(&seed).ok_or_else(|| Failure::input(guessable, "`arena seed` makes one"))?;
        if terms.public_value.is_none() {
            output::note(
                "note: with no `public_value`, you could still shop for a seed, and entrants must trust that you did not",
            );
        }
        let most = terms.most_entries(&game);
        if most < MAX_ENTRIES {
            output::note(format!("note: at most {most} entries can play under these terms"));
        }
        if self.json {
            output::json(&json!({ "commitment": commitment, "terms": terms }))
        } else {
            output::print(commitment.to_string())
        }
    }
}
