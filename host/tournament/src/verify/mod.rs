//! Checks a results folder, and names the first thing in it that is not what it should be.

mod folder;
mod interpreters;
mod matches;

pub use folder::{Published, Verified};
