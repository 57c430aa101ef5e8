//! Private storage, by the `arena` calls and as files.

use crate::bots::{
    ROUND, WAIT, WALK, bot, counter, logged_numbers, play, program, row, storing_tournament, tournament,
};
use crate::harness::Folder;
use serde_json::json;

fn count(folder: &Folder, arguments: &str) -> u32 {
    let hex = folder.json(&format!("storage {arguments} count"))["hex"].take();
    u32::from_str_radix(hex.as_str().unwrap(), 16).unwrap().swap_bytes()
}

#[test]
fn no_write_is_lost_however_many_jobs_play() {
    for (keys, matches) in
        [("matches = 60", 60), ("matches = 60\nseats = 2", 24), ("format = 'round-robin'\nmatches = 10", 40)]
    {
        let folder = storing_tournament(keys);
        folder.json("run --jobs 7 --out out");
        assert_eq!(count(&folder, "out counter"), matches, "{keys}");
    }
}

#[test]
fn lanes_are_independent_histories() {
    let folder = storing_tournament("matches = 25\nlanes = 2");
    folder.json("run --out out");
    assert_eq!([0, 1].map(|lane| count(&folder, &format!("--lane {lane} out counter"))), [15, 10]);
    assert_eq!(count(&folder, "--before 3 out counter"), 3);
}

#[test]
fn a_serial_run_says_that_lanes_would_help() {
    let folder = storing_tournament("matches = 400");
    assert!(folder.arena("run --jobs 4").succeeded().err.contains("`lanes = 4`"));
    assert!(!folder.arena("run --jobs 4 --set lanes=4").succeeded().err.contains("lanes"));
}

#[test]
fn storage_for_one_match_starts_empty_each_time() {
    // Traps if the key is there in round 1, or not there later.
    let turn = format!(
        "(if (i32.ne (i32.eq {ROUND} (i32.const 1)) (i32.lt_s (call $get (i32.const 0) (i32.const 1) (i32.const 8) (i32.const 0)) (i32.const 0))) (then unreachable))
        (drop (call $set (i32.const 0) (i32.const 1) (i32.const 0) (i32.const 1))) {WALK}"
    );
    let folder = Folder::new();
    folder.write("once.wat", bot(&turn, "")).write(
        "tournament.toml",
        tournament("game = 'paint'\nmatches = 4\nrules.rounds = 4", &["once.wat", "house:random"]),
    );
    assert_eq!(row(&folder.json("run --set storage=match"), "once")["faults"], 0);
    assert_eq!(row(&folder.json("run"), "once")["faults"], 3);
}

#[test]
fn a_write_in_a_faulted_turn_is_discarded() {
    // Logs what is stored, stores the round, and in round 2 fails.
    let nonsense = "(i32.store (local.get $action) (i32.const 9)) return";
    for failure in ["unreachable", "(loop $spin (br $spin))", nonsense, "return"] {
        let turn = format!(
            "(drop (call $get (i32.const 0) (i32.const 1) (i32.const 8) (i32.const 4))) (call $print (i64.load32_u (i32.const 8)))
            (drop (call $set (i32.const 0) (i32.const 1) (local.get $shared) (i32.const 4)))
            (if (i32.eq {ROUND} (i32.const 2)) (then {failure})) {WAIT}"
        );
        assert_eq!(logged_numbers(&play(&bot(&turn, ""), "")), [0, 1, 1, 3], "{failure}");
    }
}

#[test]
fn the_quota_counts_keys_and_values() {
    let set = |len| {
        format!(
            "(call $print (i64.extend_i32_u (i32.eqz (call $set (i32.const 0) (i32.const 1) (i32.const 0) (i32.const {len})))))"
        )
    };
    let seat = play(&bot(&format!("{} {WAIT}", [936, 935, 935].map(set).concat()), ""), "--set limits.storage=1000");
    assert_eq!(logged_numbers(&seat)[..3], [0, 1, 1]);
}

#[test]
fn files_are_keys_and_a_program_can_save_after_its_input_ends() {
    // Plays, then says goodbye on standard output and appends a byte to /data/diary.
    let main = "(loop $turn (if (i64.ne (call $line) (i64.const 0)) (then (call $say (i32.const 1) (i32.const 0) (i32.const 3)) (br $turn))))
        (call $say (i32.const 1) (i32.const 0) (i32.const 3))
        (drop (call $open (i32.const 3) (i32.const 0) (i32.const 3) (i32.const 5) (i32.const 1) (i64.const 64) (i64.const 0) (i32.const 1) (i32.const 100)))
        (call $say (i32.load (i32.const 100)) (i32.const 0) (i32.const 1))";
    let folder = Folder::new();
    folder.write("diarist.wat", program(main, r#"(data (i32.const 0) "up\ndiary")"#));
    folder.write(
        "tournament.toml",
        tournament("game = 'paint'\nmatches = 5\nrules.rounds = 4", &["diarist.wat", "house:random"]),
    );
    assert_eq!(row(&folder.json("run --out out"), "diarist")["faults"], 0);
    assert_eq!(folder.arena("storage out diarist diary").succeeded().out, "uuuuu");
    assert_eq!(folder.json("storage out diarist"), json!([{ "key": "diary", "size": 5 }]));
}

#[test]
fn nothing_crosses_between_entries_whatever_their_names() {
    let folder = Folder::new();
    let names = ["A", "a", "../x", "x", "a/../A"];
    let entries: String =
        names.iter().map(|name| format!("[[bots]]\npath = 'counter.wat'\nname = '{name}'\n")).collect();
    folder
        .write("counter.wat", counter())
        .write("tournament.toml", format!("game = 'paint'\nmatches = 7\nrules.rounds = 4\n{entries}"));
    folder.json("run --out out");
    assert_eq!(names.map(|name| count(&folder, &format!("out {name}"))), [7; 5]);
}

#[test]
fn exported_keys_stay_inside_the_folder_and_apart() {
    let set =
        |(at, len)| format!("(drop (call $set (i32.const {at}) (i32.const {len}) (i32.const {at}) (i32.const {len})))");
    let keys = [(0, 4), (4, 1), (5, 1), (0, 2), (6, 4)];
    let folder = Folder::new();
    folder
        .write("keys.wat", bot(&format!("{} {WAIT}", keys.map(set).concat()), r#"(data (i32.const 0) "../xAa/abs")"#));
    folder
        .write("tournament.toml", tournament("game = 'paint'\nmatches = 1", &["keys.wat", "house:random"]))
        .json("run --out out");
    folder.arena("storage out keys --export keys").succeeded();
    let mut values: Vec<_> = folder
        .path("keys")
        .read_dir()
        .unwrap()
        .map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap())
        .collect();
    values.sort();
    assert_eq!(values, ["..", "../x", "/abs", "A", "a"]);
}
