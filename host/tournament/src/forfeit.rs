//! An entry that has dropped out in mid-tournament. It keeps its seats, so the schedule stands, but it is absent from
//! every match that had not been played, and it is not ranked.
//!
//! Real time and people decide a forfeit, so it is an input: it is recorded, and the digest covers it.

use crate::{EntryIndex, MatchNumber};
use arena_play::Digest;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fmt;

pub type Forfeits = BTreeMap<EntryIndex, Cause>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "cause", rename_all = "lowercase")]
pub enum Cause {
    /// It stalled one match twice.
    Stalled {
        #[serde(rename = "match")]
        number: MatchNumber,
        turn: u32,
        why: String,
        /// The guard that stopped it. A longer one lifts the forfeit.
        guard_ms: u64,
    },
    Disqualified,
}

/// A forfeit as it is shown.
#[derive(Clone, Debug, Serialize)]
pub struct Forfeit {
    pub bot: String,
    #[serde(flatten)]
    pub cause: Cause,
    /// How many matches it was absent from.
    pub absences: u64,
}

/// What the tournament's digest covers of them. It leaves out what differs from one machine to the next. `None` if there
/// are none, so that such a tournament's digest is of its matches alone.
pub(crate) fn digest(forfeits: &Forfeits) -> Option<Digest> {
    let marks: Vec<_> = forfeits.iter().map(|(entry, cause)| (entry, *cause == Cause::Disqualified)).collect();
    (!marks.is_empty()).then(|| Digest::of_value("arena forfeits", &marks))
}

/// Reads on from the entry's name.
impl fmt::Display for Forfeit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.cause {
            Cause::Stalled { number, turn, why, .. } => {
                write!(f, "stalled match {number} twice, in turn {turn}: {why}")?
            }
            Cause::Disqualified => write!(f, "was disqualified after the entries were fixed")?,
        }
        let matches = if self.absences == 1 { "match" } else { "matches" };
        write!(f, "; it forfeited {} {matches}, and is not ranked", self.absences)
    }
}
