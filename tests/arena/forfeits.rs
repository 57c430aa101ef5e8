//! An entry that stalls a match twice, or is disqualified in mid-run, forfeits. The tournament finishes without it.

use crate::bots::{counter, row, storing_tournament, tournament};
use crate::harness::{Folder, repository};
use rusqlite::Connection;
use serde_json::{Value, json};

/// `snail` misses the cache for a few tenths of a second in each match.
pub fn with_a_snail(keys: &str) -> Folder {
    let folder = Folder::new();
    folder
        .write("snail.wat", std::fs::read(repository("tests/bad-bots/stall-chase.wat")).unwrap())
        .write("counter.wat", counter());
    let limits = "rules.rounds = 1\nlimits = { startup = '1ms', turn = '500us', guard = '1ms' }";
    let bots = ["counter.wat", "house:greedy", "house:random", "snail.wat"];
    folder.write("tournament.toml", tournament(&format!("game = 'paint'\nmatches = 2\n{keys}\n{limits}"), &bots));
    folder
}

const ROUND_ROBIN: &str = "format = 'round-robin'";

fn names(standings: &Value) -> Vec<&str> {
    let mut names: Vec<_> =
        standings["standings"].as_array().unwrap().iter().map(|row| row["bot"].as_str().unwrap()).collect();
    names.sort_unstable();
    names
}

#[test]
fn a_run_finishes_without_the_entry_that_stalls_and_everything_shows_its_forfeit() {
    let folder = with_a_snail(ROUND_ROBIN);
    let ran = folder.arena("run --seed 1 --out out --json").succeeded();
    assert!(ran.err.contains("snail forfeited") && ran.err.contains("`limits.guard`"), "{}", ran.err);
    let standings = ran.json();
    let forfeit = &standings["forfeits"][0];
    assert_eq!(
        (&forfeit["bot"], &forfeit["cause"], &forfeit["absences"]),
        (&json!("snail"), &json!("stalled"), &json!(6))
    );
    assert_eq!((&standings["matches"], names(&standings)), (&json!(12), vec!["counter", "greedy", "random"]));
    assert_eq!(row(&standings, "greedy")["matches"], 4, "its matches against the snail do not count");

    folder.json("export out --out public");
    for results in ["out", "public"] {
        let verified = folder.json(&format!("verify {results}"));
        assert_eq!((&verified["digest"], &verified["forfeits"][0]), (&standings["digest"], forfeit));
        for command in ["verify", "standings", "standings --csv"] {
            assert!(
                folder.arena(&format!("{command} {results}")).succeeded().out.contains("stalled match"),
                "{command}"
            );
        }
    }
    folder.arena("report out --logs").succeeded();
    assert!(std::fs::read_to_string(folder.path("out/report/index.html")).unwrap().contains("forfeited 6 matches"));
    assert!(folder.arena("replay out --bot snail").succeeded().out.lines().all(|line| line.contains("forfeited")));
    let again = folder.arena("run --seed 1 --out out --json").succeeded();
    assert!(again.err.contains("played 0 matches") && again.json() == standings);
}

#[test]
fn a_forfeited_match_is_a_replay_like_any_other() {
    let folder = with_a_snail("format = 'gauntlet'\nstorage = 'match'");
    folder.json("run --seed 1 --out out");
    assert_eq!(folder.json("replay out 2 --detail --out match.replay")["bots"], json!(["counter", "snail"]));
    folder.arena("verify match.replay counter.wat snail.wat").succeeded();
    folder.arena("watch match.replay --html match.html").succeeded();
}

#[test]
fn a_longer_guard_lifts_the_forfeit_and_plays_again_only_what_depends_on_it() {
    // The counter stores in its first match against the snail, so with lasting storage its later ones depend on that.
    for (keys, replayed) in [("storage = 'match'", 6), ("", 10)] {
        let folder = with_a_snail(&format!("{ROUND_ROBIN}\n{keys}"));
        let forfeited = folder.digest("run --seed 1 --out out");
        let patiently = "run --seed 1 --set limits.guard=1h --json";
        let lifted = folder.arena(&format!("{patiently} --out out")).succeeded();
        assert!(lifted.err.contains(&format!("played {replayed} matches")), "{}", lifted.err);
        let (lifted, fresh) = (lifted.json(), folder.arena(patiently).succeeded().json());
        assert_eq!((&lifted["digest"], &lifted["forfeits"]), (&fresh["digest"], &json!([])));
        assert_ne!(lifted["digest"], forfeited);
        assert_eq!(folder.json("verify out")["digest"], lifted["digest"]);
    }
}

