//! What a tournament counts. They are types so that a mix-up does not compile.

use serde::{Deserialize, Serialize};
use std::fmt;
use std::ops::Range;

/// An entry's position among a tournament's entries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct EntryIndex(pub usize);

/// A match's position in the schedule, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct MatchNumber(pub u64);

/// One of a tournament's independent histories of storage, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Lane(pub u32);

impl EntryIndex {
    /// The entries of a tournament that has `count`, in order.
    pub fn all(count: usize) -> impl Iterator<Item = EntryIndex> {
        (0..count).map(EntryIndex)
    }
}

/// So that a list that is by entry can be indexed by nothing but an entry.
impl<T> std::ops::Index<EntryIndex> for Vec<T> {
    type Output = T;

    fn index(&self, entry: EntryIndex) -> &T {
        &self[entry.0]
    }
}

impl<T> std::ops::IndexMut<EntryIndex> for Vec<T> {
    fn index_mut(&mut self, entry: EntryIndex) -> &mut T {
        &mut self[entry.0]
    }
}

impl MatchNumber {
    /// The matches of a schedule that has `count`.
    pub fn first(count: u64) -> Range<MatchNumber> {
        MatchNumber(0)..MatchNumber(count)
    }

    pub fn next(self) -> MatchNumber {
        MatchNumber(self.0.saturating_add(1))
    }
}

impl fmt::Display for MatchNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::str::FromStr for MatchNumber {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<MatchNumber, Self::Err> {
        text.parse().map(MatchNumber)
    }
}

impl Lane {
    pub fn all(count: u32) -> impl Iterator<Item = Lane> {
        (0..count).map(Lane)
    }
}
