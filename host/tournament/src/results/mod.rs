//! A results folder: `results.db`, and the modules and scripts by hash. `docs/results.md` describes the format.

mod database;
mod facts;
mod reader;
mod row;
mod storages;
mod writer;

pub use facts::Facts;
pub use reader::Results;
pub use row::{Finished, MatchResult, Recorded, stored_sizes};
pub use storages::Storages;
pub use writer::ResultsWriter;
