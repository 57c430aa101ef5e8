//! Admits, compiles and runs one WebAssembly guest. This is the only crate that names wasmtime, and it knows no game.
//!
//! A [`Sandbox`] turns a module into a [`Program`]. A program runs as a [`Reactor`], whose exports the host calls, or
//! as a [`Command`], which talks on standard input and output. Both reach the outside only through their [`Services`].
//! `docs/sandbox.md` states the promises and the limits.

mod admit;
mod cache;
mod command;
mod compile;
pub mod cost;
mod engine;
mod guard;
mod host;
mod imports;
mod instrument;
mod log;
mod nans;
mod optimiser;
mod profile;
mod program;
mod reactor;
mod services;
mod stop;
mod storage;
mod wasi;

pub use admit::{MAX_MODULE_SIZE, binary_form};
pub use command::Command;
pub use compile::{Compiler, compile_as_child};
pub use engine::{Settings, THREAD_STACK, Tuning};
pub use guard::Guard;
pub use host::Allowance;
pub use log::Log;
pub use profile::Profile;
pub use program::{Program, Sandbox};
pub use reactor::{Export, Reactor};
pub use services::{Grant, Services, SharedServices};
pub use stop::{Error, Fault, Stop};
pub use storage::{Change, Namespace, Storage};
