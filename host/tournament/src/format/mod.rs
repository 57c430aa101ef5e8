//! The formats: who meets whom, and how they are ranked. Each has a module that defines its [`Scheme`].

mod free_for_all;
mod gauntlet;
mod knockout;
mod list;
mod matching;
mod pairing;
mod pairs;
mod round_robin;
mod scheme;
mod swiss;

pub use list::Format;
pub use pairing::Pairing;
pub(crate) use pairs::Pairs;
pub(crate) use scheme::{Course, Draw, Rounds, Scale};
