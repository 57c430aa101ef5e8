//! What the contest and a worker say to each other: postcard, each message after its length. Both ends are one binary,
//! so this is not a stored format.

use crate::store::Finished;
use crate::{Charter, Cost, VersionId};
use arena_kit::Language;
use arena_library::BotFile;
use arena_play::{Blob, Change, MatchSeed, Stall, Unfit};
use arena_tournament::{MatchNumber, Seeding};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;
use std::time::Duration;

/// The second message, after the worker's [`Duty`](super::Duty).
#[derive(Serialize, Deserialize)]
pub struct Brief {
    /// The terms and their defaults in JSON, as postcard cannot read a game's rules.
    pub terms: String,
    pub plugin: Option<Blob>,
    pub guard: Duration,
    pub trial_time: Duration,
}

#[derive(Serialize, Deserialize)]
pub enum Job {
    /// Gives a `TrialReport`.
    Trial { name: String, file: BotFile, seats: usize },
    /// Gives an [`Outcome`].
    Match { seed: MatchSeed, seats: Vec<LadderSeating> },
    /// Gives [`Shown`], with the logs of only the entries named in `own`.
    Show { recording: Recording, own: Vec<String>, medium: Medium },
    /// Gives nothing, once every match is in the folder.
    Final(FinalJob),
}

#[derive(Serialize, Deserialize)]
pub struct LadderSeating {
    pub name: String,
    pub version: VersionId,
    pub storage: Vec<Change>,
}

#[derive(Serialize, Deserialize)]
pub struct FinalJob {
    pub folder: PathBuf,
    pub entries: Vec<(String, VersionId)>,
    pub left_out: Vec<String>,
    pub forfeiting: Vec<String>,
    pub seeding: Seeding,
    /// Of the format's draw, if it is not to be the latest.
    pub edition: Option<usize>,
    pub jobs: Option<usize>,
}

#[derive(Serialize, Deserialize)]
pub enum Recording {
    /// A replay's file, without the game's plugin.
    Replay(Blob),
    Results(PathBuf, MatchNumber),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Medium {
    Page,
    Json,
    File,
}

#[derive(Serialize, Deserialize)]
pub enum Outcome {
    /// With what each seat cost.
    Finished(Finished, Vec<Cost>),
    /// Twice, in so much time.
    Stalled(Stall, Duration),
}

#[derive(Serialize, Deserialize)]
pub struct Shown {
    pub title: String,
    pub bytes: Blob,
}

/// What a worker says in the course of a job.
#[derive(Serialize, Deserialize)]
pub enum Reply<T> {
    /// It is answered with a [`BotFile`]. Workers keep what they have compiled, so code is sent only on request.
    WantsFile(VersionId),
    /// It is answered with a [`Blob`].
    WantsInterpreter(Language),
    Progress {
        done: u64,
        wanted: u64,
    },
    Done(T),
    /// The bot on trial is not admitted.
    Unfit(Unfit),
    Failed(String),
}

impl Brief {
    pub fn of(charter: &Charter) -> Brief {
        Brief {
            terms: serde_json::json!([charter.terms, charter.defaults]).to_string(),
            plugin: charter.game.plugin.clone(),
            guard: charter.guard,
            trial_time: charter.settings.limits.trial_time,
        }
    }
}

impl Job {
    /// Whether a worker may ask for this version's code in the course of it.
    pub fn needs(&self, version: VersionId) -> bool {
        match self {
            Job::Match { seats, .. } => seats.iter().any(|seat| seat.version == version),
            Job::Final(FinalJob { entries, .. }) => entries.iter().any(|(_, entered)| *entered == version),
            Job::Trial { .. } | Job::Show { .. } => false,
        }
    }
}

pub fn frame(message: &impl Serialize) -> Vec<u8> {
    let mut frame = postcard::to_extend(message, vec![0; 4]).expect("plain data");
    let length = frame.len() as u32 - 4;
    frame[..4].copy_from_slice(&length.to_le_bytes());
    frame
}
