//! Two entries that meet in a round, or one that has a bye.

use crate::EntryIndex;

#[derive(Clone, Debug, PartialEq)]
pub struct Pairing {
    pub first: EntryIndex,
    pub second: Option<EntryIndex>,
    /// Each one's total under the game's ranking rule, and total score.
    pub merit: [f64; 2],
    pub score: [i64; 2],
    /// Whether each was absent from any of their matches, which loses the pairing.
    pub was_absent: [bool; 2],
    /// `None` for a tie, or until the round is complete.
    pub winner: Option<EntryIndex>,
}

impl Pairing {
    pub(crate) fn new(first: EntryIndex, second: Option<EntryIndex>) -> Pairing {
        Pairing { first, second, merit: [0.0; 2], score: [0; 2], was_absent: [false; 2], winner: None }
    }

    pub fn entries(&self) -> impl Iterator<Item = EntryIndex> + use<> {
        std::iter::once(self.first).chain(self.second)
    }

    /// `None` for a bye.
    pub(crate) fn pair(&self) -> Option<[EntryIndex; 2]> {
        Some([self.first, self.second?])
    }

    /// The entry that is ahead, given how the first compares with the second.
    pub(crate) fn leader(&self, order: std::cmp::Ordering) -> Option<EntryIndex> {
        match order {
            std::cmp::Ordering::Greater => Some(self.first),
            std::cmp::Ordering::Less => self.second,
            std::cmp::Ordering::Equal => None,
        }
    }
}
