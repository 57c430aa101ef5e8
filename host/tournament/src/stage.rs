//! A run of matches that is known in advance. Any of them can be worked out from its number, so none is stored.

use crate::format::Draw;
use crate::{EntryIndex, Lane, MatchNumber, Terms};
use arena_play::{MatchSeed, Seed, StorageScope};
use std::ops::Range;

/// One match of the schedule.
#[derive(Clone, Debug, PartialEq)]
pub struct Fixture {
    pub number: MatchNumber,
    /// By seat.
    pub entries: Vec<EntryIndex>,
    pub lane: Lane,
    pub seed: MatchSeed,
}

pub struct Stage {
    pub numbers: Range<MatchNumber>,
    pub lanes: u32,
    draw: Box<dyn Draw>,
    /// A bot that could remember the dice must not see them twice.
    reuses_seeds: bool,
    seed: Seed,
}

impl Stage {
    pub fn new(first: MatchNumber, draw: Box<dyn Draw>, terms: &Terms, seed: &Seed) -> Stage {
        let forgets = terms.conditions.storage == StorageScope::Match;
        Stage {
            numbers: first..MatchNumber(first.0 + draw.repetition() * terms.matches),
            lanes: if forgets { 1 } else { terms.lanes },
            draw,
            reuses_seeds: forgets,
            seed: seed.clone(),
        }
    }

    pub fn size(&self) -> u64 {
        self.index_of(self.numbers.end)
    }

    /// A match's position in the stage.
    pub fn index_of(&self, number: MatchNumber) -> u64 {
        number.0 - self.numbers.start.0
    }

    /// Whole rotations are dealt to the lanes in turn.
    pub fn numbers_in(&self, lane: Lane) -> impl Iterator<Item = MatchNumber> + use<> {
        let (start, end, rotation) = (self.numbers.start.0, self.numbers.end.0, self.draw.rotation());
        let firsts = (start + u64::from(lane.0) * rotation..end).step_by((u64::from(self.lanes) * rotation) as usize);
        firsts.flat_map(move |first| first..end.min(first + rotation)).map(MatchNumber)
    }

    /// How many matches [`numbers_in`](Self::numbers_in) gives.
    pub fn size_of(&self, lane: Lane) -> u64 {
        let rotation = self.draw.rotation();
        let deal = rotation * u64::from(self.lanes);
        self.size() / deal * rotation + (self.size() % deal).saturating_sub(u64::from(lane.0) * rotation).min(rotation)
    }

    /// The least `matches` with which so many lanes have a whole rotation each.
    pub fn matches_to_fill(&self, lanes: u32) -> u64 {
        u64::from(lanes) * self.draw.rotation() / self.draw.repetition()
    }

    /// Which of a round's pairings a match belongs to, byes aside.
    pub fn pairing_of(&self, number: MatchNumber) -> usize {
        (self.index_of(number) % self.draw.repetition()) as usize
    }

    pub fn lane_of(&self, number: MatchNumber) -> Lane {
        Lane((self.index_of(number) / self.draw.rotation() % u64::from(self.lanes)) as u32)
    }

    pub fn fixture(&self, number: MatchNumber) -> Fixture {
        let index = self.index_of(number);
        let seed_index = self.draw.first_leg(index).filter(|_| self.reuses_seeds).unwrap_or(index);
        Fixture {
            number,
            entries: self.draw.seat(index, &self.seed),
            lane: self.lane_of(number),
            seed: self.seed.for_match(self.numbers.start.0 + seed_index),
        }
    }
}
