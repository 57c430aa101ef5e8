//! Merit as integers, whose sums do not depend on the order of the matches.

use std::cmp::Ordering;

/// Ticks in a merit of 1. Halves, thirds, quarters, fifths and tenths are exact.
const TICKS: f64 = 240.0;

/// Keeps a sum of 2^32 products within an `i128`.
const LIMIT: f64 = 5e11;

pub(crate) fn ticks(merit: f64) -> i64 {
    (merit.clamp(-LIMIT, LIMIT) * TICKS).round() as i64
}

/// The sums behind the covariance of two merits, `x` and `y`, in ticks.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Moments {
    x: i128,
    y: i128,
    xy: i128,
}

impl Moments {
    pub fn add(&mut self, x: i64, y: i64) {
        let (x, y) = (i128::from(x), i128::from(y));
        self.x += x;
        self.y += y;
        self.xy += x * y;
    }

    /// The sum of `(x - centre) * (y - centre)`. In floating point, a small spread of large scores would be lost.
    pub fn products_about(&self, centre: i128, count: u64) -> f64 {
        (self.xy - centre * (self.x + self.y - centre * i128::from(count))) as f64
    }

    pub fn mean_x(&self, count: u64) -> Option<Mean> {
        (count > 0).then_some(Mean { total: self.x, count: count.into() })
    }
}

/// A mean merit, kept as a fraction so that ties are exact.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mean {
    total: i128,
    count: i128,
}

impl Mean {
    pub fn merit(self) -> f64 {
        self.total as f64 / (self.count as f64 * TICKS)
    }

    pub fn compare(self, other: Self) -> Ordering {
        (self.total * other.count).cmp(&(other.total * self.count))
    }

    /// How far this is above `other`, in ticks.
    pub fn lead_over(self, other: Self) -> f64 {
        (self.total * other.count - other.total * self.count) as f64 / (self.count * other.count) as f64
    }

    /// The mean of both samples together, to the nearest tick.
    pub fn pooled_with(self, other: Self) -> i128 {
        let count = self.count + other.count;
        (self.total + other.total + count / 2).div_euclid(count)
    }
}
