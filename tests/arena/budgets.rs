//! Fuel, the bank, restarts and the virtual clock.

use crate::bots::{ROUND, WAIT, WALK, bot, faults, logged_numbers, play};
use crate::harness::Folder;

/// The fuel that each turn starts with, to the nearest 10,000, when `then` follows.
fn budgets(then: &str, limits: &str) -> Vec<u64> {
    let seat = play(&bot(&format!("(call $print (call $fuel_left)) {then}"), ""), limits);
    logged_numbers(&seat).iter().map(|left| (left + 5_000) / 10_000).collect()
}

#[test]
fn start_up_fuel_carries_into_the_first_turn_only_and_the_bank_fills_to_its_cap() {
    assert_eq!(
        budgets(WAIT, "--set limits.startup=900us --set limits.turn=100us --set limits.bank=250us"),
        [1_000, 200, 300, 350]
    );
    assert_eq!(
        budgets(WAIT, "--set limits.startup=900us --set limits.turn=100us --set limits.bank=0"),
        [1_000, 100, 100, 100]
    );
}

#[test]
fn a_restart_gains_nothing() {
    let crash_in_round_3 = format!("(if (i32.eq {ROUND} (i32.const 3)) (then unreachable)) {WAIT}");
    assert_eq!(
        budgets(&crash_in_round_3, "--set limits.startup=900us --set limits.turn=100us"),
        [1_000, 200, 300, 100]
    );
}

#[test]
fn the_random_stream_goes_on_after_a_restart() {
    let draw = "(call $random (i32.const 0) (i32.const 8)) (call $print (i64.load (i32.const 0)))";
    let [steady, crashing] =
        [WAIT, "unreachable"].map(|then| logged_numbers(&play(&bot(&format!("{draw} {then}"), ""), "")));
    assert_eq!(crashing, steady[..3]);
    assert_ne!(steady[0], steady[1]);
}

#[test]
fn after_its_third_crash_a_bot_is_no_longer_called_and_each_cost_the_whole_budget() {
    let seat = play(&bot("unreachable", ""), "--set limits.startup=1000fuel --set limits.turn=500fuel");
    assert_eq!(faults(&seat), [(1, "trap"), (2, "trap"), (3, "trap")]);
    let start_up = seat["startup_fuel"].as_u64().unwrap();
    assert_eq!((&seat["moves"], &seat["fuel"]), (&4.into(), &(1_000 + 3 * 500 + 2 * start_up).into()));
}

#[test]
fn a_bad_action_does_not_restart_the_bot() {
    let turn = "(global.set $turns (i64.add (global.get $turns) (i64.const 1))) (call $print (global.get $turns))
        (i32.store (local.get $action) (i32.const 9))";
    let seat = play(&bot(turn, "(global $turns (mut i64) (i64.const 0))"), "");
    assert_eq!((logged_numbers(&seat), faults(&seat).len()), (vec![1, 2, 3, 4], 4));
}

#[test]
fn straight_line_code_may_spend_its_whole_budget_and_not_one_more() {
    let wat = bot(&format!("{} {WALK}", "(i32.store (i32.const 0) (i32.const 1))".repeat(5_000)), "");
    let free = play(&wat, "");
    let start_up = free["startup_fuel"].as_u64().unwrap();
    let turn = (free["fuel"].as_u64().unwrap() - start_up) / 4;
    let under = |turn| {
        play(&wat, &format!("--set limits.startup={start_up}fuel --set limits.bank=0 --set limits.turn={turn}fuel"))
    };
    assert_eq!(faults(&under(turn)), []);
    assert_eq!(faults(&under(turn - 1)), [(1, "out_of_fuel"), (2, "out_of_fuel"), (3, "out_of_fuel")]);
}

#[test]
fn a_deep_stack_cannot_be_unwound_for_free() {
    let more = format!(
        "(func $descend (param i32)
            (if (local.get 0) (then (call $descend (i32.sub (local.get 0) (i32.const 1))) {})))",
        "(i32.store (i32.const 0) (i32.const 1))".repeat(1_000)
    );
    let seat = play(
        &bot(&format!("(call $descend (i32.const 10000)) {WAIT}"), &more),
        "--set limits.startup=1000fuel --set limits.turn=50us",
    );
    // Had it unwound all the way, it would have been stopped in the turn function itself.
    assert_eq!(
        (&seat["faults"][0]["kind"], &seat["faults"][0]["backtrace"][20]),
        (&"out_of_fuel".into(), &"descend".into())
    );
}

#[test]
fn every_clock_shows_fuel_and_sleeping_spends_it() {
    let read = |clock| {
        format!(
            "(drop (call $time (i32.const {clock}) (i64.const 0) (i32.const 0))) (call $print (i64.load (i32.const 0)))"
        )
    };
    let sleep = "(i64.store (i32.const 128) (i64.const 700000)) (drop (call $poll (i32.const 104) (i32.const 200) (i32.const 1) (i32.const 300)))";
    let turn = format!("{sleep} (call $print (call $clock)) {} {WAIT}", [1, 2, 3, 0].map(read).concat());
    let seat = play(&bot(&turn, ""), "");
    let times = logged_numbers(&seat);
    for (turn, times) in (1..).zip(times.chunks(5)) {
        let since_2000 = times[4] - 946_684_800 * 1_000_000_000;
        assert!(times[..4].iter().chain([&since_2000]).all(|nanos| nanos / 10_000 == 70 * turn), "{times:?}");
    }
    assert_eq!((times.len(), seat["fuel"].as_u64().unwrap() / 1_000_000), (20, 28));
}

#[test]
fn a_bot_that_uses_99_percent_of_its_budget_gives_one_digest_in_twenty_processes_at_once() {
    let think = format!("(loop $again (br_if $again (i64.gt_u (call $fuel_left) (i64.const 10000)))) {WALK}");
    let folder = Folder::new();
    folder.write("thinker.wat", bot(&think, ""));
    let play = || {
        folder.json("play paint thinker.wat house:hunter --seed 1 --set rules.rounds=20 --set limits.turn=100us --set limits.startup=1us")
    };
    let idle = play();
    assert_eq!(faults(&idle["seats"][0]), []);
    assert!(idle["seats"][0]["fuel"].as_u64().unwrap() > idle["seats"][0]["moves"].as_u64().unwrap() * 990_000);
    let loaded = std::thread::scope(|scope| [(); 20].map(|()| scope.spawn(play)).map(|thread| thread.join().unwrap()));
    assert!(loaded.iter().all(|played| *played == idle));
}

#[test]
fn profiling_names_the_spender_and_changes_nothing() {
    let folder = Folder::new();
    let play = "play paint house:search house:plain house:hunter --seed 3 --set rules.rounds=200";
    let profiled = folder.json(&format!("{play} --profile"));
    assert_eq!(profiled["digest"], folder.digest(play));
    assert!(profiled["seats"][0]["profile"][0]["function"].as_str().unwrap().contains("Search"));
    for seat in profiled["seats"].as_array().unwrap() {
        let counted: u64 =
            seat["profile"].as_array().unwrap().iter().map(|function| function["fuel"].as_u64().unwrap()).sum();
        assert!(counted.abs_diff(seat["fuel"].as_u64().unwrap()) * 100 < counted, "{seat}");
    }
}