#[test]
fn in_rounds_an_entry_that_forfeits_loses_its_pairings_and_a_lift_draws_them_again() {
    for format in ["swiss", "knockout"] {
        let folder = with_a_snail(&format!("format = '{format}'"));
        let standings = folder.json("run --seed 1 --out out");
        assert_eq!((names(&standings).len(), &standings["standings"][0]["rank"]), (3, &json!(1)));
        let pairings =
            standings["rounds"].as_array().unwrap().iter().flat_map(|round| round["pairings"].as_array().unwrap());
        for pairing in pairings.filter(|pairing| pairing["bots"].as_array().unwrap().contains(&json!("snail"))) {
            assert!(pairing["winner"].is_string() && pairing["winner"] != "snail", "{pairing}");
        }
        assert_eq!(folder.digest("verify out"), standings["digest"]);
        let patiently = "run --seed 1 --set limits.guard=1h";
        assert_eq!(folder.digest(&format!("{patiently} --out out")), folder.digest(patiently));
    }
}

#[test]
fn shards_keep_their_forfeits_when_they_merge() {
    let folder = with_a_snail(&format!("{ROUND_ROBIN}\nstorage = 'match'"));
    (0..2).for_each(|shard| _ = folder.json(&format!("run --seed 1 --shard {shard}/2 --out {shard}")));
    assert_eq!(folder.digest("merge 0 1 --out merged"), folder.digest("run --seed 1"));
    assert_eq!(folder.json("verify merged")["forfeits"][0]["absences"], 6);
}

fn match_digests(folder: &Folder) -> Vec<Vec<u8>> {
    let database = Connection::open(folder.path("out/results.db")).unwrap();
    let mut query = database.prepare("SELECT digest FROM matches ORDER BY number").unwrap();
    query.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
}

#[test]
fn disqualifying_in_mid_run_throws_nothing_away_and_favours_nobody() {
    for ruling in ["disqualified = true", "forfeits = true"] {
        let folder = storing_tournament("format = 'round-robin'\nstorage = 'match'");
        let file = std::fs::read_to_string(folder.path("tournament.toml")).unwrap();
        folder.json("run --seed 1 --out out --set matches=3");
        let (played, rerun) = (match_digests(&folder), "run --seed 1 --set matches=8");
        let whole = folder.json(rerun);
        let standings = folder.write("tournament.toml", file.clone() + ruling).json(&format!("{rerun} --out out"));
        assert_eq!(match_digests(&folder)[..30], played);
        assert_eq!(standings["forfeits"], json!([{ "bot": "hunter", "cause": "disqualified", "absences": 20 }]));
        assert_eq!(folder.digest("verify out"), standings["digest"]);

        // The others stand just as they do if the hunter never plays at all.
        let never =
            folder.write("tournament.toml", file.clone() + "forfeits = true").json(&format!("{rerun} --out never"));
        assert_eq!((&never["standings"], &never["forfeits"][0]["absences"]), (&standings["standings"], &json!(32)));
        assert_eq!(folder.write("tournament.toml", file).digest(&format!("{rerun} --out out")), whole["digest"]);
    }
}

#[test]
fn a_lift_reaches_the_matches_that_a_longer_run_has_left() {
    let folder = storing_tournament(ROUND_ROBIN);
    let file = std::fs::read_to_string(folder.path("tournament.toml")).unwrap();
    let run = |ruling: &str, matches: u32, out: &str| {
        folder.write("tournament.toml", file.clone() + ruling);
        folder.digest(&format!("run --seed 1 --set matches={matches} --out {out}"))
    };
    for (ruling, matches) in [("", 2), ("forfeits = true", 4), ("", 2)] {
        run(ruling, matches, "out");
    }
    assert_eq!(run("", 4, "out"), run("", 4, "whole"));
}

#[test]
fn the_digest_covers_a_forfeit_and_an_absence_needs_one() {
    let folder = storing_tournament("matches = 4");
    let file = std::fs::read_to_string(folder.path("tournament.toml")).unwrap();
    let digest = folder.digest("run --seed 1 --out out");
    folder.write("tournament.toml", file + "forfeits = true");
    // It has played every match by now, and only loses its rank.
    assert_ne!(folder.digest("run --out out"), digest);
    folder.arena(&format!("verify out --digest {digest}")).failed(1, &["have the digest"]);

    folder.json("run --out out --set matches=5");
    let database = Connection::open(folder.path("out/results.db")).unwrap();
    database.execute("DELETE FROM facts WHERE key = 'forfeits'", []).unwrap();
    folder.arena("verify out").failed(1, &["match 4", "no forfeit"]);
}
