//! Made-up matches, both scripted and drawn from known strengths.

use std::convert::Infallible;

use arena_stats::{Seated, Summary, Tally};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

pub type Match = Vec<Seated>;

/// A match in which first place earns a merit of 1, or a half if it is shared.
pub fn placed(entries: &[usize], ranks: &[u32]) -> Match {
    let outright = ranks.iter().filter(|&&rank| rank == 1).count() == 1;
    let seat = |(&entry, &rank)| {
        let won = rank == 1 && outright;
        Seated { entry, rank, won, merit: (f64::from(rank == 1) + f64::from(won)) / 2.0 }
    };
    entries.iter().zip(ranks).map(seat).collect()
}

/// A match that is ranked by score, with the score as merit. Seat `i` holds entry `i`.
pub fn scored(scores: &[f64]) -> Match {
    let seat = |(entry, &merit): (usize, &f64)| {
        let rank = 1 + scores.iter().filter(|&&other| other > merit).count() as u32;
        Seated { entry, rank, merit, won: rank == 1 }
    };
    scores.iter().enumerate().map(seat).collect()
}

/// The wins, draws and losses of `a` in seat 0 against `b`.
pub fn duels(a: usize, b: usize, counts: [usize; 3]) -> Vec<Match> {
    let outcomes = [[1, 2], [1, 1], [2, 1]].into_iter().zip(counts);
    outcomes.flat_map(|(ranks, count)| vec![placed(&[a, b], &ranks); count]).collect()
}

pub fn summarise(entries: usize, matches: &[Match]) -> Summary {
    let mut tally = Tally::new(entries);
    matches.iter().for_each(|seats| tally.add(seats));
    let Ok(summary) = tally.finish(|add| {
        matches.iter().for_each(|seats| add(seats));
        Ok::<_, Infallible>(())
    });
    summary
}

pub fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + libm::exp10(-elo / 400.0))
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "found {found}, expected {expected}");
}

pub struct Dice(ChaCha8Rng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    /// Strictly between 0 and 1.
    pub fn uniform(&mut self) -> f64 {
        (f64::from(self.0.next_u32()) + 0.5) / 2_f64.powi(32)
    }

    /// An index, with the given chances.
    pub fn pick(&mut self, chances: &[f64]) -> usize {
        let mut left = self.uniform();
        let passed = chances[..chances.len() - 1].iter().take_while(|&chance| {
            left -= chance;
            left > 0.0
        });
        passed.count()
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, (self.uniform() * (last + 1) as f64) as usize);
        }
    }

    pub fn duel(&mut self, a: usize, b: usize, elos: &[f64], drawishness: f64) -> Match {
        placed(&[a, b], &[[1, 2], [1, 1], [2, 1]][self.pick(&duel_chances(elos[a] - elos[b], drawishness))])
    }

    /// A Plackett-Luce match between `seats` entries drawn at random.
    pub fn table(&mut self, seats: usize, elos: &[f64]) -> Match {
        let mut entries: Vec<usize> = (0..elos.len()).collect();
        self.shuffle(&mut entries);
        entries.truncate(seats);
        let times: Vec<f64> =
            entries.iter().map(|&entry| -libm::log(self.uniform()) / libm::exp10(elos[entry] / 400.0)).collect();
        let rank = |time| 1 + times.iter().filter(|&other| other < time).count() as u32;
        placed(&entries, &times.iter().map(rank).collect::<Vec<_>>())
    }
}

/// The chances of a win, a draw and a loss. Equals draw with chance `drawishness`, which never moves the mean score.
pub fn duel_chances(lead: f64, drawishness: f64) -> [f64; 3] {
    let score = expected_score(lead);
    let draw = 2.0 * drawishness * score.min(1.0 - score);
    [score - draw / 2.0, draw, 1.0 - score - draw / 2.0]
}
