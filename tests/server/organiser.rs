//! The organiser's rulings, and entries that stall.

use crate::bots::{WAIT, bot};
use crate::harness::repository;
use crate::site::{PAIRS, STRANGER, Site, assemble, contest_file, until};
use serde_json::json;

#[test]
fn a_pause_stops_entries_and_matches_until_it_is_lifted() {
    let mut site = Site::start(PAIRS, "");
    let ada = site.sign_up("ada");
    site.rule("pause");
    // No match that was under way outlives this.
    site.restart();
    let before = site.get("/api/matches", STRANGER).json();
    site.upload(&ada, "bot.wasm", &assemble(&bot(WAIT, ""))).refused(503, "paused");
    site.post("/api/people", STRANGER, json!({ "name": "bob" })).refused(503, "paused");
    assert!(site.get("/", STRANGER).text().contains("paused"));
    assert_eq!((site.get("/api/matches", STRANGER).json(), site.workers()), (before, vec![]));
    site.rule("resume");
    site.enter(&ada, "bot", &bot(WAIT, ""));
    site.await_matches("ada/bot", 1);
}

#[test]
fn a_disqualified_bot_or_a_banned_person_is_out_until_let_back() {
    let site = Site::start(PAIRS, "");
    let (ada, waiter) = (site.sign_up("ada"), assemble(&bot(WAIT, "")));
    let id = site.enter(&ada, "bot", &bot(WAIT, ""));
    for (out, back, status, phrase) in [
        (format!("bots/{id}/disqualify"), format!("bots/{id}/reinstate"), 409, "disqualified"),
        ("people/1/ban".into(), "people/1/unban".into(), 403, "banned"),
    ] {
        site.await_matches("ada/bot", 1);
        site.rule(&out);
        until("it has left the ladder", || site.standing("ada/bot").is_null());
        site.upload(&ada, "bot.wasm", &waiter).refused(status, phrase);
        site.post(&format!("/api/bots/{id}/withdraw"), &ada, json!({})).refused(status, phrase);
        site.rule(&back);
    }
    site.await_matches("ada/bot", 1);
    site.post("/api/organiser/people/0/ban", &site.organiser, json!({})).refused(404, "entrant");
}

#[test]
fn a_banned_persons_bot_gives_up_its_place_and_comes_back_only_if_there_is_room() {
    let site = Site::start(PAIRS, "limits.entries = 3");
    let [ada, bob] = ["ada", "bob"].map(|name| site.sign_up(name));
    let banned = site.enter(&ada, "bot", &bot(WAIT, ""));
    site.rule("people/1/ban");
    let ruling = |path: &str| site.post(&format!("/api/organiser/{path}"), &site.organiser, json!({}));
    ruling(&format!("bots/{banned}/reinstate")).refused(409, "is banned");
    let newcomer = site.enter(&bob, "bot", &bot(WAIT, ""));
    ruling("people/1/unban").refused(409, "its 3 entries");
    site.post(&format!("/api/bots/{newcomer}/withdraw"), &bob, json!({})).json();
    site.rule("people/1/unban");
}

#[test]
fn a_ruling_needs_no_body() {
    let site = Site::start(PAIRS, "final = 'manual'");
    let authorization = format!("Bearer {}", site.organiser);
    for ruling in ["close", "final"] {
        site.send("POST", &format!("/api/organiser/{ruling}"), &[("authorization", &authorization)], b"")
            .unwrap()
            .json();
    }
    site.await_final();
}

#[test]
fn a_restart_follows_the_files_bots_and_can_replace_the_organisers_token() {
    let mut site = Site::start(PAIRS, "");
    site.folder.write("contest.toml", contest_file(PAIRS, "").replace("house:random", "house:hunter"));
    let token = site.relaunch("--reset-organiser-token")["organiser_token"].as_str().unwrap().to_string();
    site.get("/api/organiser", &site.organiser).refused(401, "token");
    let bots = site.get("/api/organiser", &token).json()["bots"].take();
    assert_eq!(
        bots.as_array().unwrap().iter().map(|bot| &bot["name"]).collect::<Vec<_>>(),
        ["house/greedy", "house/hunter"]
    );
}

