//! One digest, however a tournament is run.

use crate::bots::{WAIT, bot, logged_numbers, storing_tournament, tournament};
use crate::harness::{Folder, Ran, repository};
use arena_game_api::Random;
use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Stdio};
use std::time::Duration;

const FORMATS: [&str; 5] = [
    "matches = 40\nlanes = 4",
    "matches = 60\nseats = 3\nlanes = 4",
    "format = 'round-robin'\nmatches = 8\nlanes = 4",
    "format = 'swiss'\nmatches = 8\nlanes = 4",
    "format = 'knockout'\nmatches = 4\nstorage = 'match'",
];

#[test]
fn the_digest_depends_on_the_seed_and_not_on_the_jobs_or_the_cache() {
    for keys in FORMATS.into_iter().chain(["matches = 40"]) {
        let folder = storing_tournament(keys);
        let digests = [1, 2, 7].map(|jobs| folder.digest(&format!("run --seed 1 --jobs {jobs} --out {jobs}")));
        assert_eq!([&digests[1], &digests[2]], [&digests[0]; 2], "{keys}");
        assert_ne!(folder.digest("run --seed 2"), digests[0]);
    }
    let folder = storing_tournament("matches = 10");
    let cold = Ran::of(folder.command("run --seed 1 --out cold --json").env("ARENA_CACHE", folder.path("cache")));
    assert_eq!(cold.succeeded().json()["digest"], folder.digest("run --seed 1"));
}

#[test]
fn the_order_of_the_file_decides_nothing() {
    let folder = Folder::new();
    let digest = |bots| {
        folder
            .write("tournament.toml", tournament("game = 'duel'\nformat = 'swiss'\nmatches = 3", bots))
            .digest("run --seed 1")
    };
    assert_eq!(
        digest(&["house:risk", "house:combo", "house:always"]),
        digest(&["house:always", "house:risk", "house:combo"])
    );
}

/// Waits until the run says that it has begun to play.
fn wait_for_start(child: &mut Child) {
    let mut line = String::new();
    BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut line).unwrap();
    assert!(line.contains("entries"), "{line}");
}

#[test]
fn fifty_kills_change_nothing() {
    let folder = storing_tournament("seats = 3\nlanes = 3");
    let mut random = Random::new([1; 32]);
    // There are always more matches than any machine could finish, so each kill lands in mid-run.
    for kill in 0..50 {
        let mut child =
            folder.start(&format!("run --seed 1 --out killed --jobs {} --set matches=100000000", 1 + kill % 3));
        if kill % 5 > 0 {
            wait_for_start(&mut child);
        }
        std::thread::sleep(Duration::from_micros(random.below(if kill % 5 > 0 { 150_000 } else { 20_000 }).into()));
        child.kill().unwrap();
        assert_eq!(child.wait().unwrap().code(), None);
    }
    let saved = folder.json("standings killed")["matches"].as_u64().unwrap();
    assert!(saved > 0);
    let run = |out| folder.json(&format!("run --seed 1 --out {out} --set matches={}", saved + 200));
    let (resumed, unbroken) = (run("killed"), run("unbroken"));
    assert!(resumed["digest"].is_string());
    assert_eq!((&resumed["digest"], &resumed["standings"]), (&unbroken["digest"], &unbroken["standings"]));
}

#[test]
fn ctrl_c_stops_cleanly_and_a_second_run_cannot_share_the_folder() {
    let folder = storing_tournament("matches = 100000000");
    let mut child = folder.start("run --out out");
    wait_for_start(&mut child);
    folder.arena("run --out out").failed(2, &["another arena is writing"]);
    assert!(folder.json("standings out")["digest"].is_null());
    Ran::of(folder.program("bash").args(["-c", &format!("kill -INT {}", child.id())])).succeeded();
    let mut said = String::new();
    child.stderr.take().unwrap().read_to_string(&mut said).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(1));
    assert!(said.contains("run the same command again to resume"), "{said}");
}

#[test]
fn a_run_under_nohup_goes_on_after_a_hang_up() {
    let folder = storing_tournament("matches = 3000");
    let mut nohup = folder.program("nohup");
    let mut child = nohup
        .args([crate::harness::ARENA, "run"])
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    wait_for_start(&mut child);
    Ran::of(folder.program("bash").args(["-c", &format!("kill -HUP {}", child.id())])).succeeded();
    let said = std::io::read_to_string(child.stderr.take().unwrap()).unwrap();
    assert!(child.wait().unwrap().success() && said.contains("played 3,000 matches"), "{said}");
}

#[test]
fn a_full_disk_is_an_error_that_loses_nothing() {
    let folder = storing_tournament("matches = 3000\nlanes = 2");
    let whole = folder.digest("run --seed 1 --out roomy");
    folder
        .limited("trap '' XFSZ; ulimit -f 200", "run --seed 1 --out cramped")
        .failed(1, &["results.db", "run again to resume"]);
    assert_eq!(folder.digest("run --seed 1 --out cramped"), whole);
}

#[test]
fn raising_matches_extends_a_run_and_lowering_it_loses_nothing() {
    let folder = storing_tournament("format = 'round-robin'\nmatches = 3\nlanes = 2");
    let short = folder.digest("run --seed 1");
    let extended = folder.arena("run --seed 1 --set matches=5 --json").succeeded();
    assert!(extended.err.contains("played 20 matches"), "{}", extended.err);
    assert_eq!(extended.json()["digest"], folder.digest("run --seed 1 --set matches=5 --out fresh"));
    assert_eq!(folder.digest("run --seed 1"), short);
    assert!(folder.arena("run --seed 1 --set matches=5").err.contains("played 0 matches"));
}

