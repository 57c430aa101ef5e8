//! What the final should cost, going by what each version has cost on the ladder since the contest was last started.

use crate::{Charter, Listing, VersionId};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;

/// How many of the costliest entries are named.
const NAMED: usize = 5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cost {
    /// Of one core.
    pub seconds: f64,
    /// In a results folder.
    pub bytes: f64,
}

/// Each version's matches, and its total cost in them.
#[derive(Default)]
pub struct Costs(HashMap<VersionId, (u32, Cost)>);

#[derive(Serialize)]
pub struct Forecast {
    pub matches: u64,
    #[serde(flatten)]
    pub cost: Cost,
    /// The entries that have not played yet, and are taken to cost what the others do on average.
    pub unmeasured: usize,
    /// By their share of the time or of the disk, whichever is greater.
    pub costliest: Vec<EntryCost>,
}

#[derive(Serialize)]
pub struct EntryCost {
    pub bot: Listing,
    #[serde(flatten)]
    pub cost: Cost,
}

impl Cost {
    pub fn times(self, factor: f64) -> Cost {
        Cost { seconds: self.seconds * factor, bytes: self.bytes * factor }
    }

    pub fn plus(self, other: Cost) -> Cost {
        Cost { seconds: self.seconds + other.seconds, bytes: self.bytes + other.bytes }
    }
}

impl Costs {
    pub fn add(&mut self, version: VersionId, cost: Cost) {
        let (matches, total) = self.0.entry(version).or_default();
        (*matches, *total) = (*matches + 1, total.plus(cost));
    }

    /// For a final between `entries`. `None` while they are too few for one, or none of them has played.
    pub fn forecast(&self, charter: &Charter, entries: Vec<Listing>) -> Option<Forecast> {
        let count = entries.len();
        charter.terms.check_field(&charter.game, count).ok()?;
        let matches = charter.terms.total_matches(count);
        let matches_each = matches as f64 * charter.terms.seats_for(count) as f64 / count as f64;
        let in_final = |bot: Listing| {
            let (played, total) = self.0.get(&bot.version_id)?;
            // Time is sampled, so after a few quick matches an entry's total can be below zero.
            let total = Cost { seconds: total.seconds.max(0.0), ..*total };
            Some(EntryCost { bot, cost: total.times(matches_each / f64::from(*played)) })
        };
        let mut measured: Vec<_> = entries.into_iter().filter_map(in_final).collect();
        let total = measured.iter().map(|entry| entry.cost).reduce(Cost::plus)?;
        let (cost, unmeasured) = (total.times(count as f64 / measured.len() as f64), count - measured.len());
        let share = |entry: &EntryCost| (entry.cost.seconds / total.seconds).max(entry.cost.bytes / total.bytes);
        measured.sort_by(|a, b| share(b).total_cmp(&share(a)));
        measured.truncate(NAMED);
        Some(Forecast { matches, cost, unmeasured, costliest: measured })
    }
}
