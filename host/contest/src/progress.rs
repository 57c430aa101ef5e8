//! How the ladder and the final stand. The tasks that play them publish this, for anyone to show.

use crate::store::Revelation;
use crate::{Life, Listing, VersionId};
use arena_tournament::{MatchNumber, Row, Seeding, Standings};
use serde::Serialize;
use std::sync::Arc;

/// The ladder's standings.
pub struct Board {
    pub standings: Standings,
    /// By entry.
    pub bots: Vec<Listing>,
    /// Where the contest stood when they were worked out.
    pub life: Life,
}

#[derive(Clone, Serialize)]
#[serde(tag = "state", rename_all = "lowercase")]
pub enum Progress {
    /// For entries to close, or for a pause to end.
    Waiting,
    /// Its folder has been written, and it starts when the organiser says.
    #[serde(rename = "waiting")]
    Ready,
    Playing {
        done: u64,
        wanted: u64,
    },
    Failed {
        why: String,
    },
    Finished(#[serde(skip)] Arc<Verdict>),
}

/// The finished final.
pub struct Verdict {
    pub(crate) revelation: Revelation,
    pub standings: Standings,
    pub seeding: Seeding,
    /// By entry.
    pub bots: Vec<Listing>,
    /// By entry: the first few of its matches.
    pub(crate) matches: Vec<Vec<MatchNumber>>,
}

impl Board {
    pub fn row_of(&self, version: VersionId) -> Option<&Row> {
        self.standings.standings.iter().find(|row| self.bots[row.entry].version_id == version)
    }
}

impl Verdict {
    pub fn matches_of(&self, bot: &Listing) -> &[MatchNumber] {
        self.bots.iter().position(|finalist| finalist.id == bot.id).map_or(&[], |entry| &self.matches[entry])
    }
}
