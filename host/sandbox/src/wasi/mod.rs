//! WASI preview 1 with nothing real behind it. This is the only module that names wasi-common.
//!
//! wasi-common 36 without its default features has no access to the operating system and no tie to a runtime. Its
//! successor serves files only from real folders and sleeps on real timers, which would not be reproducible.
//!
//! The host of an instance holds a [`Context`], which knows only the seat's services. The [`calls`] are built on both.

mod calls;
mod clock;
mod context;
mod files;
mod listing;
mod streams;

pub use calls::{MODULE, NAMES, link};
pub use context::Context;
