//! A contest commits only to a final that it can play, and tries uploads under that final's terms.

use crate::bots::{WAIT, bot};
use crate::harness::Folder;
use crate::site::{PAIRS, STRANGER, Site, assemble, contest_file, until};
use serde_json::json;

const SERVE: &str = "serve contest.toml --listen 127.0.0.1:0 --out out";

#[test]
fn a_final_that_could_not_be_played_is_refused_and_leaves_no_contest_behind() {
    let ten = "[[bots]]\npath = 'house:random'\ncopies = 10";
    for (file, phrase) in [
        ("game = 'blackfriday'\nseats = 1".into(), "at least 2"),
        ("game = 'duel'\nseats = 3".into(), "for 2 players"),
        ("game = 'duel'\nformat = 'gauntlet'".into(), "one challenger"),
        (format!("game = 'duel'\n{ten}"), "for 2 players, not 10"),
        (format!("game = 'paint'\nseats = 2\nmatches = 3\n{ten}"), "at least 5 matches"),
        ("game = 'paint'\n[[bots]]\npath = 'gone.wasm'".to_string(), "cannot read"),
    ] {
        let folder = Folder::new();
        folder.write("contest.toml", &file).arena(SERVE).failed(2, &[phrase]);
        assert!(!folder.path("out").exists(), "{file}");
    }
}

#[test]
fn a_promise_that_could_never_be_kept_may_be_corrected() {
    let mut site = Site::start("seats = 2", "");
    let ada = site.sign_up("ada");
    site.kill();
    let as_0_1_0_allowed = "UPDATE facts SET value = json_set(value, '$.terms.seats', 1) WHERE key = 'promise'";
    site.database().execute(as_0_1_0_allowed, []).unwrap();
    site.folder.write("contest.toml", contest_file("seats = 3", ""));
    assert_ne!(site.relaunch("")["commitment"], site.commitment);
    assert_eq!(site.get("/api/me", &ada).json()["name"], "ada");
}

#[test]
fn a_contest_takes_no_more_entries_than_its_final_has_matches_for() {
    let site = Site::start("seats = 2\nmatches = 2", "");
    let ada = site.sign_up("ada");
    for name in ["third", "fourth"] {
        site.enter(&ada, name, &bot(WAIT, ""));
    }
    site.upload(&ada, "fifth.wasm", &assemble(&bot(WAIT, ""))).refused(409, "its 4 entries");
    site.rule("close");
    assert!(site.await_final()["standings"].as_array().unwrap().iter().all(|row| row["matches"] == 1));
}

#[test]
fn an_upload_is_tried_at_the_finals_table_against_the_house_bots_that_fit() {
    let nine = "game = 'paint'\nrules.rounds = 3\n[[bots]]\npath = 'house:random'\ncopies = 8";
    let cramped = "game = 'paint'\nrules.rounds = 3\nseats = 4\nlimits.memory = '1MiB'";
    for (file, opponents) in [(contest_file(PAIRS, "").as_str(), 1), (nine, 8), (cramped, 3)] {
        let folder = Folder::new();
        folder.write("contest.toml", file);
        let site = Site::start_in(folder, |_| ());
        let report = site.upload(&site.sign_up("ada"), "bot.wasm", &assemble(&bot(WAIT, ""))).json()["report"].take();
        assert_eq!(report["matches"][5]["opponents"].as_array().unwrap().len(), opponents, "{file}");
    }
}

#[test]
fn a_contest_keeps_the_defaults_that_it_began_with() {
    let mut site = Site::start("limits.turn = '3ms'", "");
    site.sign_up("ada");
    site.kill();
    site.folder.write("contest.toml", contest_file("", "")).arena(SERVE).failed(2, &["`limits` differs"]);
    // Now it is as if a release in which the default was 3ms had begun it.
    let then = "UPDATE facts SET value = json_set(value, '$.defaults.limits.turn', 30000000) WHERE key = 'promise'";
    site.database().execute(then, []).unwrap();
    site.restart();
    let home = Folder::new();
    home.write("tournament.toml", site.get("/files/tournament.toml", STRANGER).body);
    assert_eq!(home.json(&format!("commit --seed {}", site.secret_seed()))["commitment"], site.commitment);
}

