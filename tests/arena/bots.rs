//! Small bots in the text format, for tests to build on.

use crate::harness::Folder;
use serde_json::Value;

pub const WAIT: &str = "(i32.store (local.get $action) (i32.const 4))";
/// Walks right and down in turn, which keeps it in a game of Paint.
pub const WALK: &str =
    "(i32.store (local.get $action) (i32.or (i32.shl (i32.load (local.get $shared)) (i32.const 1)) (i32.const 1))
    (i32.and (i32.const 3)))";
/// In Paint.
pub const ROUND: &str = "(i32.load (local.get $shared))";

const PRELUDE: &str = r#"
    (import "arena" "fuel_left" (func $fuel_left (result i64)))
    (import "arena" "clock" (func $clock (result i64)))
    (import "arena" "log" (func $log (param i32 i32)))
    (import "arena" "random" (func $random (param i32 i32)))
    (import "arena" "storage_get" (func $get (param i32 i32 i32 i32) (result i32)))
    (import "arena" "storage_set" (func $set (param i32 i32 i32 i32) (result i32)))
    (import "wasi_snapshot_preview1" "clock_time_get" (func $time (param i32 i64 i32) (result i32)))
    (import "wasi_snapshot_preview1" "poll_oneoff" (func $poll (param i32 i32 i32 i32) (result i32)))
    (import "wasi_snapshot_preview1" "fd_read" (func $read (param i32 i32 i32 i32) (result i32)))
    (import "wasi_snapshot_preview1" "fd_write" (func $write (param i32 i32 i32 i32) (result i32)))
    (import "wasi_snapshot_preview1" "path_open" (func $open (param i32 i32 i32 i32 i32 i64 i64 i32 i32) (result i32)))
    (memory (export "memory") 1)
    ;; Logs a number on a line, using the bytes from 1000 to 1023.
    (func $print (param $number i64) (local $at i32)
        (i32.store8 (local.tee $at (i32.const 1023)) (i32.const 10))
        (loop $digit
            (i64.store8 (local.tee $at (i32.sub (local.get $at) (i32.const 1)))
                (i64.add (i64.rem_u (local.get $number) (i64.const 10)) (i64.const 48)))
            (br_if $digit (i64.ne (local.tee $number (i64.div_u (local.get $number) (i64.const 10))) (i64.const 0))))
        (call $log (local.get $at) (i32.sub (i32.const 1024) (local.get $at))))
    (func $hash (param $at i32) (param $len i32) (param $hash i64) (result i64)
        (block $done (loop $byte
            (br_if $done (i32.eqz (local.get $len)))
            (local.set $hash (i64.add (i64.mul (local.get $hash) (i64.const 31)) (i64.load8_u (local.get $at))))
            (local.set $at (i32.add (local.get $at) (i32.const 1)))
            (local.set $len (i32.sub (local.get $len) (i32.const 1)))
            (br $byte)))
        (local.get $hash))"#;

/// What the prelude's `$hash` gives, from 0.
pub fn hash(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0, |hash: u64, byte| hash.wrapping_mul(31).wrapping_add((*byte).into()))
}

/// A turn-exports bot whose turn is `turn`, with `more` functions and data. Its block is at 4096.
pub fn bot(turn: &str, more: &str) -> String {
    format!(
        r#"(module {PRELUDE} {more}
            (func (export "arena_block") (param $size i32) (result i32)
                (drop (memory.grow (i32.shr_u (i32.add (local.get $size) (i32.const 4096)) (i32.const 16))))
                (i32.const 4096))
            (func $turn (export "arena_turn") (param $shared i32) (param $own i32) (param $action i32) (local $i i32) {turn}))"#
    )
}

