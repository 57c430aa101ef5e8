//! The contest's database, which is the only truth: whatever a request or a match changes is one transaction, on disk
//! before anyone is told. Others may read it, and only this crate writes.

mod bots;
mod database;
mod facts;
mod matches;
mod people;
mod versions;

pub use database::{FILE, Store};
pub use facts::{Deadline, Finalist, Finalists, Promise, Revelation};
pub use matches::{Finished, LadderMatch};
pub use versions::Version;
