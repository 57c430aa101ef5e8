//! The JSON form of views and actions, for bots that use standard input and output.
//!
//! A plain variant is its name; one that carries integers is `{"name": {"x": 1}}`. A grid is an array of rows.

mod read;
mod write;

pub use read::read_action;
pub use write::{ViewWriter, write_action};
