//! The commitment, the deadline and the final.

use crate::bots::{WAIT, bot, counter};
use crate::harness::{Folder, repository};
use crate::site::{PAIRS, STRANGER, Site, assemble, contest_file, multipart, until};
use arena_play::{Replay, Seed};
use serde_json::json;
use std::io::Write;

#[test]
fn after_the_deadline_the_final_is_played_from_clean_storage_and_can_be_verified() {
    let mut site = Site::start("matches = 48", "deadline = 2999-01-01T00:00:00+02:00");
    assert_eq!(site.get("/api/final", STRANGER).json()["deadline"], "2998-12-31T22:00:00Z");
    let ada = site.sign_up("ada");
    let id = site.enter(&ada, "counter", &counter());
    site.await_matches("ada/counter", 3);
    site.kill();
    site.folder.write("contest.toml", contest_file("matches = 48", "deadline = '2001-01-01 00:00Z'"));
    // Moving it into the past is taken for a slip. It is another matter if it passed while the server was down.
    site.folder.arena("serve contest.toml --listen 127.0.0.1:0 --out out").failed(2, &["2001-01-01", "has passed"]);
    let passed = r#"UPDATE facts SET value = '"2001-01-01T00:00:00Z"' WHERE key = 'deadline'"#;
    site.database().execute(passed, []).unwrap();
    site.restart();
    site.upload(&ada, "late.wasm", &assemble(&counter())).refused(409, "closed");
    site.post(&format!("/api/bots/{id}/withdraw"), &ada, json!({})).refused(409, "closed");
    site.post("/api/people", STRANGER, json!({ "name": "bob" })).refused(409, "closed");

    let result = site.await_final();
    let (seed, digest) = (result["seed"].as_str().unwrap(), result["digest"].as_str().unwrap());
    site.folder.json(&format!("verify out/final/results --commitment {} --digest {digest}", site.commitment));
    let home = Folder::new();
    home.write("tournament.toml", site.get("/files/tournament.toml", STRANGER).body);
    let committed = home.json(&format!("commit --seed {seed}"));
    assert_eq!((&committed["commitment"], &committed["terms"]["lanes"]), (&json!(site.commitment), &json!(16)));
    // Each of the sixteen lanes is three matches, counted from one.
    for (number, count) in [(0, "1\n"), (2, "3\n"), (45, "1\n")] {
        let seats = site.get(&format!("/api/final/matches/{number}"), &ada).json()["seats"].take();
        assert_eq!(seats.as_array().unwrap().iter().find(|seat| seat["bot"] == "ada/counter").unwrap()["log"], count);
    }
    let on_the_ladder = Replay::read(&*site.get("/api/matches/1/replay", STRANGER).body).unwrap().seed;
    assert!((0..48).all(|number| Seed::from_text(seed).for_match(number) != on_the_ladder));

    site.kill();
    site.folder.write("contest.toml", contest_file("matches = 48", "deadline = 2998-01-01T00:00:00Z"));
    site.folder.arena("serve contest.toml --listen 127.0.0.1:0 --out out").failed(2, &["does not open them again"]);
    site.folder.write("contest.toml", contest_file("matches = 48", ""));
    site.restart();
    assert_eq!((site.await_final()["digest"].as_str(), &site.desk()["phase"]), (Some(digest), &json!("finished")));
    site.post(&format!("/api/organiser/bots/{id}/disqualify"), &site.organiser, json!({})).refused(409, "over");
}

#[test]
fn a_final_waits_for_its_public_value_and_may_be_played_elsewhere() {
    let site = Site::start("format = 'round-robin'\nmatches = 8\npublic_value = 'the lottery draw'", "");
    let ada = site.sign_up("ada");
    let [_, cheat] = ["counter", "cheat"].map(|name| site.enter(&ada, name, &counter()));
    site.rule(&format!("bots/{cheat}/disqualify"));
    let start = |value| site.post("/api/organiser/final", &site.organiser, json!({ "public_value": value }));
    start("7 11").refused(409, "still open");
    site.rule("close");
    until("the final is written out", || site.desk()["awaits_start"] == true);
    start("").refused(400, "the lottery draw");
    let entries = site.get("/api/final", STRANGER).json()["entries"].take();
    let published = json!({ "name": "ada/counter", "digest": arena_play::Digest::of(&crate::site::assemble(&counter())), "language": "wasm" });
    assert!(entries.as_array().unwrap().len() == 3 && entries.as_array().unwrap().contains(&published), "{entries}");

    let run = "run out/final/tournament.toml --seed-file out/final/seed --public-value 7-11";
    for shard in 0..2 {
        site.folder.json(&format!("{run} --shard {shard}/2 --out shard-{shard}"));
    }
    let digest = site.folder.digest("merge shard-0 shard-1 --out out/final/results");
    assert!(site.get("/api/final", STRANGER).json()["seed"].is_null());
    start("7-12").refused(409, "`7-11`, not `7-12`");
    start("7-11").json();
    let result = site.await_final();
    assert_eq!((&result["digest"], &result["disqualified"]), (&json!(digest), &json!(["ada/cheat"])));
    let verified = site.folder.json(&format!("verify out/final/results --commitment {}", site.commitment));
    assert_eq!((&verified["public_value"], &result["public_value"]), (&json!("7-11"), &json!("7-11")));
}

