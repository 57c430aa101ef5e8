//! Plays matches for as long as entries are open, and keeps the standings up to date.

mod board;
mod draw;
mod play;

pub use board::board;
pub use play::run;
