//! From a tournament file to its standings. Data flows one way:
//!
//! [`TournamentFile`] → [`Terms`] and [`Field`] → [`Schedule`] → [`Run`] → [`Results`] → [`Standings`].
//!
//! An [`Archive`] reads a results folder back, to [`verify`](Archive::verify) it or to get any match as a replay.

mod archive;
mod compare;
mod field;
mod file;
mod queue;
mod results;
mod runner;
mod schedule;
mod standings;
mod terms;
mod trial;
mod verify;
mod workers;

pub use archive::Archive;
pub use compare::{Comparison, Opposition};
pub use field::{Field, MAX_ENTRIES, Submission, load_bots};
pub use file::{Listed, Source, TournamentFile};
pub use results::{Recorded, Results, ResultsWriter, Seeding, Storages};
pub use runner::{Ran, Run, Shard, Stalled};
pub use schedule::{Fixture, Pairing, Schedule, Stage};
pub use standings::{NamedPairing, Round, Row, Standings};
pub use terms::{Entry, Format, StorageScope, Terms, Tournament};
pub use trial::{Trial, TrialMatch, TrialReport};
pub use verify::Verified;
pub use workers::Workers;