#[test]
fn nothing_that_the_organiser_does_after_the_close_changes_the_schedule() {
    let keys = format!("{PAIRS}\npublic_value = 'the lottery draw'");
    let mut site = Site::start(&keys, "");
    let ada = site.sign_up("ada");
    let [early, late] = ["early", "late"].map(|name| site.enter(&ada, name, &bot(WAIT, "")));
    site.rule(&format!("bots/{early}/disqualify"));
    site.rule("close");
    until("the final is written out", || site.desk()["awaits_start"] == true);
    let entries = site.get("/api/final", STRANGER).json()["entries"].take();

    site.folder.write("contest.toml", contest_file(&keys, "").replace("house:random", "house:hunter"));
    site.restart();
    site.post(&format!("/api/organiser/bots/{early}/reinstate"), &site.organiser, json!({})).refused(409, "fixed");
    site.rule(&format!("bots/{late}/disqualify"));
    site.post("/api/organiser/final", &site.organiser, json!({ "public_value": "7" })).json();
    let result = site.await_final();
    assert_eq!(
        (&result["entries"], &result["played"], &result["disqualified"]),
        (&entries, &json!(12), &json!(["ada/early"]))
    );
    assert_eq!(result["forfeits"], json!([{ "bot": "ada/late", "cause": "disqualified", "absences": 8 }]));
    let elsewhere = "run out/final/tournament.toml --seed-file out/final/seed --public-value 7";
    assert_eq!(site.folder.digest(elsewhere), result["digest"]);
}

#[test]
fn a_deadline_that_passes_while_the_server_is_down_fixes_the_entries_too() {
    let mut site = Site::start(PAIRS, "deadline = 2999-01-01T00:00:00Z");
    site.kill();
    let passed = r#"UPDATE facts SET value = '"2001-01-01T00:00:00Z"' WHERE key = 'deadline'"#;
    site.database().execute(passed, []).unwrap();
    let file = contest_file(PAIRS, "deadline = 2001-01-01T00:00:00Z").replace("house:random", "house:hunter");
    site.folder.write("contest.toml", file);
    site.restart();
    assert_eq!(site.await_final()["entries"][1]["name"], "house/random");
}

#[test]
fn a_deadline_that_passes_while_the_server_is_down_binds_the_terms_even_with_no_entrants() {
    let mut site = Site::start(PAIRS, "deadline = 2999-01-01T00:00:00Z");
    site.kill();
    let passed = r#"UPDATE facts SET value = '"2001-01-01T00:00:00Z"' WHERE key = 'deadline'"#;
    site.database().execute(passed, []).unwrap();
    site.folder.write("contest.toml", contest_file("format = 'swiss'", "deadline = 2001-01-01T00:00:00Z"));
    site.folder.arena(SERVE).failed(2, &["`format` differs"]);
}

#[test]
fn matches_may_be_raised_only_where_0_1_0_took_more_entries_than_they_seat() {
    let mut site = Site::start("seats = 2\nmatches = 2", "");
    site.enter(&site.sign_up("ada"), "third", &bot(WAIT, ""));
    site.kill();
    site.folder.write("contest.toml", contest_file("seats = 2\nmatches = 3", ""));
    site.folder.arena(SERVE).failed(2, &["`matches` differs"]);
    let too_few = "UPDATE facts SET value = json_set(value, '$.terms.matches', 1) WHERE key = 'promise'";
    site.database().execute(too_few, []).unwrap();
    site.relaunch("");
    site.rule("close");
    assert_eq!(site.await_final()["played"], 3);
}

#[test]
fn a_ruling_keeps_the_results_that_were_played_elsewhere() {
    let site = Site::start(PAIRS, "final = 'manual'");
    let third = site.enter(&site.sign_up("ada"), "third", &bot(WAIT, ""));
    site.rule("close");
    until("the final is written out", || site.desk()["awaits_start"] == true);
    site.folder.json("run out/final/tournament.toml --seed-file out/final/seed --out out/final/results");
    site.rule(&format!("bots/{third}/disqualify"));
    site.rule("final");
    let result = site.await_final();
    assert_eq!(result["forfeits"], json!([{ "bot": "ada/third", "cause": "disqualified", "absences": 0 }]));
    assert_eq!(result["entries"][0]["language"], "wasm");
}

#[test]
fn a_final_of_0_1_0_is_played_again_with_the_draw_that_it_had() {
    let mut site = Site::start("format = 'swiss'\nmatches = 2", "");
    site.rule("close");
    site.await_final();
    let fact = "SELECT value ->> 'edition' FROM facts WHERE key = 'revelation'";
    let edition = |site: &Site| site.database().query_row(fact, [], |row| row.get::<_, i64>(0)).unwrap();
    assert_eq!(edition(&site), 1);
    site.kill();
    site.database().execute("DELETE FROM facts WHERE key = 'revelation'", []).unwrap();
    // First with no record of the result, and then with one.
    for _ in 0..2 {
        std::fs::remove_dir_all(site.folder.path("out/final")).unwrap();
        site.restart();
        site.await_final();
        assert_eq!(edition(&site), 0);
    }
}
