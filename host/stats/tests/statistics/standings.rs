//! Results that trip up rating programs.

use arena_stats::{Meetings, Summary, Tally};

use crate::matches::{Dice, Match, assert_near, duels, placed, scored, summarise};

fn ranks(summary: &Summary) -> Vec<usize> {
    summary.entries.iter().map(|entry| entry.rank).collect()
}

fn ranges(summary: &Summary) -> Vec<(usize, usize)> {
    summary.entries.iter().filter_map(|entry| entry.rank_range).map(|range| (range.best, range.worst)).collect()
}

/// JSON has no infinity or NaN, and writes them as null.
#[track_caller]
fn assert_finite(summary: &Summary) {
    let json = serde_json::to_string(summary).unwrap();
    assert!(!json.contains("null"), "{json}");
}

#[test]
fn six_to_nothing_is_finite_and_just_decisive() {
    let summary = summarise(2, &duels(0, 1, [6, 0, 0]));
    assert_finite(&summary);
    assert_eq!(ranges(&summary), [(1, 1), (2, 2)]);
    assert_eq!(summary.entries[0].win_rate.unwrap().high, 1.0);
    assert_eq!(summary.entries[1].win_rate.unwrap().low, 0.0);
    assert_eq!(ranges(&summarise(2, &duels(0, 1, [5, 0, 0]))), [(1, 2), (1, 2)]);
}

#[test]
fn a_short_sweep_leaves_the_rating_in_doubt_and_a_long_one_does_not() {
    let low = |wins| summarise(2, &duels(0, 1, [wins, 0, 0])).entries[0].rating.unwrap().low;
    assert!((1..=5).all(|wins| low(wins) < 0.0));
    assert!(low(20) > 0.0);
}

#[test]
fn all_draws_tie_with_an_interval_that_narrows() {
    let [few, many] = [2, 200].map(|draws| summarise(2, &duels(0, 1, [0, draws, 0])));
    for summary in [&few, &many] {
        assert_finite(summary);
        assert_eq!((ranks(summary), ranges(summary)), (vec![1, 1], vec![(1, 2), (1, 2)]));
        assert_eq!(summary.entries[0].rating.unwrap().value, 0.0);
        assert_eq!(summary.seat_bias.p_value, Some(1.0));
    }
    assert!(few.entries[0].rating.unwrap().high > 100.0);
    assert!((1.0..10.0).contains(&many.entries[0].rating.unwrap().high));
}

#[test]
fn no_matches_give_no_figures() {
    for entries in [0, 1, 3] {
        let summary = summarise(entries, &[]);
        assert_eq!(ranks(&summary), vec![1; entries]);
        assert!(summary.groups.is_empty() && summary.seat_bias.seats.is_empty());
        assert_eq!(summary.seat_bias.p_value, None);
        for entry in summary.entries {
            assert_eq!((entry.mean_merit, entry.win_rate, entry.rating), (None, None, None));
            assert_eq!((entry.rank_range, entry.group), (None, None));
        }
    }
}

#[test]
fn an_entry_without_matches_ranks_below_negative_scores() {
    let summary = summarise(4, &[scored(&[-7.0, -3.0])]);
    assert_eq!(ranks(&summary), [2, 1, 3, 3]);
    assert_eq!(summary.entries[0].mean_merit, Some(-7.0));
    assert_eq!(ranges(&summary), [(1, 2), (1, 2)]);
}

#[test]
fn groups_that_never_met_are_named_and_rated_apart() {
    let apart = [duels(5, 0, [9, 1, 4]), duels(3, 5, [2, 0, 2])].concat();
    let both = summarise(6, &[apart.clone(), duels(1, 4, [30, 0, 1])].concat());
    assert_eq!(both.groups, [vec![0, 3, 5], vec![1, 4]]);
    let groups: Vec<_> = both.entries.iter().map(|entry| entry.group).collect();
    assert_eq!(groups, [Some(0), Some(1), None, Some(0), Some(1), Some(0)]);

    let alone = summarise(6, &apart);
    for entry in [0, 3, 5] {
        let (found, expected) = (both.entries[entry].rating.unwrap(), alone.entries[entry].rating.unwrap());
        assert_near(found.value, expected.value, 1e-5);
        assert_near(found.high, expected.high, 1e-5);
    }
}

#[test]
fn shuffled_results_give_identical_standings() {
    let mut dice = Dice::new(1);
    let elos: Vec<f64> = (0..20).map(|entry| f64::from(entry) * 15.0).collect();
    for sizes in [2..=2, 2..=7] {
        let mut matches: Vec<Match> = sizes.cycle().take(500).map(|seats| dice.table(seats, &elos)).collect();
        matches.iter_mut().flatten().for_each(|seat| seat.merit = 1e6 * dice.uniform());
        let expected = summarise(20, &matches);
        for _ in 0..5 {
            dice.shuffle(&mut matches);
            assert_eq!(summarise(20, &matches), expected);
        }
    }
}

