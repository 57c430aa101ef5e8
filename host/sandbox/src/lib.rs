//! Admits, compiles and runs one WebAssembly guest. This is the only crate that names wasmtime, and it knows no game.
//!
//! A [`Sandbox`] turns a module into a [`Program`]. A program runs as a [`Reactor`], whose exports the host calls, or
//! as a [`Command`], which talks on standard input and output. Both reach the outside only through their [`Services`].
//! `docs/sandbox.md` states the promises and the limits.

mod admit;
mod allowance;
mod cache;
mod command;
mod compile;
pub mod cost;
mod descriptors;
mod engine;
mod error;
mod exports;
mod frame;
mod guard;
mod helper;
mod host;
mod imports;
mod instrument;
mod limits;
mod log;
mod nans;
mod optimiser;
mod pipes;
mod profile;
mod profiler;
mod program;
mod reactor;
mod sandbox;
mod services;
mod stop;
mod storage;
mod tuning;
mod wasi;

pub use admit::binary_form;
pub use allowance::Allowance;
pub use command::Command;
pub use compile::{Compiler, compile_as_child};
pub use engine::THREAD_STACK;
pub use error::Error;
pub use exports::export_names;
pub use guard::Guard;
pub use helper::Helper;
pub use limits::MAX_MODULE_SIZE;
pub use log::Log;
pub use profile::Profile;
pub use program::Program;
pub use reactor::{Export, Reactor};
pub use sandbox::{Sandbox, Settings, help_as_child};
pub use services::{Grant, Services, SharedServices};
pub use stop::{Fault, Stop};
pub use storage::{Change, Namespace, Storage};
pub use tuning::{Tuning, UnknownTuning};
