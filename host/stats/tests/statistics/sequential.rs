//! The test behind `arena compare`.

use arena_stats::{Conclusion, Sprt};

use crate::matches::{Dice, assert_near, duel_chances, expected_score};

fn after(counts: [u64; 5]) -> Sprt {
    let mut sprt = Sprt::default();
    (0..).zip(counts).for_each(|(score, count)| (0..count).for_each(|_| sprt.add(score)));
    sprt
}

fn run(mut sprt: Sprt, mut pair: impl FnMut() -> u8) -> (Conclusion, u64) {
    loop {
        sprt.add(pair());
        if let Some(verdict) = sprt.verdict() {
            return (verdict, sprt.pairs());
        }
    }
}

/// The expected figures come from maximising the multinomial likelihood directly, with SciPy's SLSQP.
#[test]
fn the_ratio_and_the_interval_match_known_numbers() {
    let sprt = after([12, 85, 210, 105, 21]);
    assert_eq!((sprt.counts(), sprt.pairs()), ([12, 85, 210, 105, 21], 433));
    assert_near(sprt.llr(), 2.040_14, 1e-4);
    let elo = sprt.elo().unwrap();
    assert_near(elo.value, 15.2552, 1e-3);
    assert_near(elo.low, 1.1898, 1e-3);
    assert_near(elo.high, 29.3951, 1e-3);
}

#[test]
fn the_bounds_are_walds() {
    let (lower, upper) = Sprt::new(0.0, 5.0, 0.05, 0.1).unwrap().bounds();
    assert_near(lower, -2.2513, 1e-4);
    assert_near(upper, 2.8904, 1e-4);
    assert_eq!(Sprt::new(0.0, 20.0, 0.05, 0.05), Ok(Sprt::default()));
}

#[test]
fn no_pairs_give_no_opinion() {
    let sprt = Sprt::default();
    assert_eq!((sprt.llr(), sprt.verdict(), sprt.elo()), (0.0, None, None));
}

#[test]
fn unvarying_results_end_soon() {
    assert_eq!(run(Sprt::default(), || 2), (Conclusion::NotStronger, 50));
    assert_eq!(run(Sprt::default(), || 0), (Conclusion::NotStronger, 50));
    assert_eq!(run(Sprt::default(), || 4), (Conclusion::Stronger, 53));
}

#[test]
fn unvarying_results_have_a_finite_interval() {
    for score in 0..5 {
        for pairs in [1, 3, 100_000] {
            let elo = after(std::array::from_fn(|i| if i == score { pairs } else { 0 })).elo().unwrap();
            assert!(elo.low.is_finite() && elo.high.is_finite(), "{elo:?}");
            assert!(elo.low <= elo.value && elo.value <= elo.high && elo.low < elo.high, "{elo:?}");
        }
    }
}

#[test]
fn nonsense_is_refused_by_name() {
    let refusal = |elo0, elo1, alpha, beta| Sprt::new(elo0, elo1, alpha, beta).unwrap_err().to_string();
    assert!(refusal(5.0, 5.0, 0.05, 0.05).contains("must be above `elo0` (5)"));
    assert!(refusal(f64::NAN, 5.0, 0.05, 0.05).starts_with("`elo0` is NaN"));
    assert!(refusal(0.0, 1e9, 0.05, 0.05).starts_with("`elo1` is 1000000000"));
    assert!(refusal(0.0, 5.0, 0.0, 0.05).starts_with("`alpha` is 0,"));
    assert!(refusal(0.0, 5.0, 0.05, 5.0).starts_with("`beta` is 5,"));
}

/// The chances of each pair score.
fn pair_chances(elo: f64, drawishness: f64) -> [f64; 5] {
    let mut chances = [0.0; 5];
    for (i, first) in duel_chances(elo, drawishness).into_iter().enumerate() {
        for (j, second) in duel_chances(elo, drawishness).into_iter().enumerate() {
            chances[4 - i - j] += first * second;
        }
    }
    chances
}

/// Runs the default test at each hypothesis, where `chances` gives the pair scores for a gain in Elo points.
#[track_caller]
fn assert_error_rates(chances: impl Fn(f64) -> [f64; 5]) {
    const RUNS: u32 = 1000;
    let mut dice = Dice::new(3);
    for (elo, wrong) in [(0.0, Conclusion::Stronger), (20.0, Conclusion::NotStronger)] {
        let chances = chances(elo);
        assert_near((0..).zip(chances).map(|(i, chance)| f64::from(i) * chance / 4.0).sum(), expected_score(elo), 1e-9);
        let (mut errors, mut pairs) = (0, 0);
        for _ in 0..RUNS {
            let (verdict, length) = run(Sprt::default(), || dice.pick(&chances) as u8);
            errors += u32::from(verdict == wrong);
            pairs += length;
        }
        let name = std::thread::current().name().unwrap_or_default().to_owned();
        println!("{name}: at {elo} Elo, {errors} of {RUNS} wrong, {} pairs on average", pairs / u64::from(RUNS));
        // 5%, and two standard errors of the simulation.
        assert!(errors <= 64);
    }
}

#[test]
fn error_rates_hold_without_draws() {
    assert_error_rates(|elo| pair_chances(elo, 0.0));
}

#[test]
fn error_rates_hold_with_many_draws() {
    assert_error_rates(|elo| pair_chances(elo, 0.7));
}

#[test]
fn error_rates_hold_when_only_the_better_place_counts() {
    assert_error_rates(|elo| [0.95 - expected_score(elo), 0.0, 0.1, 0.0, expected_score(elo) - 0.05]);
}

/// An estimated variance would be zero for a while, and end the test on the small, steady edge.
#[test]
fn error_rates_hold_when_rare_collapses_offset_a_steady_edge() {
    assert_error_rates(|elo| {
        let edge = 0.1 + 4.0 * (expected_score(elo) - 0.5);
        [0.05, 0.0, 0.95 - edge, edge, 0.0]
    });
}

#[test]
fn the_elo_interval_covers_the_truth() {
    let (mut dice, chances) = (Dice::new(4), pair_chances(40.0, 0.3));
    let covered = (0..2000).filter(|_| {
        let mut sprt = Sprt::default();
        (0..100).for_each(|_| sprt.add(dice.pick(&chances) as u8));
        sprt.elo().is_some_and(|elo| (elo.low..=elo.high).contains(&40.0))
    });
    assert_near(covered.count() as f64 / 2000.0, 0.95, 0.02);
}
