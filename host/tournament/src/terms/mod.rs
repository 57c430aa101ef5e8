//! All that is settled before the entries are known: what a results folder records, and what a commitment binds.

mod checked;
mod draft;
pub(crate) mod frozen;

pub use checked::Terms;
pub use draft::Draft;
