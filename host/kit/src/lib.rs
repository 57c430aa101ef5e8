//! For bot authors: bindings, starters, builds and script interpreters.

pub mod bindings;
mod build;
mod error;
pub mod files;
pub mod house;
mod language;
pub mod script;
pub mod starter;

pub use build::{Toolchain, build, build_alone, cache_folder, is_source};
pub use error::Error;
pub use language::Language;