/// A stdin/stdout bot. `$line` reads one line and returns its hash, or 0 at the end; `$say` writes.
pub fn program(main: &str, more: &str) -> String {
    format!(
        r#"(module {PRELUDE} {more}
            (func $line (result i64) (local $hash i64)
                (i64.store (i32.const 900) (i64.const 0x1000_0000_1000))
                (loop $more
                    (drop (call $read (i32.const 0) (i32.const 900) (i32.const 1) (i32.const 908)))
                    (if (i32.eqz (i32.load (i32.const 908))) (then (return (i64.const 0))))
                    (local.set $hash (call $hash (i32.const 4096) (i32.load (i32.const 908)) (local.get $hash)))
                    (br_if $more (i32.ne (i32.load8_u offset=4095 (i32.load (i32.const 908))) (i32.const 10))))
                (local.get $hash))
            (func $say (param $fd i32) (param $text i32) (param $len i32)
                (i32.store (i32.const 900) (local.get $text))
                (i32.store (i32.const 904) (local.get $len))
                (drop (call $write (local.get $fd) (i32.const 900) (i32.const 1) (i32.const 908))))
            (func (export "_start") (local $hash i64) {main}))"#
    )
}

/// Adds 1 to the number under the key `count` in its first turn, logs it, and lets it steer the match.
pub fn counter() -> String {
    let turn = format!(
        "(if (i32.eq {ROUND} (i32.const 1)) (then
            (drop (call $get (i32.const 0) (i32.const 5) (i32.const 8) (i32.const 4)))
            (i32.store (i32.const 8) (i32.add (i32.load (i32.const 8)) (i32.const 1)))
            (drop (call $set (i32.const 0) (i32.const 5) (i32.const 8) (i32.const 4)))
            (call $print (i64.load32_u (i32.const 8)))))
        (i32.store (local.get $action) (i32.and (i32.add (i32.load (i32.const 8)) (i32.shr_u {ROUND} (i32.const 1))) (i32.const 3)))"
    );
    bot(&turn, r#"(data (i32.const 0) "count")"#)
}

/// Plays any script as a bot that waits. `build` tells one from another.
pub fn interpreter(language: &str, build: u32) -> String {
    bot(WAIT, &format!(r#"(func (export "arena_interprets_{language}")) (data (i32.const 0) "{build}")"#))
}

/// Plays `wat` in seat 0 of a short game of Paint, and returns that seat.
pub fn play(wat: &str, options: &str) -> Value {
    let folder = Folder::new();
    folder
        .write("bot.wat", wat)
        .json(&format!("play paint bot.wat house:greedy --seed 1 --set rules.rounds=4 {options}"))["seats"][0]
        .take()
}

pub fn logged_numbers(seat: &Value) -> Vec<u64> {
    seat["log"].as_str().unwrap().lines().map(|line| line.parse().unwrap()).collect()
}

/// Each fault's turn and kind.
pub fn faults(seat: &Value) -> Vec<(u64, &str)> {
    seat["faults"]
        .as_array()
        .unwrap()
        .iter()
        .map(|fault| (fault["turn"].as_u64().unwrap(), fault["kind"].as_str().unwrap()))
        .collect()
}

/// A tournament file with `keys` at the top, and an entry for each of `bots`.
pub fn tournament(keys: &str, bots: &[&str]) -> String {
    bots.iter().fold(format!("{keys}\n"), |file, path| format!("{file}[[bots]]\npath = '{path}'\n"))
}

/// A folder whose `tournament.toml` is short games of Paint, with a bot that stores in each and one that stores after.
pub fn storing_tournament(keys: &str) -> Folder {
    let folder = Folder::new();
    let bots = ["counter.wat", "house:learner", "house:random", "house:plain", "house:hunter"];
    folder
        .write("counter.wat", counter())
        .write("tournament.toml", tournament(&format!("game = 'paint'\n{keys}\nrules.rounds = 40"), &bots));
    folder
}

/// One entry's row of the standings.
pub fn row<'a>(standings: &'a Value, bot: &str) -> &'a Value {
    standings["standings"].as_array().unwrap().iter().find(|row| row["bot"] == bot).unwrap()
}
