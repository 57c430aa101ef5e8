//! Figures that other software, or a formula, also gives.

use serde::Deserialize;

use crate::matches::{assert_near, duels, placed, summarise};

#[derive(Deserialize)]
struct Case {
    results: Vec<Repeated>,
    ratings: Vec<f64>,
}

#[derive(Deserialize)]
struct Repeated {
    entries: Vec<usize>,
    ranks: Vec<u32>,
    times: usize,
}

/// `scripts/check-ratings.py` holds choix to the same file.
#[test]
fn ratings_agree_with_choix() {
    let cases: [Case; 4] = serde_json::from_str(include_str!("ratings.json")).unwrap();
    for Case { results, ratings } in cases {
        let matches: Vec<_> =
            results.iter().flat_map(|row| vec![placed(&row.entries, &row.ranks); row.times]).collect();
        for (entry, expected) in summarise(ratings.len(), &matches).entries.iter().zip(ratings) {
            assert_near(entry.rating.unwrap().value, expected, 0.001);
        }
    }
}

/// `scipy.stats.binomtest(81, 263).proportion_ci(method="wilson")`
#[test]
fn win_rates_have_wilson_intervals() {
    let rate = summarise(2, &duels(0, 1, [81, 100, 82])).entries[0].win_rate.unwrap();
    assert_eq!(rate.value, 81.0 / 263.0);
    assert_near(rate.low, 0.255_289, 1e-6);
    assert_near(rate.high, 0.366_210, 1e-6);
}

/// `scipy.stats.friedmanchisquare`
#[test]
fn seat_bias_is_friedmans_test_with_ties() {
    let rows = [([1, 2, 3], 7), ([2, 1, 3], 3), ([3, 1, 1], 2), ([1, 3, 2], 4)];
    let matches: Vec<_> = rows.into_iter().flat_map(|(ranks, times)| vec![placed(&[0, 1, 2], &ranks); times]).collect();
    let bias = summarise(3, &matches).seat_bias;
    assert_near(bias.p_value.unwrap(), 0.005_376_02, 1e-7);
    assert_eq!((bias.seats[0].matches, bias.seats[0].wins, bias.seats[0].mean_rank), (16, 11, 23.0 / 16.0));
}

#[test]
fn a_long_duel_gives_the_textbook_elo_and_error() {
    let summary = summarise(2, &duels(0, 1, [60_000, 30_000, 10_000]));
    let rating = summary.entries[0].rating.unwrap();
    // The score has mean 0.75 and variance 0.1125, and each entry takes half of the gap.
    let error = 400.0 / 10_f64.ln() * (0.1125_f64 / 100_000.0).sqrt() / (0.75 * 0.25);
    assert_near(rating.value, 400.0 * 3_f64.log10() / 2.0, 0.001);
    assert_near(rating.high - rating.value, 1.96 * error / 2.0, 0.001);
}
