use super::*;
use crate::{Defaults, Draft, Format, Lane, TournamentFile};
use arena_play::{Conditions, Game, StorageScope};
use std::collections::{BTreeMap, BTreeSet};

fn terms(format: &str, matches: u64) -> Draft {
    let paint = Game::built_in("paint").unwrap();
    let defaults = TournamentFile::for_one_match("paint", &[]).unwrap().draft(&paint, &Defaults::of(&paint)).unwrap();
    Draft { format: Format::named(format).unwrap(), matches, ..defaults }
}

/// The whole schedule, if `merit` is what each entry gets from a pairing.
fn played(terms: &Draft, entries: usize, merit: fn(usize) -> f64) -> Schedule {
    let add_up = |_: &Stage, pairings: &mut [&mut Pairing]| {
        pairings.iter_mut().for_each(|pairing| pairing.merit = pairing.pair().unwrap().map(|entry| merit(entry.0)));
        Ok(true)
    };
    let terms = Terms::try_from(terms.clone()).unwrap();
    let mut schedule = Schedule::opening(&terms, entries, Seed::from_text("schedule"), terms.format.latest_edition());
    schedule.advance(&terms, add_up).unwrap();
    schedule
}

fn fixtures(terms: &Draft, entries: usize) -> Vec<Fixture> {
    let schedule = played(terms, entries, |entry| entry as f64);
    assert_eq!(schedule.drawn(), schedule.total);
    (0..schedule.total).map(|number| schedule.fixture(MatchNumber(number)).unwrap()).collect()
}

/// How often each entry sat in each seat.
fn sittings(fixtures: &[Fixture], entries: usize) -> Vec<Vec<usize>> {
    let mut counts = vec![vec![0; fixtures[0].entries.len()]; entries];
    for fixture in fixtures {
        assert_eq!(BTreeSet::from_iter(&fixture.entries).len(), fixture.entries.len());
        fixture.entries.iter().enumerate().for_each(|(seat, &entry)| counts[entry][seat] += 1);
    }
    counts
}

#[test]
fn tables_share_out_seats_and_matches_evenly() {
    for entries in 2..14 {
        for seats in 2..=entries {
            let fixtures =
                fixtures(&Draft { seats: Some(seats), ..terms("free-for-all", 2 * entries as u64) }, entries);
            assert_eq!(sittings(&fixtures, entries), vec![vec![2; seats]; entries]);
            for played in 1..fixtures.len() {
                let totals: BTreeSet<usize> =
                    sittings(&fixtures[..played], entries).iter().map(|seats| seats.iter().sum()).collect();
                assert!(totals.last().unwrap() - totals.first().unwrap() <= 1, "{entries} entries, {seats} seats");
            }
        }
    }
}

#[test]
fn a_round_robin_has_every_pair_in_both_orders_and_even_seats_after_one_repetition() {
    for entries in 2..14 {
        let fixtures = fixtures(&terms("round-robin", 2), entries);
        assert_eq!(
            fixtures.iter().map(|fixture| &fixture.entries).collect::<BTreeSet<_>>().len(),
            entries * (entries - 1)
        );
        for seats in sittings(&fixtures[..fixtures.len() / 2], entries) {
            assert_eq!(seats[0] + seats[1], entries - 1);
            assert!(seats[0].abs_diff(seats[1]) <= 1);
        }
    }
}

#[test]
fn a_gauntlet_sets_the_first_entry_against_each_other() {
    assert_eq!(sittings(&fixtures(&terms("gauntlet", 4), 4), 4), [[6, 6], [2, 2], [2, 2], [2, 2]]);
}

#[test]
fn raising_matches_only_appends() {
    for format in ["free-for-all", "round-robin", "gauntlet"] {
        let [few, many] = [3, 11].map(|matches| fixtures(&Draft { lanes: 2, ..terms(format, matches) }, 5));
        assert_eq!(few, many[..few.len()]);
    }
}

