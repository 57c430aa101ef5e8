//! For bot authors: bindings, starters, builds and script interpreters.

pub mod bindings;
mod build;
mod error;
mod files;
pub mod house;
mod language;

pub use build::{Toolchain, build, build_alone, cache_folder, is_source};
pub use error::Error;
pub use language::Language;

use arena_game_api::{Rulebook, Setup};

/// The game under its default rules, with the fewest seats that they allow. Bindings depend on neither.
pub fn default_setup(game: &dyn Rulebook) -> Result<Box<dyn Setup>, Error> {
    let mut setups = game.about().seats.clone().take(256).map(|seats| game.setup(&Default::default(), seats));
    let first = setups.next().unwrap_or_else(|| Err(format!("{} has no seats", game.about().name)));
    first.or_else(|why| setups.find_map(Result::ok).ok_or(Error::Game(why)))
}
