//! Closes entries, has the final played, and reveals the seed.
//!
//! The final is an ordinary tournament. Its file, seed and bots are written to `final/`, so that it can be played
//! anywhere, and it is over when `final/results` is complete.

mod course;
mod entries;
mod folder;
mod start;
mod verdict;

pub use course::run;
pub use entries::{finalists_now, fix_entries};
pub use folder::results_in;
