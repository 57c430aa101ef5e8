//! For bot authors: bindings, starters, builds and script interpreters.

pub mod bindings;
mod build;
mod error;
mod files;
pub mod house;
mod language;
pub mod starter;

pub use build::{Toolchain, build, build_alone, cache_folder, is_source};
pub use error::Error;
pub use language::Language;

use arena_game_api::{Rulebook, Setup};

/// The game under its default rules, with the fewest seats that they allow. Bindings depend on neither.
pub fn default_setup(game: &dyn Rulebook) -> Result<Box<dyn Setup>, Error> {
    Ok(smallest_setup(game)?.0)
}

/// That setup, and its number of seats.
pub fn smallest_setup(game: &dyn Rulebook) -> Result<(Box<dyn Setup>, usize), Error> {
    let setup = |seats| Ok((game.setup(&Default::default(), seats)?, seats));
    let seats = game.about().seats.clone();
    setup(*seats.start()).or_else(|why| seats.take(256).map(setup).find_map(Result::ok).ok_or(Error::Game(why)))
}
