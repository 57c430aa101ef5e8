//! For bot authors: bindings, starters, builds and script interpreters.

pub mod house;
