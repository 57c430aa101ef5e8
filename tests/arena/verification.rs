//! Replays, exports, commitments, and catching changes to any of them.

use crate::bots::storing_tournament;
use crate::harness::Folder;
use arena_play::{Replay, SeatResult};
use rusqlite::Connection;

/// A finished folder, `out`, and its database.
fn finished() -> (Folder, Connection) {
    let folder = storing_tournament("matches = 12\nlanes = 2");
    let digest = folder.digest("run --seed 1 --out out");
    assert_eq!(folder.digest("verify out"), digest);
    let database = Connection::open(folder.path("out/results.db")).unwrap();
    (folder, database)
}

fn edit(database: &Connection, column: &str, number: u32, edit: impl FnOnce(&mut Vec<u8>)) {
    let mut bytes: Vec<u8> = database
        .query_row(&format!("SELECT {column} FROM matches WHERE number = ?"), [number], |row| row.get(0))
        .unwrap();
    edit(&mut bytes);
    database.execute(&format!("UPDATE matches SET {column} = ? WHERE number = ?"), (bytes, number)).unwrap();
}

/// Turns one of round 3's moves into another. Five players take a byte each, after the byte for the encoding.
fn change_a_move(actions: &mut [u8]) {
    actions[12] = if actions[12] == 8 { 10 } else { 8 };
}

#[test]
fn a_changed_action_is_located_even_by_a_sample() {
    let (folder, database) = finished();
    edit(&database, "actions", 7, |actions| change_a_move(actions));
    edit(&database, "actions", 9, |actions| change_a_move(actions));
    for options in ["", "--sample 1"] {
        folder.arena(&format!("verify out {options}")).failed(1, &["match 7: turn 3: seat", "its bot plays"]);
    }
}

#[test]
fn a_changed_result_is_located() {
    for (change, what) in [(0, "score"), (1, "fuel"), (2, "faults"), (3, "entries")] {
        let (folder, database) = finished();
        edit(&database, "seats", 4, |bytes| {
            let mut seats: Vec<(usize, SeatResult)> = postcard::from_bytes(bytes).unwrap();
            match change {
                0 => seats[2].1.placing.score += 1,
                1 => seats[2].1.fuel.0 += 1,
                2 => seats[2].1.faults[0] += 1,
                _ => (seats[0].0, seats[1].0) = (seats[1].0, seats[0].0),
            }
            *bytes = postcard::to_stdvec(&seats).unwrap();
        });
        folder.arena("verify out").failed(1, &["match 4", what]);
    }
}

#[test]
fn changed_storage_and_missing_matches_are_located() {
    for (sql, phrase) in [
        (
            "UPDATE writes SET value = x'63000000' WHERE number = 11 AND key = 'count'",
            "match 11: the storage recorded for `counter`",
        ),
        ("DELETE FROM writes WHERE number = 3 AND key = 'count'", "match 3: the storage recorded for `counter`"),
        ("INSERT INTO writes VALUES (2, 0, 4, 'gift', x'00')", "match 2: the storage recorded for `random`"),
        ("UPDATE facts SET value = replace(value, 'hunter', 'zebra') WHERE key = 'tournament'", "not in the order"),
        ("DELETE FROM matches WHERE number = 6", "match 6 is not in"),
        ("UPDATE matches SET actions = x'01ff' WHERE number = 5", "match 5: its actions are damaged"),
        ("UPDATE facts SET value = replace(value, '\"1\"', '\"2\"') WHERE key = 'seeding'", "match 0"),
    ] {
        let (folder, database) = finished();
        assert_eq!(database.execute(sql, []).unwrap(), 1);
        folder.arena("verify out").failed(1, &[phrase]);
    }
}

#[test]
fn a_changed_module_is_located() {
    let (folder, database) = finished();
    let hash: String = database
        .query_row("SELECT value ->> '$.entries[0].module' FROM facts WHERE key = 'tournament'", [], |row| row.get(0))
        .unwrap();
    folder.write(&format!("out/modules/{hash}"), "\0asm");
    folder.arena("verify out").failed(1, &[&hash, "the code of counter, has been changed"]);
    assert_eq!(folder.digest("run --out out"), folder.digest("verify out"), "running again mends it");
}

#[test]
fn a_folder_cannot_make_its_reader_run_a_query_of_its_own() {
    let (folder, database) = finished();
    let endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i AS key, i AS value FROM n";
    database.execute_batch(&format!("DROP TABLE facts; CREATE VIEW facts AS {endless}")).unwrap();
    folder.arena("standings out").failed(1, &["results.db: no such table"]);
}

#[test]
fn the_seed_and_the_bots_are_private_even_in_a_folder_that_is_not() {
    let folder = storing_tournament("matches = 1");
    folder.write("out/notes", "").json("run --out out");
    for name in ["out/results.db", "out/modules"] {
        assert_eq!(std::os::unix::fs::MetadataExt::mode(&folder.path(name).metadata().unwrap()) & 0o077, 0, "{name}");
    }
}

#[test]
fn a_renamed_entry_changes_the_digest() {
    let (folder, database) = finished();
    let digest = folder.digest("standings out");
    database.execute("UPDATE facts SET value = replace(value, 'hunter', 'hunted')", []).unwrap();
    folder.arena(&format!("verify out --digest {digest}")).failed(1, &["have the digest"]);
}

