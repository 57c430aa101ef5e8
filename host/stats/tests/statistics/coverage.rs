//! Tournaments between entries of known strength, to count how often the intervals hold the truth.

use arena_stats::Estimate;

use crate::matches::{Dice, Match, duel_chances, summarise};

const TOURNAMENTS: usize = 1000;

/// The share of entries, over all tournaments, whose true figure was covered.
#[derive(Debug)]
struct Coverage {
    rating: f64,
    /// `None` where the true win rates are not worked out.
    win_rate: Option<f64>,
    rank: f64,
    /// The share of tournaments in which seat bias was reported at the 5% level. There is none.
    false_bias: f64,
}

/// Ratings that rise evenly, with a mean of zero.
fn ladder(entries: usize, step: f64) -> Vec<f64> {
    (0..entries).map(|entry| step * (entry as f64 - (entries - 1) as f64 / 2.0)).collect()
}

fn simulate(elos: &[f64], win_rates: Option<Vec<f64>>, mut play: impl FnMut(&mut Dice) -> Vec<Match>) -> Coverage {
    let covers = |estimate: Option<Estimate>, truth| estimate.is_some_and(|it| (it.low..=it.high).contains(&truth));
    let (mut ratings, mut rates, mut ranks, mut biased) = (0, 0, 0, 0);
    let mut dice = Dice::new(7);
    for _ in 0..TOURNAMENTS {
        let summary = summarise(elos.len(), &play(&mut dice));
        biased += u32::from(summary.seat_bias.p_value.unwrap() < 0.05);
        for (i, entry) in summary.entries.iter().enumerate() {
            ratings += u32::from(covers(entry.rating, elos[i]));
            rates += u32::from(win_rates.as_ref().is_some_and(|truth| covers(entry.win_rate, truth[i])));
            // Among equals, the range must hold every rank that they span.
            let range = entry.rank_range.unwrap();
            let best = 1 + elos.iter().filter(|&&elo| elo > elos[i]).count();
            let worst = elos.iter().filter(|&&elo| elo >= elos[i]).count();
            ranks += u32::from(range.best <= best && worst <= range.worst);
        }
    }
    let share = |count| f64::from(count) / (TOURNAMENTS * elos.len()) as f64;
    Coverage {
        rating: share(ratings),
        win_rate: win_rates.map(|_| share(rates)),
        rank: share(ranks),
        false_bias: f64::from(biased) / TOURNAMENTS as f64,
    }
}

fn round_robin(elos: &[f64], matches: usize, drawishness: f64) -> Coverage {
    let rivals = |a| (0..elos.len()).filter(move |&b| b != a);
    let wins = |a: usize| rivals(a).map(|b| duel_chances(elos[a] - elos[b], drawishness)[0]).sum::<f64>();
    let win_rates = (0..elos.len()).map(|a| wins(a) / (elos.len() - 1) as f64).collect();
    let seatings: Vec<_> = (0..elos.len()).flat_map(|a| rivals(a).map(move |b| (a, b))).collect();
    let schedule = seatings.repeat(matches / 2);
    simulate(elos, Some(win_rates), |dice| schedule.iter().map(|&(a, b)| dice.duel(a, b, elos, drawishness)).collect())
}

fn free_for_all(elos: &[f64], seats: usize, matches: usize) -> Coverage {
    let weights: Vec<f64> = elos.iter().map(|elo| libm::exp10(elo / 400.0)).collect();
    let win_rates = weights.iter().map(|weight| weight / weights.iter().sum::<f64>());
    let win_rates = (seats == elos.len()).then(|| win_rates.collect());
    simulate(elos, win_rates, |dice| (0..matches).map(|_| dice.table(seats, elos)).collect())
}

#[track_caller]
fn assert_honest(coverage: Coverage) {
    println!("{}: {coverage:.3?}", std::thread::current().name().unwrap_or_default());
    assert!((0.93..=0.97).contains(&coverage.rating));
    assert!(coverage.win_rate.is_none_or(|share| (0.93..=0.97).contains(&share)));
    assert!(coverage.rank >= 0.95);
    // 5%, and three standard errors of the simulation.
    assert!(coverage.false_bias <= 0.07);
}

#[test]
fn two_entries() {
    assert_honest(round_robin(&ladder(2, 100.0), 200, 0.0));
}

#[test]
fn a_round_robin() {
    assert_honest(round_robin(&ladder(6, 60.0), 20, 0.0));
}

#[test]
fn a_round_robin_with_many_draws() {
    assert_honest(round_robin(&ladder(6, 60.0), 20, 0.6));
}

#[test]
fn a_short_round_robin() {
    assert_honest(round_robin(&ladder(12, 30.0), 2, 0.0));
}

#[test]
fn a_free_for_all() {
    assert_honest(free_for_all(&ladder(8, 50.0), 8, 100));
}

#[test]
fn a_free_for_all_of_equals() {
    assert_honest(free_for_all(&ladder(8, 0.0), 8, 100));
}

#[test]
fn a_short_and_crowded_free_for_all() {
    assert_honest(free_for_all(&ladder(30, 20.0), 30, 20));
}

#[test]
fn tables_of_four() {
    assert_honest(free_for_all(&ladder(12, 40.0), 4, 150));
}
