//! Options that several commands take.

use crate::failure::{Failure, Result};
use crate::process;
use arena_kit::Language;
use arena_library::{Building, Library};
use arena_play::{Game, Quantity, Seed, Settings, Venue};
use arena_tournament::TournamentFile;
use std::path::{Path, PathBuf};
use std::time::Duration;

const MAX_SEED_FILE: u64 = 1 << 20;

pub fn tournament_file(path: &Path, overrides: &[String]) -> Result<TournamentFile> {
    TournamentFile::read(path, overrides).map_err(|error| match Failure::from(error) {
        failure if path.exists() => failure,
        failure => failure.with_help("check the path; `arena init` writes a tournament file"),
    })
}

/// A game as it is typed: also a plugin's project, or a tournament file.
pub fn typed_game(name: &str) -> Result<Game> {
    Ok(GameOptions::default().resolve(name, Some(1))?.venue.table.game)
}

/// For commands that play without a tournament.
#[derive(Default, clap::Args)]
pub struct GameOptions {
    /// Set a rule or a limit, as in a tournament file: `rules.rounds=100`, `limits.turn=5ms`
    #[arg(long = "set", value_name = "KEY=VALUE")]
    overrides: Vec<String>,
}

/// What those options come to.
pub struct Chosen {
    pub file: TournamentFile,
    pub venue: Venue,
    pub settings: Settings,
}

impl GameOptions {
    /// `name` is a game, or a tournament file whose game, rules and limits are wanted.
    pub fn resolve(&self, name: &str, jobs: Option<usize>) -> Result<Chosen> {
        // A file may be a stranger's, but what is typed is the user's own.
        let (file, building) = if has_extension(name.as_ref(), &["toml"]) {
            (tournament_file(name.as_ref(), &self.overrides)?, Building::Forbidden)
        } else {
            (TournamentFile::for_one_match(name, &self.overrides)?, Building::Allowed)
        };
        let settings = process::settings(jobs)?;
        let venue = file.venue(&file.game(building, &settings)?)?;
        Ok(Chosen { file, venue, settings })
    }
}

impl Chosen {
    /// For the bots that the user has typed.
    pub fn library(&self) -> Library<'_> {
        Library::new(&self.venue.table, self.file.pins(), Building::Allowed)
    }
}

#[derive(clap::Args)]
#[group(multiple = false)]
pub struct SeedOptions {
    /// The seed: any text. Without one, a secret seed is made
    #[arg(long, allow_hyphen_values = true)]
    seed: Option<String>,
    /// Read the seed from a file, which keeps it out of the process list
    #[arg(long, value_name = "FILE")]
    seed_file: Option<PathBuf>,
}

impl SeedOptions {
    pub fn given(&self) -> Result<Option<Seed>> {
        let read = |path: &PathBuf| arena_disk::read_text(path, MAX_SEED_FILE);
        let from_file = self.seed_file.as_ref().map(read).transpose()?;
        match from_file.as_deref().map(|text| text.trim_start_matches('\u{feff}').trim()).or(self.seed.as_deref()) {
            // Most likely a variable that was not set, which must not become a seed that anyone can guess.
            Some("") => Err(Failure::input("the seed is empty", "`arena seed` makes one")),
            text => Ok(text.map(Seed::from_text)),
        }
    }

    pub fn or_generate(&self) -> Result<Seed> {
        Ok(self.given()?.map_or_else(Seed::generate, Ok)?)
    }
}

pub fn duration(text: &str) -> Result<Duration, String> {
    Quantity::MILLISECONDS.parse(text).map(Duration::from_millis).map_err(|expected| format!("expected {expected}"))
}

/// A file to write. A forgotten value makes the next argument the file, and that is often a bot.
pub fn output_file(text: &str) -> Result<PathBuf, &'static str> {
    let path = module_file(text)?;
    if has_extension(&path, &["wasm"]) && path.exists() { Err(NOT_OVERWRITTEN) } else { Ok(path) }
}

/// The same for a module, which may replace an earlier one.
pub fn module_file(text: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(text);
    let is_input = Language::of_file(&path).is_some() || has_extension(&path, &["wat", "h", "toml", "map", "db"]);
    if is_input && path.exists() { Err(NOT_OVERWRITTEN) } else { Ok(path) }
}

const NOT_OVERWRITTEN: &str = "that file is a bot or another input, and would be overwritten; name a file to write";

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|extension| found.eq_ignore_ascii_case(extension)))
}
