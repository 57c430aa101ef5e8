//! Ranks under the game's own rule, and how far luck could have moved them.

use statrs::distribution::{ContinuousCDF, Normal};

use crate::merit::{Mean, Moments};
use crate::triangle::Triangle;
use crate::{Meetings, RankRange};

/// The running totals of one entry, from which it is ranked.
#[derive(Clone, Debug, Default)]
pub(crate) struct EntryTally {
    pub matches: u64,
    pub wins: u64,
    /// Of the entry's merit with itself.
    pub merit: Moments,
}

impl EntryTally {
    pub fn mean(&self) -> Option<Mean> {
        self.merit.mean_x(self.matches)
    }
}

pub(crate) fn by_mean_merit(entries: &[EntryTally]) -> Vec<usize> {
    let mut best_first: Vec<Mean> = entries.iter().filter_map(EntryTally::mean).collect();
    best_first.sort_unstable_by(|a, b| b.compare(*a));
    let ahead_of = |mean| best_first.partition_point(|other| other.compare(mean).is_gt());
    entries.iter().map(|entry| 1 + entry.mean().map_or(best_first.len(), ahead_of)).collect()
}

/// An entry could hold any rank but those taken by rivals that are clearly ahead of it or clearly behind.
///
/// Its 5% chance of error is divided among the rivals (Bonferroni), and each is tested on both sides.
pub(crate) fn plausible(
    entries: &[EntryTally],
    records: &Triangle<Meetings>,
    shared_merit: &Triangle<Moments>,
) -> Vec<Option<RankRange>> {
    let field = entries.iter().filter(|entry| entry.matches > 0).count();
    let rivals = field.max(2) - 1;
    let clear = -Normal::standard().inverse_cdf(0.025 / rivals as f64);

    let mut ranges = vec![RankRange { best: 1, worst: field }; entries.len()];
    for (a, b, shared) in shared_merit.pairs() {
        let Some(lead) = standard_lead(&entries[a], &entries[b], shared, records[a][b].matches()) else { continue };
        if lead.abs() > clear {
            let (ahead, behind) = if lead > 0.0 { (a, b) } else { (b, a) };
            ranges[ahead].worst -= 1;
            ranges[behind].best += 1;
        }
    }
    entries.iter().zip(ranges).map(|(entry, range)| (entry.matches > 0).then_some(range)).collect()
}

/// How far `a`'s mean merit is above `b`'s, in standard errors.
fn standard_lead(a: &EntryTally, b: &EntryTally, shared: &Moments, shared_matches: u32) -> Option<f64> {
    let (mean_a, mean_b) = (a.mean()?, b.mean()?);
    let (count_a, count_b) = (a.matches as f64, b.matches as f64);
    // The spread is taken as if the two were equal. About their own means, 2-0 would have none and look certain.
    let centre = mean_a.pooled_with(mean_b);
    let variance = a.merit.products_about(centre, a.matches) / (count_a * count_a)
        + b.merit.products_about(centre, b.matches) / (count_b * count_b)
        - 2.0 * shared.products_about(centre, shared_matches.into()) / (count_a * count_b);
    // Discounting one match is the sign test's continuity correction: 6-0 is clear and 5-0 is not.
    let lead = mean_a.lead_over(mean_b) * (1.0 - 1.0 / count_a.min(count_b));
    (variance > 0.0).then(|| lead / variance.sqrt())
}