#[test]
fn an_export_has_no_bots_or_storage_and_is_still_checked_against_the_rules() {
    let (folder, _) = finished();
    let digest = folder.digest("export out --out public");
    let verified = folder.json(&format!("verify public --digest {digest}"));
    assert_eq!((&verified["with_bots"], &verified["sampled"]), (&false.into(), &12.into()));
    for file in folder.path("public").read_dir().unwrap() {
        let bytes = std::fs::read(file.unwrap().path()).expect("no folder of modules");
        assert!(
            !bytes
                .windows(6)
                .any(|window| window.starts_with(b"\0asm") || (window.starts_with(b"count") && window[5] != b'e'))
        );
    }
    folder.arena("storage public").failed(2, &["an export"]);
    folder.arena("run --seed 1 --out public").failed(2, &["an export"]);
    edit(&Connection::open(folder.path("public/results.db")).unwrap(), "actions", 7, |actions| change_a_move(actions));
    folder.arena("verify public").failed(1, &["match 7"]);
}

#[test]
fn an_unfinished_tournament_is_not_exported_as_that_would_reveal_its_seed() {
    let folder = storing_tournament("matches = 12\nlanes = 2");
    folder.json("run --seed 1 --shard 0/2 --out half");
    folder.arena("export half --out public").failed(2, &["not finished", "reveals the seed"]);
}

fn edit_replay(folder: &Folder, edit: impl FnOnce(&mut Replay)) {
    let mut replay = Replay::read(&*std::fs::read(folder.path("match.replay")).unwrap()).unwrap();
    edit(&mut replay);
    folder.write("edited.replay", replay.to_bytes());
}

#[test]
fn a_replay_is_checked_by_the_rules_alone_or_with_its_bots() {
    let folder = Folder::new();
    let bots = "house:random house:hunter house:plain house:greedy house:search";
    let digest = folder.digest(&format!(
        "play paint {bots} --seed a-secret-seed --set rules.rounds=40 --set limits.turn=2ms --replay match.replay"
    ));
    assert_eq!(folder.digest("verify match.replay"), digest);
    assert_eq!(folder.digest(&format!("verify match.replay {bots}")), digest);
    folder
        .arena(&format!("verify match.replay {}", bots.replace("hunter", "random")))
        .failed(1, &["turn", "not the code that played in seat 1"]);

    edit_replay(&folder, |replay| {
        assert!(!format!("{replay:?}").contains("a-secret-seed"));
        change_a_move(&mut replay.record.replies);
    });
    folder.arena("verify edited.replay").failed(1, &[]);
    folder.arena(&format!("verify edited.replay {bots}")).failed(1, &["turn 3"]);

    let bytes = std::fs::read(folder.path("match.replay")).unwrap();
    folder.write("cut.replay", &bytes[..bytes.len() / 2]).arena("verify cut.replay").failed(1, &["damaged"]);
    edit_replay(&folder, |replay| replay.names = vec![String::new(); 1_000_000]);
    folder.arena("verify edited.replay").failed(1, &["damaged"]);
    folder.write("text.replay", "hello").arena("verify text.replay").failed(2, &["not a replay"]);
}

#[test]
fn another_cost_table_is_named_and_not_called_foul_play() {
    let folder = Folder::new();
    folder.json("play duel house:risk house:combo --replay match.replay");
    edit_replay(&folder, |replay| {
        let table = arena_play::Game::built_in("duel").unwrap().smallest_table().unwrap();
        replay.cost_version = 99;
        replay.record.seats[0].fuel.0 += 1;
        replay.digest = replay.record.digest_under(99, &table, &replay.seed, &replay.fingerprints);
    });
    folder.arena("verify edited.replay").succeeded();
    folder.arena("verify edited.replay house:risk house:combo").failed(2, &["the rules hold", "cost table 99"]);
}

#[test]
fn any_match_of_a_tournament_becomes_a_replay_with_its_logs_on_request() {
    let (folder, _) = finished();
    let log_of_counter = |options: &str| {
        let written = folder.digest(&format!("replay out 11 --out match.replay {options}"));
        assert_eq!(folder.digest("verify match.replay"), written);
        let replay = Replay::read(&*std::fs::read(folder.path("match.replay")).unwrap()).unwrap();
        replay
            .detail
            .get(replay.names.iter().position(|name| name == "counter").unwrap())
            .map(|detail| detail.log.clone())
    };
    // Match 11 is the seventh in its lane.
    assert_eq!([log_of_counter(""), log_of_counter("--detail")], [None, Some(b"7\n".to_vec())]);
    assert_eq!(folder.arena("replay out").succeeded().out.lines().count(), 12);
    folder.arena("replay out 12").failed(2, &["0 to 11"]);
}

#[test]
fn a_commitment_binds_the_seed_and_the_terms_but_not_the_entries() {
    let keys = "matches = 6\npublic_value = 'the first draw in March'";
    let folder = storing_tournament(keys);
    folder.write("announced.toml", format!("game = 'paint'\n{keys}\nrules.rounds = 40"));
    folder.arena("seed --out seed").succeeded();
    let commitment = folder.arena("commit announced.toml --seed-file seed").succeeded().out;

    folder.arena("run --seed-file seed --out out").failed(2, &["the first draw in March", "--public-value"]);
    let digest = folder.digest("run --seed-file seed --public-value 4-8-15 --out out");
    assert_ne!(folder.digest("run --seed-file seed --public-value 4-8-16"), digest);
    assert!(folder.arena(&format!("verify out --commitment {commitment}")).succeeded().out.contains("4-8-15"));

    let others = [
        "",
        "--seed-file seed --set matches=7",
        "--seed-file seed --set lanes=2",
        "--seed-file seed --set limits.turn=2ms",
    ];
    for (out, options) in others.iter().enumerate() {
        folder.json(&format!("run --public-value 4-8-15 --out {out} {options}"));
        folder
            .arena(&format!("verify {out} --commitment {commitment}"))
            .failed(1, &["not the ones that were committed to"]);
    }
    for guessable in ["42", &"0".repeat(64)] {
        folder.arena(&format!("commit announced.toml --seed {guessable}")).failed(2, &["generated seed"]);
    }
}
