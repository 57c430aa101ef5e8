//! The built-in games, a module each. They are pure: no sandbox and no I/O.

pub mod blackfriday;
mod current;
pub mod duel;
pub mod frequency;
pub mod history;
pub mod paint;
mod rounds;
pub mod spiders;
#[cfg(test)]
mod traces;

pub use current::{all, find};