/// It behaves for longer than a trial lasts.
fn sleeper() -> String {
    let count = r#"(local $i i32)
        (drop (call $get (i32.const 0) (i32.const 1) (i32.const 8) (i32.const 4)))
        (i32.store (i32.const 8) (i32.add (i32.load (i32.const 8)) (i32.const 1)))
        (drop (call $set (i32.const 0) (i32.const 1) (i32.const 8) (i32.const 4)))
        (i32.store (local.get $action) (i32.const 4))
        (if (i32.le_u (i32.load (i32.const 8)) (i32.const 36)) (then return))"#;
    let imports = r#"(module
        (import "arena" "storage_get" (func $get (param i32 i32 i32 i32) (result i32)))
        (import "arena" "storage_set" (func $set (param i32 i32 i32 i32) (result i32)))
        (data (i32.const 0) "n")"#;
    let snail = std::fs::read_to_string(repository("tests/bad-bots/stall-chase.wat")).unwrap();
    snail.replace("(module", imports).replace("(local $i i32)", count)
}

#[test]
fn an_entry_that_stalls_is_suspended_and_shown_and_forfeits_a_final_that_it_is_let_into() {
    let keys = "format = 'round-robin'\nmatches = 4\nlanes = 1\nlimits = { turn = '20ms', guard = '300ms' }";
    let site = Site::start(keys, "final = 'manual'");
    let ada = site.sign_up("ada");
    let id = site.enter(&ada, "sleeper", &sleeper());
    until("it is suspended", || site.desk()["suspended"][0]["name"] == "ada/sleeper");
    assert!(site.desk()["suspended"][0]["why"].as_str().unwrap().contains("real time"));
    assert_eq!(site.get(&format!("/api/bots/{id}"), STRANGER).json()["state"], "suspended");
    site.await_matches("house/greedy", site.matches_of("house/greedy") + 3);

    site.rule("close");
    site.rule(&format!("bots/{id}/reinstate"));
    site.rule("final");
    let result = site.await_final();
    assert_eq!(
        (&result["forfeits"][0]["bot"], &result["forfeits"][0]["cause"]),
        (&json!("ada/sleeper"), &json!("stalled"))
    );
    let verified = site.folder.json(&format!("verify out/final/results --commitment {}", site.commitment));
    assert_eq!(verified["forfeits"], result["forfeits"]);
}

#[test]
fn the_organiser_sees_what_the_final_should_cost_and_whose_doing_that_is() {
    let site = Site::start("format = 'round-robin'\nmatches = 200", "");
    let hoard = "(call $random (i32.const 8) (i32.const 8))
        (drop (call $set (i32.const 0) (i32.const 1) (i32.const 8) (i32.const 50000)))";
    site.enter(&site.sign_up("ada"), "hoarder", &bot(&format!("{hoard} {WAIT}"), r#"(data (i32.const 0) "k")"#));
    until("all three entries have been measured", || {
        let forecast = site.desk()["forecast"].take();
        forecast["matches"] == 600 && forecast["unmeasured"] == 0
    });
    let forecast = site.desk()["forecast"].take();
    // It writes 50 kB in each of its 400 matches.
    let heavy = forecast["costliest"].as_array().unwrap().iter().filter(|entry| entry["bytes"].as_f64().unwrap() > 1e6);
    assert_eq!(heavy.map(|entry| &entry["bot"]["name"]).collect::<Vec<_>>(), ["ada/hoarder"]);
    assert!(
        (20e6..21e6).contains(&forecast["bytes"].as_f64().unwrap()) && forecast["seconds"].is_number(),
        "{forecast}"
    );
    let page = site.send("GET", "/organiser", &[("cookie", &site.cookie(&site.organiser))], b"").unwrap().text();
    assert!(page.contains("What the final should cost") && page.contains("MiB of disk"), "{page}");
}
