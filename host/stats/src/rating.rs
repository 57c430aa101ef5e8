//! Elo ratings, with intervals that treat the match, not the comparison, as the unit of luck.
//!
//! The fit counts every pair of seats in a match as a game of its own. Those games are not independent, and draws make
//! them steadier than coin flips, so the fit's own curvature `H` misjudges the error. The sandwich `H⁻¹ S H⁻¹` does
//! not. `S`, the *scatter*, sums over matches the outer product of the *surprises*: each entry's points in the match
//! less those that the ratings expected.

use crate::bradley_terry::BradleyTerry;
use crate::estimate::{ELO, expected_score};
use crate::groups::Groups;
use crate::triangle::{LANES, Lanes, Triangle, add_scaled};
use crate::{Estimate, Meetings, Seated};

/// The prior's standard deviation, 1000 Elo points.
const PRIOR_DEVIATION: f64 = 1000.0 / ELO;

/// How many matches' worth of trust the fit's own error gets. A few matches can show no scatter at all.
const MODEL_MATCHES: f64 = 4.0;

/// Surprises are summed in integer multiples of this.
const GRAIN: f64 = 1.0 / (1 << 24) as f64;

pub(crate) struct Ratings {
    strengths: Vec<f64>,
    curvature: Triangle<f64>,
    /// How many times the comparisons overstate the evidence, if the entries are equal and never tie.
    overcount: f64,
    precision: f64,
}

impl Ratings {
    pub fn fit(records: &Triangle<Meetings>, mean_seats: f64) -> Self {
        // A place among k has variance (k² - 1) / 12, where k - 1 coin flips have (k - 1) / 4.
        let overcount = (mean_seats + 1.0) / 3.0;
        let precision = overcount / (PRIOR_DEVIATION * PRIOR_DEVIATION);
        let model = BradleyTerry::new(records, precision);
        let strengths = model.strengths();
        Self { curvature: model.curvature(&strengths), strengths, overcount, precision }
    }

    fn expected(&self, a: usize, b: usize) -> f64 {
        expected_score(self.strengths[a] - self.strengths[b])
    }

    /// The scatter of two-seat matches, which their records determine.
    pub fn duel_scatter(&self, records: &Triangle<Meetings>) -> Triangle<f64> {
        let mut scatter = Triangle::from_fn(records.size(), |_, _| 0.0);
        for (a, b, record) in records.pairs().filter(|(.., record)| record.matches() > 0) {
            let expected = self.expected(a, b);
            let squares = |count: u32, points: f64| f64::from(count) * (points - expected) * (points - expected);
            scatter.link(a, b, squares(record.above, 1.0) + squares(record.level, 0.5) + squares(record.below, 0.0));
        }
        scatter
    }

    /// The scatter of matches of any size.
    pub fn replayed_scatter<E>(
        &self,
        replay: impl FnOnce(&mut dyn FnMut(&[Seated])) -> Result<(), E>,
    ) -> Result<Triangle<f64>, E> {
        let entries = self.strengths.len();
        let expected = Triangle::from_fn(entries, |a, b| (self.expected(a, b) / GRAIN).round() as i64);
        let half_point = (0.5 / GRAIN) as i64;
        let mut sums = Triangle::from_fn(entries, |_, _| 0_i128);
        let mut sorted: Vec<(usize, u32, i64)> = Vec::new();
        replay(&mut |seats| {
            sorted.clear();
            sorted.extend(seats.iter().map(|seat| (seat.entry, seat.rank, 0)));
            sorted.sort_unstable_by_key(|&(entry, ..)| entry);
            for place in 0..sorted.len() {
                let (entry, rank, _) = sorted[place];
                let (expected, mut total) = (&expected[entry], 0);
                for (other, other_rank, other_total) in &mut sorted[..place] {
                    let surprise = (1 + (*other_rank).cmp(&rank) as i64) * half_point - expected[*other];
                    total += surprise;
                    *other_total -= surprise;
                }
                sorted[place].2 = total;
            }
            for (place, &(entry, _, surprise)) in sorted.iter().enumerate() {
                let sums = &mut sums[entry];
                for &(other, _, other_surprise) in &sorted[..=place] {
                    sums[other] += i128::from(surprise) * i128::from(other_surprise);
                }
            }
        })?;
        Ok(Triangle::from_fn(entries, |a, b| sums[a][b] as f64 * GRAIN * GRAIN))
    }

    /// Each entry's rating above the mean of its group, which the prior has already put at zero.
    pub fn estimates(self, mut scatter: Triangle<f64>, groups: &Groups, played: &[u64]) -> Vec<Option<Estimate>> {
        // The prior is uncertain too, and is all that holds an entry that never lost.
        (0..played.len()).for_each(|entry| scatter[entry][entry] += self.overcount * self.precision);
        let curvature = self.curvature.cholesky();
        let mut estimates = Vec::with_capacity(played.len());
        for first in (0..played.len()).step_by(LANES) {
            let mut columns = curvature.inverse_columns(first);
            groups.members.iter().for_each(|group| centre(&mut columns, group));
            let sandwiches = scatter.quadratic_forms(&columns);
            estimates.extend((first..played.len()).zip(sandwiches).map(|(entry, sandwich)| {
                let (matches, modelled) = (played[entry] as f64, self.overcount * columns[entry][entry - first]);
                // Fitting the rating used up one match's worth of scatter.
                let variance = (matches * sandwich + MODEL_MATCHES * modelled) / (matches - 1.0 + MODEL_MATCHES);
                (matches > 0.0).then(|| Estimate::normal(ELO * self.strengths[entry], ELO * variance.max(0.0).sqrt()))
            }));
        }
        estimates
    }
}

/// Removes the doubt about where a whole group stands, which no match can settle.
fn centre(columns: &mut [Lanes], group: &[usize]) {
    let total = |lane: usize| group.iter().map(|&entry| columns[entry][lane]).sum::<f64>();
    let means: Lanes = std::array::from_fn(|lane| total(lane) / group.len() as f64);
    group.iter().for_each(|&entry| add_scaled(&mut columns[entry], -1.0, &means));
}
