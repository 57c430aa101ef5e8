//! A figure with its uncertainty, and the scales that figures share.

use serde::Serialize;

/// A standard normal variable is this close to zero 95% of the time.
pub(crate) const Z_95: f64 = 1.959_963_984_540_054;

/// Elo points per unit of log-odds: 400 points are odds of ten to one.
pub(crate) const ELO: f64 = 400.0 / std::f64::consts::LN_10;

/// The expected score of a player who is `lead` ahead in log-odds.
pub(crate) fn expected_score(lead: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-lead))
}

/// A best guess and its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    /// A proportion with Wilson's score interval. `trials` must be positive.
    pub(crate) fn proportion(successes: u64, trials: u64) -> Self {
        let (hits, misses, trials) = (successes as f64, (trials - successes) as f64, trials as f64);
        let reach = Z_95 * (hits * misses / trials + Z_95 * Z_95 / 4.0).sqrt();
        // The lower root, in a form that is exactly 0 for a count of 0.
        let least = |count: f64| count * count / trials / (count + Z_95 * Z_95 / 2.0 + reach);
        Self { value: hits / trials, low: least(hits), high: 1.0 - least(misses) }
    }

    pub(crate) fn normal(value: f64, standard_error: f64) -> Self {
        Self { value, low: value - Z_95 * standard_error, high: value + Z_95 * standard_error }
    }
}