#[test]
fn when_seat_0_always_wins_all_tie_and_the_bias_is_reported() {
    for ranks_by_seat in [&[1, 2][..], &[1, 2, 2, 2]] {
        let rotation = |first: usize| (first..first + ranks_by_seat.len()).map(|entry| entry % 4).collect::<Vec<_>>();
        let matches: Vec<_> = (0..40).map(|first| placed(&rotation(first), ranks_by_seat)).collect();
        let summary = summarise(4, &matches);
        assert_eq!((ranks(&summary), ranges(&summary)), (vec![1; 4], vec![(1, 4); 4]));
        assert!(summary.entries.iter().all(|entry| entry.rating.unwrap().value == 0.0));
        assert_eq!(summary.seat_bias.seats[0].win_rate.value, 1.0);
        assert!(summary.seat_bias.p_value.unwrap() < 1e-9);
    }
}

#[test]
fn equal_means_tie_whatever_the_number_of_matches() {
    let summary = summarise(4, &[duels(0, 1, [1, 0, 2]), duels(2, 3, [0, 14, 7])].concat());
    assert_eq!(ranks(&summary), [3, 1, 3, 1]);
}

#[test]
fn head_to_head_counts_every_pair_of_a_table() {
    let summary = summarise(4, &[placed(&[2, 0, 1], &[1, 2, 2]), placed(&[0, 1, 2], &[1, 3, 2])]);
    assert_eq!(summary.head_to_head[0][1], Meetings { above: 1, level: 1, below: 0 });
    assert_eq!(summary.head_to_head[1][2], Meetings { above: 0, level: 0, below: 2 });
    assert_eq!(summary.head_to_head[2][1], Meetings { above: 2, level: 0, below: 0 });
    assert_eq!(summary.head_to_head[3][0].matches(), 0);
}

#[test]
fn a_steady_lead_shows_through_shared_luck_and_large_scores() {
    let mut dice = Dice::new(2);
    let luck = (0..200).map(|_| 1e11 + (dice.uniform() * 10.0).round());
    let matches: Vec<_> = luck.map(|luck| scored(&[luck, luck + 0.5])).collect();
    assert_eq!(ranges(&summarise(2, &matches)), [(2, 2), (1, 1)]);
}

#[test]
fn absurd_merits_stay_finite() {
    assert_finite(&summarise(3, &vec![scored(&[f64::INFINITY, f64::MIN, f64::NAN]); 100]));
}

#[test]
fn one_full_table_settles_no_rank() {
    let scores: Vec<f64> = (0..255).map(f64::from).collect();
    let summary = summarise(255, &[scored(&scores)]);
    assert_finite(&summary);
    assert_eq!(ranges(&summary), [(1, 255); 255]);
    assert!(summary.entries.is_sorted_by(|a, b| a.rating.unwrap().value < b.rating.unwrap().value));
}

#[test]
fn a_chain_of_sweeps_of_very_different_lengths_keeps_its_order() {
    let matches: Vec<_> = (0..40).flat_map(|entry| duels(entry + 1, entry, [[5000, 100][entry % 2], 0, 0])).collect();
    let summary = summarise(41, &matches);
    assert_finite(&summary);
    assert!(summary.entries.is_sorted_by(|a, b| a.rating.unwrap().value < b.rating.unwrap().value));
    assert_near(summary.entries.iter().map(|entry| entry.rating.unwrap().value).sum(), 0.0, 1e-3);
}

#[test]
fn only_many_player_matches_are_replayed() {
    let finish = |seats: Match| {
        let mut tally = Tally::new(3);
        tally.add(&seats);
        tally.finish(|_| Err("unreadable")).map(|summary| summary.matches)
    };
    assert_eq!(finish(scored(&[1.0, 2.0])), Ok(1));
    assert_eq!(finish(scored(&[1.0, 2.0, 3.0])), Err("unreadable"));
}

#[test]
fn replaying_duels_gives_the_intervals_that_their_records_do() {
    let matches = [duels(0, 1, [30, 9, 12]), duels(2, 1, [8, 20, 5]), duels(2, 0, [1, 0, 14])].concat();
    // A table elsewhere forces the replay, and a solo match keeps the mean size at two.
    let elsewhere = vec![placed(&[3, 4, 5], &[1, 2, 3]), placed(&[3], &[1])];
    let replayed = summarise(6, &[matches.clone(), elsewhere].concat());
    for (expected, found) in summarise(3, &matches).entries.iter().zip(replayed.entries) {
        assert_near(found.rating.unwrap().high, expected.rating.unwrap().high, 1e-3);
    }
}

#[test]
fn an_entry_that_always_loses_shifts_the_others_but_keeps_their_gap() {
    let gap = |summary: Summary| summary.entries[0].rating.unwrap().value - summary.entries[1].rating.unwrap().value;
    let rivals = duels(0, 1, [600, 0, 400]);
    let all = [rivals.clone(), duels(0, 2, [1000, 0, 0]), duels(1, 2, [1000, 0, 0])].concat();
    assert_near(gap(summarise(3, &all)), gap(summarise(2, &rivals)), 0.1);
}
