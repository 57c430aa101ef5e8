//! Limits on a module's size and shape, and the cache of compiled ones.

use crate::bots::{self, WAIT, bot};
use crate::harness::{Folder, Ran};
use std::os::unix::fs::PermissionsExt;

#[test]
fn a_module_past_a_limit_is_refused_with_the_limit_and_a_remedy() {
    let many = |text: &str, count: usize| text.repeat(count);
    let function = |body: String| format!("(func {body})");
    let cases = [
        (many("(func)", 20_001), "functions, and the limit is 20000"),
        (many("(global i32 (i32.const 0))", 4_001), "globals, and the limit is 4000"),
        (many("(data \"\")", 100_001), "data segments, and the limit is 100000"),
        (many(" ", 2 << 20), "bytes of text, and the limit is 2097152"),
        (many("(data (i32.const 70000) \"x\")", 1_001), "first 16 MiB of its memory, and the limit is 1000"),
        (many("(elem func)", 1_001), "element segments, and the limit is 1000"),
        (many("(table 1 funcref)", 2), "tables, and the limit is 1"),
        (function(many("(param i32)", 33)), "parameters in one type, and the limit is 32"),
        (function(many("(result i32)", 9) + "unreachable"), "results in one type, and the limit is 8"),
        (
            function(many("(local i32)", 1_001)),
            "locals in one function, and the limit is 1000\n  help: build with optimisation",
        ),
        (function(many("i32.const 0 ", 1_001) + "unreachable"), "operand stack, and the limit is 1000"),
        (function(many("nop ", 270_000)), "bytes in one function, and the limit is 262144"),
        (
            function(many("block ", 5_000) + &many("end ", 5_000)),
            "nested blocks in one function, and the limit is 4096",
        ),
        (function(many("loop ", 33) + &many("end ", 33)), "nested loops in one function, and the limit is 32"),
        (function(many("block end ", 20_001)), "blocks and branches in one function, and the limit is 20000"),
        (function(many("(local i32)", 500) + &many("block end ", 4_001)), "branches times locals in one function"),
        (function(format!("(br_table {} (i32.const 0))", many("0 ", 16_386))), "`br_table`, and the limit is 16384"),
    ];
    let folder = Folder::new();
    for (more, problem) in cases {
        folder
            .write("big.wat", bot(WAIT, &more))
            .arena("check big.wat --game paint")
            .failed(2, &["big.wat has", problem, "help:"]);
    }
    folder
        .write("big.wasm", vec![0; (16 << 20) + 1])
        .arena("check big.wasm --game paint")
        .failed(2, &["limit of 16 MiB"]);
}

#[test]
fn a_module_that_is_too_costly_to_compile_is_refused() {
    // It is within every static limit. The child inherits this lower limit in place of its own 20 seconds.
    let functions = format!("(func {})", "loop end ".repeat(19_000)).repeat(40);
    let folder = Folder::new();
    folder.write("slow.wasm", wat::parse_str(bot(WAIT, &functions)).unwrap());
    folder
        .limited("ulimit -S -t 2", "check slow.wasm --game paint")
        .failed(2, &["slow.wasm needs more than the limit", "to compile"]);
}

#[test]
fn instrumentation_keeps_every_way_out_of_a_function() {
    let more = "(func $nothing)
        (func $pair (param i32) (result i64 i64)
            (call $nothing)
            (if (i32.eq (local.get 0) (i32.const 1)) (then (block (return (i64.const 1) (i64.const 2)))))
            (if (i32.eq (local.get 0) (i32.const 2)) (then (br 1 (i64.const 3) (i64.const 4))))
            (block (result i64 i64) (br_table 0 0 0 1 0 (i64.const 5) (i64.const 6) (local.get 0)))
            (i64.add (i64.const 2)))";
    // A way out that skipped the counter would overflow it long before the loop ends.
    let turn = format!(
        "(loop $again (call $pair {0}) drop drop (br_if $again (i32.lt_u (local.tee $i (i32.add (local.get $i) (i32.const 1))) (i32.const 200000))))
        (call $print (i64.mul (call $pair {0}))) {WAIT}",
        bots::ROUND
    );
    for options in ["", "--profile"] {
        assert_eq!(
            bots::logged_numbers(&bots::play(&bot(&turn, more), &format!("--set limits.turn=5ms {options}"))),
            [2, 12, 30, 40]
        );
    }
}

#[test]
fn frames_that_are_far_larger_than_they_look_still_overflow_the_counter_first() {
    // An optimiser keeps all these values across the call, as they are computed again after it.
    let step = |at| {
        format!(
            "(v128.store offset={at} (i32.const 0) (local.tee 1 (i8x16.add (i8x16.shl (local.get 1) (i32.const 1)) (local.get 0))))"
        )
    };
    let chain = format!("(local.set 1 (local.get 0)) {}", (0..300).map(|at| step(16 * at)).collect::<String>());
    let hidden = format!(
        "(func $deeper (local v128 v128) (local.set 0 (v128.load (i32.const 64))) {chain} (call $deeper) {chain})"
    );
    // These are all live across the call.
    let each = |make: fn(usize) -> String| (0..900).map(make).collect::<String>();
    let loads = each(|local| format!("(local.set {local} (v128.load offset={local} (i32.const 0)))"));
    let stores = each(|local| format!("(v128.store offset={local} (i32.const 0) (local.get {local}))"));
    let live = format!("(func $deeper (local {}) {loads} (call $deeper) {stores})", "v128 ".repeat(900));
    for deeper in [hidden, live] {
        let seat = bots::play(&bot("(call $deeper)", &deeper), "--set rules.rounds=1");
        assert_eq!(bots::faults(&seat), [(1, "stack_overflow")]);
    }
}

#[test]
fn the_cache_is_private_and_survives_damage_and_company() {
    let folder = Folder::new();
    let play = || {
        let mut command = folder.command("play paint house:search house:plain --seed 1 --json --set rules.rounds=50");
        Ran::of(command.env("ARENA_CACHE", folder.path("cache"))).succeeded().out
    };
    let cold: Vec<_> =
        std::thread::scope(|scope| [(); 4].map(|()| scope.spawn(play)).map(|thread| thread.join().unwrap())).into();
    assert_eq!(cold, vec![play(); 4]);

    let compiled = folder.path("cache/compiled");
    assert_eq!(compiled.metadata().unwrap().permissions().mode() & 0o777, 0o700);
    let entries: Vec<_> = compiled.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    let whole: Vec<_> = entries.iter().map(|path| std::fs::read(path).unwrap()).collect();
    assert_eq!(entries.len(), 2);
    std::fs::write(&entries[0], &whole[0][..5_000]).unwrap();
    std::fs::write(&entries[1], [&whole[1][..4_200], &[0xcc; 400], &whole[1][4_600..]].concat()).unwrap();
    assert_eq!(play(), cold[0]);
    assert!(entries.iter().map(|path| std::fs::read(path).unwrap()).eq(whole));
}
