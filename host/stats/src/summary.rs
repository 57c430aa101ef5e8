//! What a tally reports.

use serde::Serialize;

use crate::Estimate;

/// The statistics of a set of matches.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Summary {
    pub matches: u64,
    /// Indexed by entry, not sorted by rank.
    pub entries: Vec<Standing>,
    /// The sets of entries that a chain of matches connects, in order of their first entry. Ratings compare only
    /// within one. An entry without matches is in none.
    pub groups: Vec<Vec<usize>>,
    /// `head_to_head[a][b]` is how `a` placed against `b`.
    pub head_to_head: Vec<Vec<Meetings>>,
    pub seat_bias: SeatBias,
}

/// One entry's figures. The optional ones are `None` exactly when it has no matches.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Standing {
    pub matches: u64,
    pub wins: u64,
    pub mean_merit: Option<f64>,
    /// By mean merit, from 1. Exact ties share the better rank, and entries without matches share the last.
    pub rank: usize,
    pub rank_range: Option<RankRange>,
    /// Between 0 and 1.
    pub win_rate: Option<Estimate>,
    /// In Elo points above the mean of the entry's group.
    pub rating: Option<Estimate>,
    /// An index into [`Summary::groups`].
    pub group: Option<usize>,
}

/// The ranks, both included, that hold an entry's long-run rank with at least 95% confidence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct RankRange {
    pub best: usize,
    pub worst: usize,
}

/// How often one entry placed above, level with and below another in the same match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Meetings {
    pub above: u32,
    pub level: u32,
    pub below: u32,
}

impl Meetings {
    /// The number of matches that the two shared.
    pub fn matches(self) -> u32 {
        self.above + self.level + self.below
    }

    pub(crate) fn reversed(self) -> Self {
        Self { above: self.below, level: self.level, below: self.above }
    }
}

/// Whether it matters where an entry sits.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SeatBias {
    /// Indexed by seat.
    pub seats: Vec<SeatSummary>,
    /// The chance of seats differing this much if they did not matter. `None` without matches.
    pub p_value: Option<f64>,
}

/// One seat's figures, whoever sat in it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SeatSummary {
    pub matches: u64,
    pub wins: u64,
    pub win_rate: Estimate,
    pub mean_rank: f64,
}
