//! The guard stops a match that takes far more real time than its fuel explains. `forfeits.rs` has what follows.

use crate::bots::{WAIT, bot, faults, play};
use crate::forfeits::with_a_snail;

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
    let folder = with_a_snail("format = 'round-robin'");
    let file = std::fs::read_to_string(folder.path("tournament.toml")).unwrap().replace("'1ms' }", "'8s' }");
    let standings = folder.write("tournament.toml", file + "disqualified = true").json("run");
    assert_eq!((&standings["matches"], &standings["disqualified"][0]), (&6.into(), &"snail".into()));
    assert!(standings["digest"].is_string());
}

#[test]
fn check_stops_at_its_time_and_reports_what_it_has() {
    let folder = with_a_snail("");
    let check = "check snail.wat --game paint --time 200ms --set limits.guard=1h --set limits.turn=1s --json";
    let report = folder.arena(check).failed(1, &["time ran out", "--time"]).json();
    assert_eq!(report["ok"], false);
    assert_eq!((&report["timed_out"], &report["door"]), (&true.into(), &"exports".into()));
    assert!(report["peak_memory"].as_u64().unwrap() > 16 << 20);
    folder.arena("check snail.wat --game paint --set limits.guard=100ms").failed(1, &["would stall a tournament"]);
}