#[test]
fn seeds_are_reused_only_when_storage_ends_with_the_match() {
    for (storage, uses) in [(StorageScope::Tournament, 1), (StorageScope::Match, 2)] {
        let mut by_seed: BTreeMap<_, Vec<_>> = BTreeMap::new();
        let terms = terms("round-robin", 4);
        for fixture in fixtures(&Draft { conditions: Conditions { storage, ..terms.conditions }, ..terms }, 5) {
            by_seed.entry(fixture.seed.0).or_default().push(fixture.entries);
        }
        for seatings in by_seed.values() {
            assert_eq!(seatings.len(), uses);
            assert!(uses == 1 || seatings[0].iter().eq(seatings[1].iter().rev()));
        }
    }
}

#[test]
fn lanes_hold_whole_rotations() {
    let schedule = played(&Draft { lanes: 3, ..terms("free-for-all", 30) }, 5, |_| 0.0);
    for lane in Lane::all(3) {
        let stage = &schedule.stages[0];
        let fixtures: Vec<_> = stage.numbers_in(lane).map(|number| stage.fixture(number)).collect();
        assert!(fixtures.iter().all(|fixture| fixture.lane == lane));
        assert_eq!(sittings(&fixtures, 5), [[2; 5]; 5]);
    }
}

#[test]
fn swiss_has_no_rematch_no_second_bye_and_finds_the_best() {
    for entries in 2..40 {
        let schedule = played(&terms("swiss", 1), entries, |entry| entry as f64);
        let meetings: Vec<BTreeSet<_>> =
            schedule.rounds.iter().flatten().map(|pairing| pairing.entries().collect()).collect();
        assert_eq!(BTreeSet::from_iter(&meetings).len(), meetings.len(), "{entries} entries");
        assert_eq!(
            schedule.ranking(&Forfeits::new()).unwrap().points.unwrap()[entries - 1],
            schedule.rounds.len() as f64
        );
    }
}

#[test]
fn swiss_allows_rematches_once_nothing_else_is_left() {
    let schedule = played(&Draft { rounds: Some(30), ..terms("swiss", 1) }, 20, |_| 0.0);
    assert_eq!(schedule.ranking(&Forfeits::new()).unwrap().points.unwrap(), [15.0; 20]);
}

#[test]
fn a_knockout_has_one_champion_even_when_every_pairing_is_tied() {
    for entries in 2..40 {
        assert_eq!(
            played(&terms("knockout", 2), entries, |entry| entry as f64).ranking(&Forfeits::new()).unwrap().ranks
                [entries - 1],
            1
        );
        let mut ranks = played(&terms("knockout", 2), entries, |_| 1.0).ranking(&Forfeits::new()).unwrap().ranks;
        ranks.sort_unstable();
        assert_eq!(ranks[..entries.min(4)], [1, 2, 3, 3][..entries.min(4)]);
    }
}

#[test]
fn a_lane_knows_its_size() {
    for (format, matches) in [("free-for-all", 23), ("free-for-all", 4), ("round-robin", 7), ("swiss", 9)] {
        let stage = &played(&Draft { lanes: 3, ..terms(format, matches) }, 5, |_| 0.0).stages[0];
        Lane::all(3).for_each(|lane| assert_eq!(stage.size_of(lane), stage.numbers_in(lane).count() as u64));
    }
}

/// A new format is held to this without a test of its own.
#[test]
fn every_format_draws_the_matches_that_it_counts_and_leaves_nobody_out() {
    for format in Format::all() {
        for entries in 2..20 {
            let mut draft = Draft { seats: (!format.is_paired()).then_some(2), ..terms(format.name(), 1) };
            let scale = Terms::try_from(draft.clone()).unwrap().scale(entries);
            draft.matches = (format.scheme().least_matches)(&scale);
            let seats_taken = sittings(&fixtures(&draft, entries), entries);
            assert!(seats_taken.iter().all(|seats| seats.iter().any(|taken| *taken > 0)), "{format} of {entries}");
        }
    }
}