#[test]
fn a_final_that_is_killed_goes_on_where_it_was() {
    let mut site = Site::start("matches = 3000", "");
    site.enter(&site.sign_up("ada"), "counter", &counter());
    site.rule("close");
    until("the final has begun", || site.get("/api/final", STRANGER).json()["played"] != 0);
    site.restart();
    let unbroken = site.folder.digest("run out/final/tournament.toml --seed-file out/final/seed");
    assert_eq!(site.await_final()["digest"], unbroken);
}

#[test]
fn disqualifying_in_mid_final_throws_no_finished_match_away() {
    let site = Site::start("matches = 100000", "");
    let id = site.enter(&site.sign_up("ada"), "counter", &counter());
    site.rule("close");
    until("the final has begun", || site.get("/api/final", STRANGER).json()["played"] != 0);
    let played = site.get("/api/final", STRANGER).json()["played"].as_u64().unwrap();
    site.rule(&format!("bots/{id}/disqualify"));
    let result = site.await_final();
    let absences = result["forfeits"][0]["absences"].as_u64().unwrap();
    assert!((1..=100_000 - played).contains(&absences) && result["standings"].as_array().unwrap().len() == 2);
    assert!(site.get("/final", STRANGER).text().contains("was disqualified after the entries were fixed"));
    assert_eq!(
        site.folder.digest(&format!("verify out/final/results --sample 500 --commitment {}", site.commitment)),
        result["digest"]
    );
}

#[test]
fn a_final_with_too_few_entries_tells_the_organiser_and_keeps_its_seed_until_there_are_enough() {
    let mut site = Site::start("seats = 3", "");
    site.rule("close");
    until("the final has failed", || site.desk()["final"]["state"] == "failed");
    assert!(site.desk()["final"]["why"].as_str().unwrap().contains("needs 3 players"));
    assert!(site.get("/api/final", STRANGER).json()["seed"].is_null());
    site.folder.write("contest.toml", contest_file("seats = 3", "").replace("random'", "random', copies = 2"));
    site.restart();
    assert_eq!(site.await_final()["played"], 100);
}

#[test]
fn an_upload_that_is_still_arriving_at_the_close_is_too_late() {
    let site = Site::start(PAIRS, "");
    let form = multipart("late.wasm", &assemble(&bot(WAIT, "")));
    let mut stream = site.begin_upload(&site.sign_up("ada"), form.len());
    site.rule("close");
    stream.write_all(&form).unwrap();
    assert!(std::io::read_to_string(stream).unwrap().contains("entries have closed"));
    assert_eq!(site.await_final()["standings"].as_array().unwrap().len(), 2);
}

#[test]
fn the_terms_may_change_only_until_someone_signs_up() {
    let mut site = Site::start(PAIRS, "");
    site.kill();
    site.folder.write("contest.toml", contest_file("matches = 9", ""));
    let earlier = site.commitment.clone();
    site.commitment = site.relaunch("")["commitment"].as_str().unwrap().into();
    assert_ne!(site.commitment, earlier);
    site.sign_up("ada");
    site.kill();
    site.folder.write("contest.toml", contest_file("matches = 10", ""));
    site.folder
        .arena("serve contest.toml --listen 127.0.0.1:0 --out out")
        .failed(2, &["commitment", "`matches` differs"]);
}

#[test]
fn new_terms_start_the_ladder_afresh_and_a_finished_rehearsal_keeps_its_own() {
    let mut site = Site::start(PAIRS, "");
    site.await_matches("house/greedy", 2);
    site.rule("pause");
    site.folder.write("contest.toml", contest_file("matches = 9", ""));
    site.relaunch("");
    assert_eq!(site.get("/api/matches", STRANGER).json()["matches"], json!([]));

    site.rule("resume");
    site.rule("close");
    site.await_final();
    site.kill();
    site.folder.write("contest.toml", contest_file("matches = 10", ""));
    site.folder.arena("serve contest.toml --listen 127.0.0.1:0 --out out").failed(2, &["entries have closed"]);
}

#[test]
fn a_mistake_in_the_contest_table_is_refused_with_its_line() {
    let cases = [
        ("dedline = 1", "did you mean `deadline`"),
        ("deadline = 2030-06-01T18:00:00", "offset from UTC"),
        ("url = 'example.org/cup'", "no path"),
        ("limits.upload = 'big'", "16MiB"),
        ("limits.requests_per_minute = 0", "from 1"),
        ("limits.entries = 99999", "to 2000"),
        ("invitations = ['x', ' ']", "let anyone in"),
    ];
    for (key, phrase) in cases {
        let folder = Folder::new();
        folder.write("contest.toml", format!("game = 'duel'\n[contest]\n{key}"));
        folder.arena("serve contest.toml --listen 127.0.0.1:0").failed(2, &["contest.toml, line 3", phrase]);
    }
}

#[test]
fn the_example_contest_starts_and_its_file_needs_no_other() {
    let example = std::fs::read_to_string(repository("tournaments/contest.toml")).unwrap();
    let with_a_map = "game = 'blackfriday'\nrules.map = 'shop.map'";
    for file in [&example, with_a_map] {
        let folder = Folder::new();
        folder.write("shop.map", std::fs::read(repository("host/games/maps/kiosk.map")).unwrap());
        folder.write("contest.toml", file);
        let site = Site::start_in(folder, |_| ());
        let home = Folder::new();
        home.write("tournament.toml", site.get("/files/tournament.toml", STRANGER).body);
        assert_eq!(home.json(&format!("commit --seed {}", site.secret_seed()))["commitment"], site.commitment);
        assert!(site.get("/contest", STRANGER).text().contains("starter-rust.tar"));
    }
}
