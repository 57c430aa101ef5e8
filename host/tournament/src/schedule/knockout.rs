//! Knockout: the winner of each pairing goes on.

use super::Pairing;
use arena_game_api::Placing;

/// `lots` is a random order of the entries. Byes fill the first round to a power of two, spread over the bracket.
pub fn pair(lots: Vec<usize>, rounds: &[Vec<Pairing>]) -> Vec<Pairing> {
    if let Some(last) = rounds.last() {
        let winners: Vec<_> = last.iter().filter_map(|pairing| pairing.winner).collect();
        return winners.as_chunks().0.iter().map(|&[a, b]| Pairing::new(a, Some(b))).collect();
    }
    let places = lots.len().next_power_of_two() / 2;
    let spread = |place: usize| place.reverse_bits().checked_shr(usize::BITS - places.ilog2()).unwrap_or(0);
    (0..places).map(spread).map(|lot| Pairing::new(lots[lot], lots.get(places + lot).copied())).collect()
}

/// By how far each entry got. Those that went out in one round share a rank.
pub fn ranks(entries: usize, rounds: &[Vec<Pairing>]) -> Vec<u32> {
    let mut reached = vec![0; entries];
    rounds.iter().flatten().filter_map(|pairing| pairing.winner).for_each(|winner| reached[winner] += 1);
    Placing::ranks(&reached).collect()
}
