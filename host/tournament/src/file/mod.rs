//! Reads and writes tournament files. `docs/tournaments.md` describes them.

mod bots;
mod keys;
mod place;
mod problem;
mod reader;
mod section;
mod writer;

pub use bots::Roll;
pub use place::Place;
pub use problem::{Mistake, Problem};
pub use reader::TournamentFile;
pub use section::Section;
pub use writer::spell_out;
