//! For bot authors: bindings, starters, builds and script interpreters.
//!
//! All that is known about one language is in its module under `languages`. Each layer uses only those above it here:
//!
//! 1. `codegen` and `compiler` hold the parts that a language's module is made from.
//! 2. `definition` is the table that each language fills in.
//! 3. `languages` has a module for each language, and the list of them.
//! 4. [`Language`] stands for one row of that list.
//! 5. [`bindings`], [`starter`], [`build()`] and [`script`] do each job for whichever language they are given.

pub mod bindings;
mod build;
mod cache;
mod codegen;
mod compiler;
mod definition;
mod error;
pub mod files;
pub mod house;
mod language;
mod languages;
mod opening;
pub mod script;
pub mod starter;
mod strip;

pub use build::{build, build_alone, is_source};
pub use cache::cache_folder;
pub use compiler::toolchain::Toolchain;
pub use error::Error;
pub use language::Language;