#[test]
fn a_changed_tournament_never_mixes_with_earlier_results() {
    let folder = storing_tournament("matches = 5");
    let (first, by_default) = (folder.digest("run --out out"), folder.json("run"));
    folder.arena("run --out out --set rules.rounds=41").failed(2, &["another tournament", "`rules` differs", "--out"]);
    folder.arena("run --out out --seed 1").failed(2, &["the seed differs"]);
    assert_eq!(folder.json("run --set limits.guard=1h"), by_default);
    folder.write("counter.wat", bot(WAIT, ""));
    folder.arena("run --out out").failed(2, &["the entry `counter` differs"]);
    assert_ne!(folder.json("run")["folder"], by_default["folder"]);
    assert_eq!(folder.digest("standings out"), first);
}

#[test]
fn shards_merge_to_the_digest_of_one_run() {
    for keys in FORMATS {
        let folder = storing_tournament(keys);
        let mut from = "--seed 1";
        let merged = loop {
            (0..3).for_each(|shard| _ = folder.json(&format!("run --shard {shard}/3 --out {shard} {from}")));
            match folder.json("merge 0 1 2 --out merged")["digest"].as_str() {
                Some(digest) => break digest.to_string(),
                None => from = "--from merged",
            }
        };
        assert_eq!(merged, folder.digest("run --seed 1"), "{keys}");
        assert_eq!(folder.digest("verify merged"), merged);
    }
}

#[test]
fn merge_refuses_gaps_foreign_shards_and_disagreeing_duplicates() {
    let folder = storing_tournament("matches = 20\nlanes = 2");
    for run in ["0/2 --out a --seed 1", "1/2 --out b --seed 1", "1/2 --out twin --seed 1", "1/2 --out foreign --seed 2"]
    {
        folder.json(&format!("run --shard {run}"));
    }
    folder.arena("merge a --out merged").failed(1, &["gap", "match 5"]);
    folder.arena("merge a foreign --out merged").failed(2, &["foreign", "the seed differs"]);
    let agreed = folder.digest("merge a b twin --out agreed");
    folder.json("run --shard 0/2 --out longer --seed 1 --set matches=40");
    folder.arena("merge longer --out agreed").failed(1, &["gap"]);
    assert_eq!(folder.digest("standings agreed"), agreed);
    let database = rusqlite::Connection::open(folder.path("twin/results.db")).unwrap();
    database.execute("UPDATE matches SET digest = zeroblob(32) WHERE number = 7", []).unwrap();
    folder.arena("merge a b twin --out merged").failed(1, &["match 7 differs"]);
    assert!(!folder.path("merged").exists());

    folder.arena("run --shard 0/3 --seed 1").failed(2, &["cannot be split", "`lanes = 3`"]);
    folder.arena("run --shard 0/2").failed(2, &["share one seed"]);
}

const ENGINES: [&str; 8] = ["", "optimise", "no-optimise", "all-nans", "no-cow", "no-pool", "baseline", "pulley"];

fn on_every_engine(folder: &Folder, arguments: &str) -> serde_json::Value {
    let mut results = ENGINES
        .map(|engine| Ran::of(folder.command(arguments).arg("--json").env("ARENA_ENGINE", engine)).succeeded().json());
    for (result, engine) in results.iter().zip(ENGINES) {
        assert_eq!(result, &results[0], "{engine}: {arguments}");
    }
    results[0].take()
}

#[test]
fn every_engine_plays_the_same_matches() {
    let folder = Folder::new();
    let plugin = repository("example-games/builtin/duel.wasm");
    for game in [
        "paint house:search house:hunter house:plain house:learner --set rules.rounds=300",
        "spiders house:farmer house:attacker",
        "blackfriday house:shopper house:random",
        &format!("{} house:optimal house:risk", plugin.display()),
    ] {
        on_every_engine(&folder, &format!("play {game} --seed 1"));
    }
}

#[test]
fn every_engine_has_the_same_depth_nans_and_price_for_data() {
    let more = format!(
        "(data (i32.const 8192) \"{}\") (global $depth (mut i64) (i64.const 0))
        (func $deeper (global.set $depth (i64.add (global.get $depth) (i64.const 1)))
            (if (i64.gt_u (global.get $depth) (i64.const 131000)) (then (call $print (global.get $depth)))) (call $deeper))",
        "x".repeat(50_000)
    );
    let turn = "(call $print (i64.reinterpret_f64 (f64.div (f64.load (i32.const 0)) (f64.load (i32.const 0)))))
        (call $print (i64x2.extract_lane 0 (f64x2.sqrt (f64x2.splat (f64.sub (f64.load (i32.const 0)) (f64.const 1))))))
        (call $deeper)";
    let folder = Folder::new();
    let played = on_every_engine(
        folder.write("bot.wat", bot(turn, &more)),
        "play paint bot.wat house:random --seed 1 --set rules.rounds=1",
    );
    let logged = logged_numbers(&played["seats"][0]);
    assert_eq!(logged[..2], [0x7ff8 << 48; 2]);
    assert!(logged.len() > 2 && played["seats"][0]["faults"][0]["kind"] == "stack_overflow");
}
