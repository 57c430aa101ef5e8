//! Whether seats matter, by Friedman's test on the places within each match.

use std::collections::BTreeMap;

use statrs::distribution::{ChiSquared, ContinuousCDF};

use crate::{Estimate, SeatBias, SeatSummary, Seated};

#[derive(Clone, Debug, Default)]
pub(crate) struct SeatTally {
    seats: Vec<Seat>,
    /// A place among three is not a place among four, so each size of match has a test of its own.
    by_size: BTreeMap<usize, Friedman>,
}

#[derive(Clone, Debug, Default)]
struct Seat {
    matches: u64,
    wins: u64,
    ranks: u64,
}

/// Sums of *margins*: the seats that one placed above, less those it placed below. This is a centred mid-rank.
#[derive(Clone, Debug)]
struct Friedman {
    margins: Vec<i64>,
    squares: i64,
}

impl SeatTally {
    pub fn add(&mut self, seats: &[Seated]) {
        let size = seats.len();
        self.seats.resize(size.max(self.seats.len()), Seat::default());
        let test = self.by_size.entry(size).or_insert_with(|| Friedman { margins: vec![0; size], squares: 0 });
        for ((seated, seat), margins) in seats.iter().zip(&mut self.seats).zip(&mut test.margins) {
            seat.matches += 1;
            seat.wins += u64::from(seated.won);
            seat.ranks += u64::from(seated.rank);
            let margin: i64 = seats.iter().map(|other| other.rank.cmp(&seated.rank) as i64).sum();
            *margins += margin;
            test.squares += margin * margin;
        }
    }

    pub fn finish(self) -> SeatBias {
        let seats = self.seats.iter().map(|seat| SeatSummary {
            matches: seat.matches,
            wins: seat.wins,
            win_rate: Estimate::proportion(seat.wins, seat.matches),
            mean_rank: seat.ranks as f64 / seat.matches as f64,
        });
        let statistic: f64 = self.by_size.values().map(Friedman::statistic).sum();
        let freedom: f64 = self.by_size.values().map(Friedman::freedom).sum();
        SeatBias { seats: seats.collect(), p_value: ChiSquared::new(freedom).ok().map(|null| null.sf(statistic)) }
    }
}

impl Friedman {
    fn freedom(&self) -> f64 {
        self.margins.len().saturating_sub(1) as f64
    }

    fn statistic(&self) -> f64 {
        let spread: f64 = self.margins.iter().map(|&sum| sum as f64 * sum as f64).sum();
        self.freedom() * spread / self.squares.max(1) as f64
    }
}
