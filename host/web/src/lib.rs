//! The replay viewer and the tournament report.
//!
//! Each kind of page is a [`Page`]: content without the layout around it, so that a server can bring its own.

pub mod assets;
mod film;
mod page;
mod report;
mod viewer;

pub use film::Logs;
pub use page::Page;
pub use report::{Report, standings_page, standings_table};
pub use viewer::viewer;
