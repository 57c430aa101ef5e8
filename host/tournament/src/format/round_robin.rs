//! Round robin: every pair meets.

use super::Pairs;
use super::scheme::{Course, Scale, Scheme};
use crate::EntryIndex;

pub static SCHEME: Scheme = Scheme {
    name: "round-robin",
    is_paired: true,
    has_challenger: false,
    matches_per_repetition: |scale| pairings(scale.entries) as u64,
    least_matches: |_| 1,
    course: Course::Fixed(|&Scale { entries, .. }| {
        Box::new(Pairs::new(pairings(entries), move |pairing| circle_pair(entries, pairing).map(EntryIndex)))
    }),
};

fn pairings(entries: usize) -> usize {
    entries * (entries - 1) / 2
}

/// The circle method: pairings come in rounds, in each of which nobody plays twice.
fn circle_pair(entries: usize, pairing: usize) -> [usize; 2] {
    let turning = entries - 1 + entries % 2;
    let (round, distance) = (pairing / (entries / 2), pairing % (entries / 2) + entries % 2);
    let a = (round + distance) % turning;
    let b = if distance == 0 { turning } else { (round + turning - distance) % turning };
    // This gives every entry the first seat in half of its pairings, even with one match each.
    if (a < b) == ((a + b) % 2 == 1) { [a, b] } else { [b, a] }
}
