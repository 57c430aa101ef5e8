//! What a format must say of itself. No field has a default, so a new format cannot silently behave as another.
//!
//! A scheme decides digests: once released, what it draws must never change.

use super::Pairing;
use crate::EntryIndex;
use arena_play::Seed;

pub struct Scheme {
    /// As `format` takes it.
    pub name: &'static str,
    /// Whether every match is between two entries. Otherwise the key `seats` says how many.
    pub is_paired: bool,
    /// Whether the file's first entry stays first. The rest are always in the order of their names.
    pub has_challenger: bool,
    /// The matches in the whole tournament for each one that the key `matches` asks for.
    pub matches_per_repetition: fn(&Scale) -> u64,
    /// The least `matches` with which nobody is left out.
    pub least_matches: fn(&Scale) -> u64,
    pub course: Course,
}

/// The numbers that a schedule is drawn for.
#[derive(Clone, Copy, Debug)]
pub struct Scale {
    pub entries: usize,
    pub seats: usize,
    /// The key `rounds`, if it is set.
    pub rounds: Option<u32>,
}

pub enum Course {
    /// One stage, which is known from the start. Entries are ranked by the game's own rule.
    Fixed(fn(&Scale) -> Box<dyn Draw>),
    /// A stage of pairings for each round, drawn once the round before is complete.
    Rounds(Rounds),
}

/// Each round's pairings, earliest first.
pub type History = [Vec<Pairing>];

/// Pairs the next round. It is given the entries in a random order.
pub type PairRound = fn(Vec<EntryIndex>, &History) -> Vec<Pairing>;

pub struct Rounds {
    /// Every edition of the pairing that has been released, oldest first. A results folder keeps the one that it began
    /// with, and a new one takes the last.
    pub pair: &'static [PairRound],
    /// The winner, if any, of a pairing whose totals under the game's rule are equal. It is given lots too.
    pub break_tie: fn(&Pairing, &[EntryIndex]) -> Option<EntryIndex>,
    /// Each of so many entries' rank.
    pub ranks: fn(usize, &History) -> Vec<u32>,
    /// Each entry's points, if the format has any.
    pub points: fn(usize, &History) -> Option<Vec<f64>>,
    /// Reads on from "Ranked by".
    pub ranked_by: &'static str,
    /// Whether the key `rounds` sets their number.
    pub can_be_counted: bool,
    /// Whether they narrow down to a final, and are shown as a bracket.
    pub is_bracket: bool,
}

/// Who sits where in each match of one stage. Matches are counted from the start of the stage.
pub trait Draw: Send + Sync {
    /// The matches that the stage has for each one that the key `matches` asks for.
    fn repetition(&self) -> u64;

    /// The matches in which every entry takes each of its seats once.
    fn rotation(&self) -> u64;

    /// The entries of one match, by seat.
    fn seat(&self, index: u64, seed: &Seed) -> Vec<EntryIndex>;

    /// The earlier match of which this one is the return with the seats swapped, if it is one.
    fn first_leg(&self, index: u64) -> Option<u64>;
}
