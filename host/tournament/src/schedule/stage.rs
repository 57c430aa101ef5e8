//! A run of matches that is known in advance. Any of them can be worked out from its number, so none is stored.

use crate::{StorageScope, Terms};
use arena_game_api::Random;
use arena_play::{MatchSeed, Seed};
use std::ops::Range;

/// One match of the schedule.
#[derive(Clone, Debug, PartialEq)]
pub struct Fixture {
    pub number: u64,
    /// By seat.
    pub entries: Vec<usize>,
    pub lane: u32,
    pub seed: MatchSeed,
}

#[derive(Clone, Debug)]
pub(super) enum Draw {
    /// Tables of `seats`, from so many entries.
    Tables {
        entries: usize,
        seats: usize,
    },
    /// Every pair of so many entries.
    AllPairs {
        entries: usize,
    },
    Pairs(Vec<[usize; 2]>),
}

#[derive(Clone, Debug)]
pub struct Stage {
    pub numbers: Range<u64>,
    draw: Draw,
    lanes: u32,
    /// A bot that could remember the dice must not see them twice.
    reuses_seeds: bool,
    seed: Seed,
}

impl Draw {
    /// The matches in one repetition: all that there are in a free-for-all, or one for each pairing.
    pub fn repetition(&self) -> u64 {
        match self {
            Draw::Tables { .. } => 1,
            Draw::AllPairs { entries } => (entries * (entries - 1) / 2) as u64,
            Draw::Pairs(pairs) => pairs.len() as u64,
        }
    }
}

impl Stage {
    pub(super) fn new(first: u64, draw: Draw, terms: &Terms, seed: &Seed) -> Stage {
        let reuses_seeds = terms.storage == StorageScope::Match;
        let lanes = if reuses_seeds { 1 } else { terms.lanes };
        Stage {
            numbers: first..first + draw.repetition() * terms.matches,
            draw,
            lanes,
            reuses_seeds,
            seed: seed.clone(),
        }
    }

    /// The matches in which every entry takes each of its seats once.
    fn rotation(&self) -> u64 {
        match self.draw {
            Draw::Tables { entries, .. } => entries as u64,
            _ => 2 * self.draw.repetition(),
        }
    }

    pub fn lanes(&self) -> u32 {
        self.lanes
    }

    /// Whole rotations are dealt to the lanes in turn.
    pub fn numbers_in_lane(&self, lane: u32) -> impl Iterator<Item = u64> + use<> {
        let (Range { start, end }, rotation) = (self.numbers.clone(), self.rotation());
        let firsts = (start + u64::from(lane) * rotation..end).step_by((u64::from(self.lanes) * rotation) as usize);
        firsts.flat_map(move |first| first..end.min(first + rotation))
    }

    /// Which of the stage's pairings a match belongs to.
    pub(super) fn pairing_of(&self, number: u64) -> usize {
        ((number - self.numbers.start) % self.draw.repetition()) as usize
    }

    pub fn fixture(&self, number: u64) -> Fixture {
        let index = number - self.numbers.start;
        let (rotation, place) = (index / self.rotation(), index % self.rotation());
        let is_return = place >= self.draw.repetition();
        let oriented = |[a, b]: [usize; 2]| if is_return { vec![b, a] } else { vec![a, b] };
        let (entries, is_paired) = match &self.draw {
            &Draw::Tables { entries, seats } => (self.table(entries, seats, rotation, place as usize), false),
            &Draw::AllPairs { entries } => (oriented(circle_pair(entries, self.pairing_of(number))), true),
            Draw::Pairs(pairs) => (oriented(pairs[self.pairing_of(number)]), true),
        };
        let seed_number =
            if is_paired && is_return && self.reuses_seeds { number - self.draw.repetition() } else { number };
        Fixture {
            number,
            entries,
            lane: (rotation % u64::from(self.lanes)) as u32,
            seed: self.seed.for_match(seed_number),
        }
    }

    /// Each rotation shuffles the entries into a ring, and seats a run of it from every start. Runs follow one
    /// another, so that at any moment no entry has played two matches more than another.
    fn table(&self, entries: usize, seats: usize, rotation: u64, place: usize) -> Vec<usize> {
        let mut ring: Vec<_> = (0..entries).collect();
        Random::new(self.seed.derive("ring", rotation).0.0).shuffle(&mut ring);
        let runs_to_return = (1..=entries).find(|runs| (runs * seats).is_multiple_of(entries)).unwrap_or(entries);
        ring.rotate_left((place * seats + place / runs_to_return) % entries);
        ring.truncate(seats);
        ring
    }
}

/// The circle method: pairings come in rounds, in each of which nobody plays twice.
fn circle_pair(entries: usize, pairing: usize) -> [usize; 2] {
    let turning = entries - 1 + entries % 2;
    let (round, distance) = (pairing / (entries / 2), pairing % (entries / 2) + entries % 2);
    let (a, b) =
        ((round + distance) % turning, if distance == 0 { turning } else { (round + turning - distance) % turning });
    // This gives every entry the first seat in half of its pairings, even with one match each.
    if (a < b) == ((a + b) % 2 == 1) { [a, b] } else { [b, a] }
}
