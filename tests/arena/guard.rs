//! What the guard counts as a bot's time, and as its work. The limits themselves are tested beside the guard.

use crate::bots::{WALK, bot, faults, play, program};
use crate::harness::Folder;

/// Links 16 MiB into one ring, in an order that the processor cannot foresee. `$crawl` follows it for so many
/// hundred loads, each of which costs one fuel, and makes no call.
fn ring() -> String {
    let loads = "i32.load ".repeat(100);
    format!(
        "(global $node (mut i32) (i32.const 0))
        (func $link (local $i i32)
            (drop (memory.grow (i32.const 257)))
            (loop $next
                (i32.store offset=65536 (i32.shl (local.get $i) (i32.const 6))
                    (i32.add (i32.const 65536) (i32.shl (i32.and (i32.const 262143)
                        (i32.add (i32.mul (local.get $i) (i32.const 1664525)) (i32.const 1013904223))) (i32.const 6))))
                (br_if $next (i32.lt_u (local.tee $i (i32.add (local.get $i) (i32.const 1))) (i32.const 262144))))
            (global.set $node (i32.const 65536)))
        (start $link)
        (func $crawl (param $times i32)
            (loop $again
                global.get $node {loads} global.set $node
                (br_if $again (local.tee $times (i32.sub (local.get $times) (i32.const 1))))))"
    )
}

#[track_caller]
fn assert_stalls(game: &str, wat: &str, options: &str, why: &str) {
    let command = format!("play {game} bot.wat house:random --seed 1 --set limits.guard=100ms {options}");
    Folder::new().write("bot.wat", wat).arena(&command).failed(1, &["bot.wat", "stalled", why]);
}

/// Sleeps for `nanos`, using the bytes from 96 to 283.
fn sleep(nanos: u64) -> String {
    format!(
        "(i32.store (i32.const 112) (i32.const 1)) (i64.store (i32.const 120) (i64.const {nanos}))
        (drop (call $poll (i32.const 96) (i32.const 200) (i32.const 1) (i32.const 280)))"
    )
}

#[test]
fn sleeping_buys_no_real_time() {
    let turn = format!("(call $crawl (i32.const 1000)) {} {WALK}", sleep(900_000_000));
    assert_stalls("paint", &bot(&turn, &ring()), "--set limits.turn=1s", "not counting sleep");
}

#[test]
fn fuel_that_a_turn_leaves_unspent_buys_no_real_time() {
    // One long loop without a call, in the last turn. The guard learns how little it spent only when it returns.
    let turn = format!("(call $crawl (i32.const 100000)) {WALK}");
    assert_stalls("paint", &bot(&turn, &ring()), "--set rules.rounds=1 --set limits.turn=100s", "real time");
}

#[test]
fn the_budget_that_a_crash_is_billed_buys_no_real_time() {
    for crash in ["unreachable".into(), "(drop (i32.load (i32.const -1)))".into(), sleep(u64::MAX / 100)] {
        let turn = format!(
            "(if (i32.eq (i32.load (local.get $shared)) (i32.const 1)) (then {crash}))
            (call $crawl (i32.const 1000)) {WALK}"
        );
        assert_stalls("paint", &bot(&turn, &ring()), "--set limits.turn=100s", "real time");
    }
}

#[test]
fn a_long_loop_that_ends_in_a_trap_is_a_fault_and_not_a_stall() {
    // It makes no call, so the trap loses the count of all that the loop spent.
    let turn = "(loop $again (br_if $again (i32.lt_u (local.tee $i (i32.add (local.get $i) (i32.const 1))) (i32.const 200000000))))
        (drop (i32.load (i32.const -1)))";
    let seat = play(&bot(turn, ""), "--set rules.rounds=1 --set limits.turn=2s --set limits.guard=1ms");
    assert_eq!(faults(&seat), [(1, "trap")]);
}

#[test]
fn the_time_that_the_host_takes_to_read_replies_is_counted() {
    // Every reply is nearly as long as it may be, and is JSON that takes many allocations to read.
    let reply = format!("[{}0]", "[[[0]]],".repeat(1_200));
    let main = format!(
        "(drop (call $line)) (loop $turn (call $say (i32.const 1) (i32.const 20000) (i32.const {})) (br $turn))",
        reply.len() + 1
    );
    let wat = program(&main, &format!(r#"(data (i32.const 20000) "{reply}\n")"#));
    assert_stalls("frequency", &wat, "", "its replies took");
}
