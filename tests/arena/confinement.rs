//! What must still work behind the second wall. `tests/server/wall.rs` tests the wall itself.

use crate::bots::{WAIT, bot, tournament};
use crate::harness::Folder;

#[test]
fn a_history_of_storage_too_large_to_sort_in_memory_is_read_back() {
    // Gives 2,000 keys a new value. Each is four octal digits and 196 letters.
    let digit = |at, shift| {
        format!(
            "(i32.store8 (i32.const {at})
                (i32.add (i32.const 48) (i32.and (i32.shr_u (local.get $i) (i32.const {shift})) (i32.const 7))))"
        )
    };
    let digits: String = (0..4).map(|at| digit(at, 3 * at)).collect();
    let turn = format!(
        "(memory.fill (i32.const 0) (i32.const 97) (i32.const 200)) (call $random (i32.const 200) (i32.const 8))
        (loop $key {digits} (drop (call $set (i32.const 0) (i32.const 200) (i32.const 200) (i32.const 8)))
            (br_if $key (i32.lt_u (local.tee $i (i32.add (local.get $i) (i32.const 1))) (i32.const 2000)))) {WAIT}"
    );
    let folder = Folder::new();
    let keys = "game = 'paint'\nmatches = 40\nrules.rounds = 1";
    folder.write("keys.wat", bot(&turn, "")).write("tournament.toml", tournament(keys, &["keys.wat", "house:random"]));
    assert_eq!(folder.digest("run --out out"), folder.digest("run --out out"));
    assert!(folder.path("out/results.db").metadata().unwrap().len() > 16 << 20);
    folder.json("replay out 39 --detail");
}

#[test]
fn a_command_that_fails_leaves_its_output_file_as_it_was() {
    let folder = Folder::new();
    folder.write("old.replay", "kept").arena("replay nowhere 0 --out old.replay").failed(2, &["nowhere"]);
    folder.arena("watch nowhere 0 --html new.html").failed(2, &["nowhere"]);
    assert_eq!(std::fs::read(folder.path("old.replay")).unwrap(), b"kept");
    assert!(!folder.path("new.html").exists());
}

#[test]
fn what_a_helper_compiles_is_found_in_the_cache_by_any_command() {
    let folder = Folder::new();
    let entries_after = |arguments| {
        assert!(folder.command(arguments).env("ARENA_CACHE", folder.path("cache")).output().unwrap().status.success());
        folder.path("cache/compiled").read_dir().unwrap().count()
    };
    let compiled = entries_after("check house:random --game duel --time 100ms");
    assert!(compiled > 0);
    assert_eq!(entries_after("play duel house:random house:random"), compiled);
}
