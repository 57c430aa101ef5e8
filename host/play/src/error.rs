//! Why a match could not be set up, played or checked. A bot's fault is never one of these.

use crate::{Flaw, Mismatch, Unfit, Unknown, cost};
use arena_game_api::{Broken, Seat};
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error("there is no built-in game called `{}`", .0.name)]
    UnknownGame(Unknown),

    #[error("this was played under version {version} of {game}, which is later than this arena's")]
    LaterGame { game: String, version: u32 },

    #[error("{game} has no rule `{}`", rule.name)]
    UnknownRule { game: String, rule: Unknown },

    /// The game does not accept its rules. `rule` is the one to blame, if that can be told.
    #[error("{why}")]
    BadRule { rule: Option<String>, why: String },

    #[error("{game} is for {} players, not {seats}", in_words(allowed))]
    Seats { game: String, allowed: RangeInclusive<usize>, seats: usize },

    #[error(transparent)]
    Unfit(#[from] Unfit),

    #[error(transparent)]
    Stalled(#[from] Stall),

    #[error("the game's referee failed: {0}")]
    Referee(String),

    /// A game that is not as every game must be.
    #[error("{0}")]
    Nonconforming(String),

    /// Something that the host needs has failed it.
    #[error("{0}")]
    Host(String),

    #[error("this is not a replay")]
    NotAReplay,

    #[error("this replay is in format {found}, which is later than this arena's")]
    LaterReplay { found: u32 },

    #[error("this replay is damaged: {0}")]
    DamagedReplay(String),

    #[error("this game was played live, in real time, so it cannot be reproduced from a seed")]
    PlayedLive,

    #[error("this match rests on storage from earlier ones, which a replay does not hold")]
    NeedsStorage,

    #[error("the replay has {} seats, not {given}", names.len())]
    OtherBotCount { names: Vec<String>, given: usize },

    /// Under other prices bots may well play otherwise, which is no sign of foul play.
    #[error(
        "the rules hold, but the bots cannot be checked: they played under cost table {played_under}, and this arena \
        has cost table {}",
        cost::VERSION
    )]
    OtherCostTable { played_under: u32 },

    #[error(transparent)]
    Mismatch(#[from] Mismatch),
}

/// A match that the guard stopped.
#[derive(Clone, Debug, Serialize, Deserialize, thiserror::Error)]
#[error("{label} stalled the match in turn {turn}: {why}")]
pub struct Stall {
    pub seat: Seat,
    pub label: String,
    pub turn: u32,
    pub why: String,
}

impl Error {
    /// What the sandbox said of the module that messages call `label`.
    pub fn loading(label: &str, error: arena_sandbox::Error) -> Error {
        match error {
            arena_sandbox::Error::Refused { problem, help } => {
                Error::unfit(label, Flaw::Inadmissible { problem, remedy: help })
            }
            arena_sandbox::Error::Host(why) => Error::Host(format!("{label}: {why}")),
        }
    }

    pub(crate) fn unfit(label: &str, flaw: Flaw) -> Error {
        Error::Unfit(Unfit { label: label.into(), flaw })
    }
}

impl From<Broken> for Error {
    fn from(Broken(why): Broken) -> Error {
        Error::Referee(why)
    }
}

/// Such as `2`, or `2 to 255`.
pub(crate) fn in_words(range: &RangeInclusive<usize>) -> String {
    let (fewest, most) = (range.start(), range.end());
    if fewest == most { fewest.to_string() } else { format!("{fewest} to {most}") }
}
