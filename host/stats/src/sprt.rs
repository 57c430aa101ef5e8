//! Is a new bot stronger than an old one? A generalised sequential probability ratio test on pairs of matches.
//!
//! A pair has one of five outcomes. Each hypothesis fixes only their mean, and is represented by the likeliest
//! distribution with that mean. This is the test that Fishtest's `LLRcalc.py` calls `LLR_logistic`, and attributes to
//! Proposition 1.1 of `support_MLE_multinomial.pdf`. No variance is estimated, so a short run of equal results cannot
//! pass for certainty.

use serde::Serialize;

use crate::Estimate;
use crate::estimate::{ELO, Z_95, expected_score};

/// The score of each outcome, as a share of the points in a pair.
const SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// The largest hypothesis, in Elo points. It already means losing one match in 100,000.
const MAX_ELO: f64 = 2000.0;

/// A test in progress. Its error rates hold if it is stopped at the first verdict.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Sprt {
    elo0: f64,
    elo1: f64,
    alpha: f64,
    beta: f64,
    counts: [u64; 5],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Conclusion {
    /// The new bot gains more than `elo0`.
    Stronger,
    /// The new bot gains less than `elo1`.
    NotStronger,
}

/// Parameters that describe no test.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SprtError {
    #[error("`{name}` is {value}, but must be between -{MAX_ELO} and {MAX_ELO} Elo points")]
    Elo { name: &'static str, value: f64 },
    #[error("`elo1` ({elo1}), the gain worth detecting, must be above `elo0` ({elo0}), the gain that counts as none")]
    Order { elo0: f64, elo1: f64 },
    #[error("`{name}` is {value}, but an error rate must be above 0 and below 0.5, such as 0.05")]
    Rate { name: &'static str, value: f64 },
}

impl Default for Sprt {
    /// Tells no gain from a gain of 20 Elo points, and is wrong 5% of the time either way.
    fn default() -> Self {
        Self { elo0: 0.0, elo1: 20.0, alpha: 0.05, beta: 0.05, counts: [0; 5] }
    }
}

impl Sprt {
    /// A test that calls a gain of `elo0` stronger with chance `alpha`, and misses a gain of `elo1` with chance `beta`.
    pub fn new(elo0: f64, elo1: f64, alpha: f64, beta: f64) -> Result<Self, SprtError> {
        for (name, value) in [("elo0", elo0), ("elo1", elo1)] {
            if !(-MAX_ELO..=MAX_ELO).contains(&value) {
                return Err(SprtError::Elo { name, value });
            }
        }
        if elo1 <= elo0 {
            return Err(SprtError::Order { elo0, elo1 });
        }
        for (name, value) in [("alpha", alpha), ("beta", beta)] {
            if !(f64::MIN_POSITIVE..0.5).contains(&value) {
                return Err(SprtError::Rate { name, value });
            }
        }
        Ok(Self { elo0, elo1, alpha, beta, counts: [0; 5] })
    }

    /// Counts a pair in which the new bot scored `half_points`: 2 for each win and 1 for each draw.
    ///
    /// # Panics
    /// If that is above 4.
    pub fn add(&mut self, half_points: u8) {
        self.counts[usize::from(half_points)] += 1;
    }

    /// How many pairs ended with each score, from 0 to 4 half-points.
    pub fn counts(&self) -> [u64; 5] {
        self.counts
    }

    pub fn pairs(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// The log-likelihood ratio of `elo1` to `elo0`.
    pub fn llr(&self) -> f64 {
        self.misfit(expected_score(self.elo0 / ELO)) - self.misfit(expected_score(self.elo1 / ELO))
    }

    /// Wald's bounds: the ratios at which the verdict is "not stronger" and "stronger".
    pub fn bounds(&self) -> (f64, f64) {
        (libm::log(self.beta / (1.0 - self.alpha)), libm::log((1.0 - self.beta) / self.alpha))
    }

    pub fn verdict(&self) -> Option<Conclusion> {
        let (llr, (lower, upper)) = (self.llr(), self.bounds());
        if llr >= upper { Some(Conclusion::Stronger) } else { (llr <= lower).then_some(Conclusion::NotStronger) }
    }

    /// The new bot's gain with its likelihood-ratio interval, or `None` before the first pair.
    ///
    /// A clean sweep counts as a quarter of a point short of one, and only the near end of its interval is a bound.
    pub fn elo(&self) -> Option<Estimate> {
        let pairs = Some(self.pairs()).filter(|&pairs| pairs > 0)? as f64;
        let mean = self.outcomes().map(|(count, score)| count * score).sum::<f64>() / pairs;
        let plausible = |score| 2.0 * self.misfit(score) < Z_95 * Z_95;
        let margin = 1.0 / (8.0 * pairs);
        let value = mean.clamp(margin, 1.0 - margin);
        let low = if mean > 0.0 { last_where(value, 0.0, plausible) } else { value };
        let high = if mean < 1.0 { last_where(value, 1.0, plausible) } else { value };
        let elo = |score: f64| ELO * libm::log(score / (1.0 - score));
        Some(Estimate { value: elo(value), low: elo(low), high: elo(high) })
    }

    /// The outcomes seen so far, as (count, score).
    fn outcomes(&self) -> impl Iterator<Item = (f64, f64)> {
        self.counts.into_iter().zip(SCORES).filter(|&(count, _)| count > 0).map(|(count, score)| (count as f64, score))
    }

    /// The log-likelihood lost by insisting that the mean score is `mean`.
    ///
    /// The likeliest such distribution divides each observed frequency by `1 + tilt * (score - mean)`. Where the tilt
    /// reaches an end of its range, the probability left over goes to a score of 0 or 1 that has not been seen.
    fn misfit(&self, mean: f64) -> f64 {
        let gaps = || self.outcomes().map(|(count, score)| (count, score - mean));
        let rising = |tilt: f64| gaps().map(|(count, gap)| count * gap / (1.0 + tilt * gap)).sum::<f64>() > 0.0;
        let tilt = last_where(-1.0 / (1.0 - mean), 1.0 / mean, rising);
        gaps().map(|(count, gap)| count * libm::log1p(tilt * gap)).sum()
    }
}

/// Where `holds` stops being true on the way from `inside` to `outside`. Neither end is ever tried.
fn last_where(mut inside: f64, mut outside: f64, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..40 {
        let middle = inside.midpoint(outside);
        if holds(middle) { inside = middle } else { outside = middle }
    }
    inside.midpoint(outside)
}
