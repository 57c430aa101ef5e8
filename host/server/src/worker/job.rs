//! What the server and a worker say to each other: postcard, each message after its length. Both ends are one binary,
//! so this is not a stored format.

use crate::store::{BotId, Code, Finished, Kind, VersionId};
use arena_play::MatchSeed;
use arena_tournament::Seeding;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;
use std::time::Duration;

/// The first message.
#[derive(Serialize, Deserialize)]
pub struct Brief {
    pub folder: PathBuf,
    /// In JSON, as postcard cannot read a game's rules.
    pub terms: String,
    pub plugin: Option<Vec<u8>>,
    pub guard: Duration,
    pub trial_time: Duration,
    /// The game's own bots by name, whom uploads are tried against.
    pub opponents: Vec<(String, Vec<u8>)>,
}

#[derive(Serialize, Deserialize)]
pub enum Job {
    /// Gives a `TrialReport`.
    Trial { name: String, code: Code },
    /// Gives an [`Outcome`].
    Match { seed: MatchSeed, seats: Vec<(String, BotId, VersionId)> },
    /// Gives [`Shown`], with the logs of only the entries named in `own`.
    Show { source: Source, own: Vec<String>, medium: Medium },
    /// Gives each entry that stalled a match, and why.
    Final { finalists: Finalists, seeding: Seeding, jobs: Option<usize> },
}

#[derive(Serialize, Deserialize)]
pub enum Outcome {
    Finished(Finished),
    Stalled { seat: usize, why: String },
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Source {
    Ladder(i64),
    Final(u64),
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Medium {
    Page,
    Json,
    File,
}

#[derive(Serialize, Deserialize)]
pub struct Shown {
    pub title: String,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Finalists {
    pub playing: Vec<(String, VersionId, Kind)>,
    pub disqualified: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub enum Reply<T> {
    Progress { done: u64, wanted: u64 },
    Done(T),
    Failed { message: String, help: Option<String>, is_input: bool },
}

pub fn frame(message: &impl Serialize) -> Vec<u8> {
    let mut frame = postcard::to_extend(message, vec![0; 4]).expect("plain data");
    let length = frame.len() as u32 - 4;
    frame[..4].copy_from_slice(&length.to_le_bytes());
    frame
}
