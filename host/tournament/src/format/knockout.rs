//! Knockout: the winner of each pairing goes on.

use super::Pairing;
use super::scheme::{Course, History, Rounds, Scheme};
use crate::EntryIndex;
use arena_game_api::Placing;

pub static SCHEME: Scheme = Scheme {
    name: "knockout",
    is_paired: true,
    has_challenger: false,
    matches_per_repetition: |scale| scale.entries as u64 - 1,
    least_matches: |_| 1,
    course: Course::Rounds(Rounds {
        pair: &[pair],
        break_tie,
        ranks,
        points: |_, _| None,
        ranked_by: "how far each entry got",
        can_be_counted: false,
        is_bracket: true,
    }),
};

/// Byes fill the first round to a power of two, spread over the bracket.
fn pair(lots: Vec<EntryIndex>, rounds: &History) -> Vec<Pairing> {
    if let Some(last) = rounds.last() {
        let winners: Vec<_> = last.iter().filter_map(|pairing| pairing.winner).collect();
        return winners.as_chunks().0.iter().map(|&[a, b]| Pairing::new(a, Some(b))).collect();
    }
    let places = lots.len().next_power_of_two() / 2;
    let spread = |place: usize| place.reverse_bits().checked_shr(usize::BITS - places.ilog2()).unwrap_or(0);
    (0..places).map(spread).map(|lot| Pairing::new(lots[lot], lots.get(places + lot).copied())).collect()
}

/// Someone must go on: the entry with the greater total score, or else the one whose lot comes first.
fn break_tie(pairing: &Pairing, lots: &[EntryIndex]) -> Option<EntryIndex> {
    let first_drawn = || lots.iter().copied().find(|lot| pairing.entries().any(|entry| entry == *lot));
    pairing.leader(pairing.score[0].cmp(&pairing.score[1])).or_else(first_drawn)
}

/// Entries that went out in one round share a rank.
fn ranks(entries: usize, rounds: &History) -> Vec<u32> {
    let mut reached = vec![0; entries];
    rounds.iter().flatten().filter_map(|pairing| pairing.winner).for_each(|winner| reached[winner] += 1);
    Placing::ranks(&reached).collect()
}
