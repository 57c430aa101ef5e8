//! Swiss: in each round, entries with like points meet.

use super::Pairing;
use super::matching::Matching;
use super::scheme::{Course, History, Rounds, Scale, Scheme};
use crate::EntryIndex;
use arena_game_api::Placing;

/// The first edition's search for a round without a rematch gives up after this many tries, since there may be none.
const SEARCH_STEPS: usize = 1_000_000;

pub static SCHEME: Scheme = Scheme {
    name: "swiss",
    is_paired: true,
    has_challenger: false,
    matches_per_repetition: |scale| (scale.entries / 2) as u64 * u64::from(rounds(scale)),
    least_matches: |_| 1,
    course: Course::Rounds(Rounds {
        pair: &[
            |lots, rounds| {
                pair(lots, rounds, |order, met| _ = avoid_all_rematches(order, met, &mut SEARCH_STEPS.clone()))
            },
            |lots, rounds| pair(lots, rounds, avoid_most_rematches),
        ],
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

/// Whether one entry has met another.
type Met = Vec<Vec<bool>>;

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

/// `lots` is a random order of the entries, which settles equal points. `arrange` is given them by points, and puts
/// those who are to meet side by side.
fn pair(mut lots: Vec<EntryIndex>, rounds: &History, arrange: fn(&mut [EntryIndex], &Met)) -> Vec<Pairing> {
    let points = half_points(lots.len(), rounds);
    let mut firsts = vec![0; lots.len()];
    let mut byes = vec![0; lots.len()];
    let mut met = vec![vec![false; lots.len()]; lots.len()];
    for pairing in rounds.iter().flatten() {
        match pairing.pair() {
            Some([a, b]) => {
                (met[a][b], met[b][a]) = (true, true);
                firsts[a] += 1;
            }
            None => byes[pairing.first] += 1,
        }
    }
    lots.sort_by_key(|&entry| std::cmp::Reverse(points[entry]));
    let resting = lots.iter().copied().rev().min_by_key(|&entry| byes[entry]).filter(|_| lots.len() % 2 == 1);
    lots.retain(|&entry| Some(entry) != resting);
    arrange(&mut lots, &met);
    let seated = |&[a, b]: &[EntryIndex; 2]| {
        if firsts[b] < firsts[a] { Pairing::new(b, Some(a)) } else { Pairing::new(a, Some(b)) }
    };
    lots.as_chunks().0.iter().map(seated).chain(resting.map(|entry| Pairing::new(entry, None))).collect()
}

/// Gives each entry, from the leader down, the nearest new opponent that leaves the fewest rematches for the rest.
/// Those who are left have all met one another.
fn avoid_most_rematches(order: &mut [EntryIndex], met: &Met) {
    let count = order.len();
    let mut matching = Matching::new(count, |a, b| !met[order[a]][order[b]]);
    let mut places = Vec::new();
    for leader in 0..count {
        if !matching.is_taken(leader)
            && let Some(opponent) = (leader + 1..count).find(|&other| matching.take_pair(leader, other))
        {
            places.extend([leader, opponent]);
        }
    }
    places.extend((0..count).filter(|&place| !matching.is_taken(place)));
    let arranged: Vec<_> = places.into_iter().map(|place| order[place]).collect();
    order.copy_from_slice(&arranged);
}

/// The first edition. Where it finds a way to make every pair new, it is the one that [`avoid_most_rematches`] finds.
/// Otherwise it leaves the order as it was.
fn avoid_all_rematches(order: &mut [EntryIndex], met: &Met, steps: &mut usize) -> bool {
    for opponent in 1..order.len() {
        *steps = steps.saturating_sub(1);
        if *steps > 0 && !met[order[0]][order[opponent]] {
            order[1..=opponent].rotate_right(1);
            if avoid_all_rematches(&mut order[2..], met, steps) {
                return true;
            }
            order[1..=opponent].rotate_left(1);
        }
    }
    order.is_empty()
}

#[cfg(test)]
mod tests {
    use super::*;
    use arena_game_api::Random;

    fn rematches(order: &[EntryIndex], met: &Met) -> usize {
        order.chunks(2).filter(|pair| met[pair[0]][pair[1]]).count()
    }

    /// By trying every way to pair them.
    fn fewest_rematches(order: &[EntryIndex], met: &Met) -> usize {
        let with = |opponent: usize| {
            let rest = [&order[1..opponent], &order[opponent + 1..]].concat();
            usize::from(met[order[0]][order[opponent]]) + fewest_rematches(&rest, met)
        };
        (1..order.len()).map(with).min().unwrap_or(0)
    }

    #[test]
    fn a_round_has_the_fewest_rematches_there_can_be_and_is_the_first_editions_if_that_has_none() {
        let (mut random, mut improved) = (Random::new([5; 32]), 0);
        for _ in 0..3_000 {
            let (count, chance) = (2 * (1 + random.below(6) as usize), 40 + random.below(55));
            let mut met = vec![vec![false; count]; count];
            for (a, b) in (0..count).flat_map(|a| (0..a).map(move |b| (a, b))) {
                let have_met = random.below(100) < chance;
                (met[a][b], met[b][a]) = (have_met, have_met);
            }
            let (mut first, mut latest): (Vec<_>, Vec<_>) = EntryIndex::all(count).map(|entry| (entry, entry)).unzip();
            let found = avoid_all_rematches(&mut first, &met, &mut SEARCH_STEPS.clone());
            avoid_most_rematches(&mut latest, &met);
            assert_eq!(rematches(&latest, &met), fewest_rematches(&first, &met), "{met:?}");
            assert!(!found || first == latest, "{met:?}");
            improved += usize::from(rematches(&latest, &met) < rematches(&first, &met));
            latest.sort_unstable();
            assert!(latest.into_iter().eq(EntryIndex::all(count)));
        }
        assert!(improved > 100, "{improved}");
    }
}
