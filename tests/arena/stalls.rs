//! The guard: a match that takes far more real time than its fuel explains is left pending, and never scored.

use crate::bots::{WAIT, bot, counter, faults, play, row, tournament};
use crate::harness::{Folder, Ran, repository};

/// `snail` misses the cache for a few tenths of a second in each match.
fn with_a_snail(keys: &str) -> Folder {
    let folder = Folder::new();
    folder
        .write("snail.wat", std::fs::read(repository("tests/bad-bots/stall-chase.wat")).unwrap())
        .write("counter.wat", counter());
    let limits = "rules.rounds = 1\nlimits = { startup = '1ms', turn = '500us', guard = '1ms' }";
    let bots = ["counter.wat", "house:greedy", "house:random", "snail.wat"];
    folder.write(
        "tournament.toml",
        tournament(&format!("game = 'paint'\nformat = 'round-robin'\nmatches = 2\n{keys}\n{limits}"), &bots),
    );
    folder
}

fn stalled(folder: &Folder) -> serde_json::Value {
    let ran = Ran::of(&mut folder.command("run --seed 1 --out out --json"))
        .failed(1, &["snail stalled match", "pending", "`limits.guard`"]);
    let standings = ran.json();
    assert!(standings["digest"].is_null());
    assert_eq!((&standings["stalled"][0]["bot"], &row(&standings, "snail")["matches"]), (&"snail".into(), &0.into()));
    standings
}

#[test]
fn other_matches_go_on_and_the_slow_bot_is_named() {
    assert_eq!(stalled(&with_a_snail("storage = 'match'"))["matches"], 6);
}

#[test]
fn what_depends_on_a_stalled_match_waits_and_a_longer_guard_completes_it() {
    let folder = with_a_snail("");
    let standings = stalled(&folder);
    // The counter meets the snail first, and what it would have stored there is unknown.
    assert_eq!((&row(&standings, "counter")["matches"], &standings["matches"]), (&0.into(), &2.into()));
    let patiently = "run --seed 1 --set limits.guard=1h";
    assert_eq!(folder.digest(&format!("{patiently} --out out")), folder.digest(patiently));
}

#[test]
fn a_long_loop_at_an_honest_speed_is_not_a_stall() {
    // It makes no call, so the host cannot see the fuel that it spends until it ends.
    let count = "(loop $again (br_if $again (i32.lt_u (local.tee $i (i32.add (local.get $i) (i32.const 1))) (i32.const 200000000))))";
    let seat =
        play(&bot(&format!("{count} {WAIT}"), ""), "--set rules.rounds=1 --set limits.turn=2s --set limits.guard=1ms");
    assert!(seat["fuel"].as_u64().unwrap() > 1_000_000_000 && faults(&seat).is_empty());
}

#[test]
fn a_disqualified_entry_is_left_out_and_listed() {
    let folder = with_a_snail("");
    let file = std::fs::read_to_string(folder.path("tournament.toml")).unwrap().replace("'1ms' }", "'8s' }");
    let standings = folder.write("tournament.toml", file + "disqualified = true").json("run");
    assert_eq!((&standings["matches"], &standings["disqualified"][0]), (&6.into(), &"snail".into()));
    assert!(standings["digest"].is_string());
}

#[test]
fn check_stops_at_its_time_and_reports_what_it_has() {
    let folder = with_a_snail("");
    let report = folder.json("check snail.wat --game paint --time 200ms --set limits.guard=1h --set limits.turn=1s");
    assert_eq!((&report["timed_out"], &report["door"]), (&true.into(), &"exports".into()));
    assert!(report["peak_memory"].as_u64().unwrap() > 16 << 20);
    folder.arena("check snail.wat --game paint --set limits.guard=100ms").failed(1, &["would stall a tournament"]);
}
