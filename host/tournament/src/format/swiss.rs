//! Swiss: in each round, entries with like points meet.

use super::Pairing;
use super::scheme::{Course, History, Rounds, Scale, Scheme};
use crate::EntryIndex;
use arena_game_api::Placing;
use std::collections::HashSet;

/// The search for a round without a rematch gives up after this many tries, since there may be none.
const SEARCH_STEPS: usize = 1_000_000;

pub static SCHEME: Scheme = Scheme {
    name: "swiss",
    is_paired: true,
    has_challenger: false,
    matches_per_repetition: |scale| (scale.entries / 2) as u64 * u64::from(rounds(scale)),
    least_matches: |_| 1,
    course: Course::Rounds(Rounds {
        pair,
        break_tie: |_, _| None,
        ranks,
        points: |entries, rounds| {
            Some(half_points(entries, rounds).into_iter().map(|half| f64::from(half) / 2.0).collect())
        },
        ranked_by: "points from the rounds",
        can_be_counted: true,
        is_bracket: false,
    }),
};

/// By default, as many as a knockout would take.
fn rounds(scale: &Scale) -> u32 {
    scale.rounds.unwrap_or(scale.entries.next_power_of_two().ilog2())
}

/// Two for winning a pairing or for a bye, and one for a tie.
fn half_points(entries: usize, rounds: &History) -> Vec<u32> {
    let mut points = vec![0; entries];
    for pairing in rounds.iter().flatten() {
        match pairing.winner {
            Some(winner) => points[winner] += 2,
            None => pairing.entries().for_each(|entry| points[entry] += 1),
        }
    }
    points
}

/// By points, and then by the sum of the opponents' points (Buchholz).
fn ranks(entries: usize, rounds: &History) -> Vec<u32> {
    let points = half_points(entries, rounds);
    let mut keys: Vec<_> = points.iter().map(|&points| (points, 0)).collect();
    for [a, b] in rounds.iter().flatten().filter_map(Pairing::pair) {
        keys[a].1 += points[b];
        keys[b].1 += points[a];
    }
    Placing::ranks(&keys).collect()
}

/// `lots` is a random order of the entries, which settles equal points.
fn pair(mut lots: Vec<EntryIndex>, rounds: &History) -> Vec<Pairing> {
    let points = half_points(lots.len(), rounds);
    let mut firsts = vec![0; lots.len()];
    let mut byes = vec![0; lots.len()];
    let mut met = HashSet::new();
    for pairing in rounds.iter().flatten() {
        match pairing.pair() {
            Some([a, b]) => {
                met.extend([[a, b], [b, a]]);
                firsts[a] += 1;
            }
            None => byes[pairing.first] += 1,
        }
    }
    lots.sort_by_key(|&entry| std::cmp::Reverse(points[entry]));
    let resting = lots.iter().copied().rev().min_by_key(|&entry| byes[entry]).filter(|_| lots.len() % 2 == 1);
    lots.retain(|&entry| Some(entry) != resting);
    avoid_rematches(&mut lots, &met, &mut SEARCH_STEPS.clone());
    let seated = |&[a, b]: &[EntryIndex; 2]| {
        if firsts[b] < firsts[a] { Pairing::new(b, Some(a)) } else { Pairing::new(a, Some(b)) }
    };
    lots.as_chunks().0.iter().map(seated).chain(resting.map(|entry| Pairing::new(entry, None))).collect()
}

/// Reorders so that each neighbouring pair is new, giving the leaders the nearest opponents that allow it. If it
/// finds no way, it leaves the order as it was.
fn avoid_rematches(order: &mut [EntryIndex], met: &HashSet<[EntryIndex; 2]>, steps: &mut usize) -> bool {
    for opponent in 1..order.len() {
        *steps = steps.saturating_sub(1);
        if *steps > 0 && !met.contains(&[order[0], order[opponent]]) {
            order[1..=opponent].rotate_right(1);
            if avoid_rematches(&mut order[2..], met, steps) {
                return true;
            }
            order[1..=opponent].rotate_left(1);
        }
    }
    order.is_empty()
}
