//! From a tournament file to its standings. Data flows one way:
//!
//! [`TournamentFile`] → [`Terms`] → [`Tournament`] and [`Field`] → [`Schedule`] → [`Run`] → [`Results`] → [`Standings`].
//!
//! A [`Launch`] takes the first steps for a file, and an [`Archive`] reads a results folder back, to
//! [`verify`](Archive::verify) it or to get any match as a replay. A [`Trial`] and a [`Comparison`] play without one.

mod archive;
mod compare;
mod counted;
mod crew;
mod defaults;
mod discrepancy;
mod error;
mod field;
pub mod file;
mod forfeit;
mod format;
mod invalid;
mod launch;
mod numbers;
mod queue;
mod results;
pub mod rulings;
mod runner;
mod schedule;
mod seeding;
mod shard;
mod stage;
mod standings;
mod terms;
mod totals;
mod tournament;
mod transfer;
mod trial;
mod verify;
mod workers;

pub use archive::Archive;
pub use compare::{Comparison, Opposition};
pub use defaults::Defaults;
pub use discrepancy::Discrepancy;
pub use error::{Error, Result};
pub use field::Field;
pub use file::TournamentFile;
pub use forfeit::{Cause, Forfeit, Forfeits};
pub use format::{Format, Pairing};
pub use invalid::{Invalid, MAX_ENTRIES};
pub use launch::{Launch, Launched};
pub use numbers::{EntryIndex, Lane, MatchNumber};
pub use results::{MatchResult, Results, ResultsWriter, Storages, stored_sizes};
pub use runner::{Ran, Run};
pub use schedule::Schedule;
pub use seeding::Seeding;
pub use shard::Shard;
pub use stage::Fixture;
pub use standings::{NamedPairing, Round, Row, Standings};
pub use terms::{Draft, Terms};
pub use totals::Totals;
pub use tournament::{Entry, Tournament};
pub use transfer::{export, merge};
pub use trial::{Trial, TrialMatch, TrialReport};
pub use verify::{Published, Verified};
pub use workers::Workers;
