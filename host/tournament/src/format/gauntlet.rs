//! Gauntlet: the first entry meets each of the others.

use super::Pairs;
use super::scheme::{Course, Scheme};
use crate::EntryIndex;

const CHALLENGER: EntryIndex = EntryIndex(0);

pub static SCHEME: Scheme = Scheme {
    name: "gauntlet",
    is_paired: true,
    has_challenger: true,
    matches_per_repetition: |scale| scale.entries as u64 - 1,
    least_matches: |_| 1,
    course: Course::Fixed(|scale| Box::new(Pairs::new(scale.entries - 1, pair))),
};

/// The challenger has the first seat against every other rival.
fn pair(pairing: usize) -> [EntryIndex; 2] {
    let rival = EntryIndex(pairing + 1);
    if pairing.is_multiple_of(2) { [CHALLENGER, rival] } else { [rival, CHALLENGER] }
}
