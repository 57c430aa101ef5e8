//! Signing up, uploading, versions and storage, and `arena submit`.

use crate::bots::{WAIT, bot, counter};
use crate::harness::{Folder, Ran, repository};
use crate::site::{PAIRS, STRANGER, Site, assemble, contest_file, house_bot, until};
use serde_json::json;
use std::io::{Read, Write};
use std::net::TcpListener;

#[test]
fn an_upload_is_answered_with_the_report_of_arena_check_and_is_ranked() {
    let site = Site::start(PAIRS, "");
    let ada = site.sign_up("ada");
    site.folder.write("seeker.wasm", house_bot("hunter"));
    let entered = site.submit(&ada, "seeker.wasm --json").succeeded().json();
    site.folder.write("tournament.toml", site.get("/files/tournament.toml", STRANGER).body);
    assert_eq!(entered["report"], site.folder.json("check seeker.wasm --game tournament.toml"));
    let checked = site.folder.arena("check seeker.wasm --game tournament.toml").succeeded().out;
    let submitted = site.submit(&ada, "seeker.wasm").succeeded().out;
    assert!(submitted.starts_with(&checked) && submitted.contains("entered ada/seeker as version 2"), "{submitted}");

    until("the new version is ranked", || {
        site.standing("ada/seeker")["version"] == 2 && site.matches_of("ada/seeker") >= 20
    });
    assert!(site.standing("ada/seeker")["rating"]["value"].is_number());
    let number = &site.get("/api/matches", STRANGER).json()["matches"][0]["number"];
    site.folder.write("match.replay", site.get(&format!("/api/matches/{number}/replay"), STRANGER).body);
    assert_eq!(
        site.folder.digest("verify match.replay"),
        site.get(&format!("/api/matches/{number}"), STRANGER).json()["digest"]
    );
}

#[test]
fn a_person_has_three_bots_each_with_versions() {
    let site = Site::start(PAIRS, "");
    let (ada, waiter) = (site.sign_up("ada"), bot(WAIT, ""));
    let [first, second, _] = ["a", "b", "c"].map(|name| site.enter(&ada, name, &waiter));
    site.upload(&ada, "d.wasm", &assemble(&waiter)).refused(409, "your 3 bots");
    assert_eq!(site.enter(&ada, "A", &counter()), first);

    let played = site.post(&format!("/api/bots/{first}/versions/1/play"), &ada, json!({})).json();
    assert_eq!((&played["name"], &played["version"]), (&json!("ada/a"), &json!(1)));
    assert_eq!(site.get(&format!("/api/bots/{first}/versions/2/code"), &ada).body, assemble(&counter()));
    site.post(&format!("/api/bots/{first}/versions/3/play"), &ada, json!({})).refused(404, "version 3");

    site.post(&format!("/api/bots/{second}/withdraw"), &ada, json!({})).json();
    site.post(&format!("/api/bots/{second}/versions/1/play"), &ada, json!({})).refused(409, "withdrawn");
    site.enter(&ada, "d", &waiter);
    until("the ladder follows", || site.standing("ada/b").is_null() && site.matches_of("ada/d") > 0);
}

#[test]
fn storage_goes_with_a_bot_from_version_to_version_and_never_with_its_name() {
    let site = Site::start(PAIRS, "");
    let (ada, bob) = (site.sign_up("ada"), site.sign_up("bob"));
    let has_storage = |token, id| site.get(&format!("/api/bots/{id}/storage?key=count"), token).status == 200;
    let first = site.enter(&ada, "bot", &counter());
    site.await_matches("ada/bot", 2);
    site.enter(&ada, "bot", &bot(WAIT, ""));
    assert!(has_storage(&ada, first));

    site.post(&format!("/api/bots/{first}/withdraw"), &ada, json!({})).json();
    // It crashes if it finds the key.
    let finds = "(i32.ge_s (call $get (i32.const 0) (i32.const 5) (i32.const 8) (i32.const 4)) (i32.const 0))";
    let snoop = bot(&format!("(if {finds} (then unreachable)) {WAIT}"), r#"(data (i32.const 0) "count")"#);
    for (token, name) in [(&bob, "bob/bot"), (&ada, "ada/bot")] {
        let id = site.enter(token, "bot", &snoop);
        until("it has played", || site.standing(name)["id"] == id && site.matches_of(name) > 0);
        assert!(id != first && !has_storage(token, id) && site.standing(name)["faults"] == 0);
    }
    for name in ["ADA", "House", "organiser"] {
        site.post("/api/people", STRANGER, json!({ "name": name })).refused(409, "taken");
    }
    for name in ["", "../ada", "ada/bot", "аda", "-x", &"a".repeat(33)] {
        site.post("/api/people", STRANGER, json!({ "name": name })).refused(400, "cannot be a name");
    }
    site.upload(&bob, "../ada/bot.wasm", &assemble(&snoop)).refused(400, "cannot be a name");
}

#[test]
fn source_code_is_never_compiled_and_a_bad_request_says_why() {
    let site = Site::start(PAIRS, "");
    let ada = site.sign_up("ada");
    for name in ["bot.c", "bot.rs", "bot.wat", "bot"] {
        site.upload(&ada, name, b"(module)").refused(415, "does not take files of that kind");
    }
    site.upload(&ada, "bot.py", b"pass").refused(415, "no interpreter");
    site.upload(&ada, "bot.wasm", bot(WAIT, "").as_bytes()).refused(415, "not a WebAssembly module");
    site.upload(&ada, "bot.wasm", &house_bot("greedy")[..100]).refused(422, "bot");
    site.post("/api/bots", &ada, json!({})).refused(400, "boundary");
    site.post("/api/people", STRANGER, json!({})).refused(422, "name");
    site.get("/api/bots/x", STRANGER).refused(400, "x");
    for path in ["bots/99", "matches/-1", "final/matches/0", "files/..%2Fcontest.db", "nothing"] {
        site.get(&format!("/api/{path}"), STRANGER).refused(404, "there is no");
    }
    site.get("/api/people", STRANGER).refused(405, "Not Allowed");
    assert_eq!(site.get("/api/me", &ada).json()["bots"], json!([]));
}

#[test]
fn signing_up_can_need_an_invitation() {
    let site = Site::start(PAIRS, "invitations = ['red', 'blue']");
    for fields in [json!({ "name": "ada" }), json!({ "name": "ada", "invitation": "re" })] {
        site.post("/api/people", STRANGER, fields).refused(403, "invitation");
    }
    assert_eq!(site.post("/api/people", STRANGER, json!({ "name": "ada", "invitation": " blue" })).status, 201);
}

#[test]
#[ignore = "needs the script interpreters"]
fn a_starter_script_plays_as_it_does_at_home() {
    let folder = Folder::new();
    folder.write("contest.toml", contest_file(PAIRS, ""));
    let site = Site::start_in(folder, |command| _ = command.env("ARENA_CACHE", arena_kit::cache_folder()));
    let (ada, terms) = (site.sign_up("ada"), site.get("/api/contest", STRANGER).json()["terms"].take());
    for (language, extension) in [("javascript", "js"), ("python", "py")] {
        site.folder.write("starter.tar", site.get(&format!("/files/starter-{language}.tar"), STRANGER).body);
        Ran::of(site.folder.program("tar").args(["xf", "starter.tar"])).succeeded();
        let interpreter = site.get(&format!("/files/{language}.wasm"), STRANGER).body;
        assert_eq!(json!(arena_play::Digest::of(&interpreter)), terms["interpreters"][language]);

        let script = format!("starter/bot.{extension}");
        let mut check = site.folder.command(&format!("check {script} --game starter/tournament.toml --json"));
        let checked = Ran::of(check.env("ARENA_CACHE", arena_kit::cache_folder())).succeeded().json();
        let entered = site.submit(&ada, &format!("{script} --json")).succeeded().json();
        assert_eq!((&entered["report"], &entered["bot"]["language"]), (&checked, &json!(language)));
        until("it has played", || {
            site.standing("ada/bot")["version"] == entered["bot"]["version"] && site.matches_of("ada/bot") > 0
        });
        assert_eq!(site.standing("ada/bot")["faults"], 0);
    }
    site.rule("close");
    assert_eq!(
        site.await_final()["standings"].as_array().unwrap().iter().filter(|row| row["is_script"] == true).count(),
        1
    );
}

#[test]
fn a_plugin_is_served_with_the_contest() {
    let folder = Folder::new();
    folder.write("games/cycles.wasm", std::fs::read(repository("example-games/cycles/cycles.wasm")).unwrap());
    folder.write("contest.toml", "game = 'games/cycles.wasm'\nformat = 'swiss'\nmatches = 2");
    let site = Site::start_in(folder, |_| ());
    let ada = site.sign_up("ada");
    for name in ["a", "b"] {
        site.enter(&ada, name, &bot("(i32.store (local.get $action) (i32.const 0))", ""));
    }
    site.await_matches("ada/a", 1);
    assert!(site.get("/matches/1", STRANGER).text().contains("id=\"film\""));
    let home = Folder::new();
    home.write("match.replay", site.get("/matches/1/replay", STRANGER).body).json("verify match.replay");
    for name in ["tournament.toml", "game.wasm"] {
        home.write(name, site.get(&format!("/files/{name}"), STRANGER).body);
    }
    site.rule("close");
    let seed = site.await_final()["seed"].take();
    assert_eq!(home.json(&format!("commit --seed {}", seed.as_str().unwrap()))["commitment"], site.commitment);
}

fn nobodys_token() -> String {
    format!("arena_{}", "0".repeat(64))
}

#[test]
fn submit_passes_on_a_refusal() {
    let site = Site::start(PAIRS, "");
    site.folder.write("bot.wat", bot(WAIT, "")).write("empty.wat", "(module)");
    site.submit(&nobodys_token(), "bot.wat").failed(2, &["needs a valid token", "--token"]);
    site.submit("arena_…", "bot.wat").failed(2, &["not a valid token", "--token"]);
    site.submit(&nobodys_token(), "bot.wat --name a.b").failed(2, &["cannot be a name", "--name"]);
    site.submit(&site.sign_up("ada"), "empty.wat").failed(2, &["empty", "help:"]);
}

#[test]
fn submit_sends_the_token_only_where_it_was_told_and_not_in_the_clear() {
    let folder = Folder::new();
    folder.write("bot.wasm", house_bot("random"));
    let [first, second] = [(); 2].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
    let (address, elsewhere) = (first.local_addr().unwrap(), second.local_addr().unwrap());
    let redirect = std::thread::spawn(move || {
        let (mut stream, mut request) = (first.accept().unwrap().0, Vec::new());
        while !request.ends_with(b"--\r\n") {
            let mut byte = [0];
            stream.read_exact(&mut byte).unwrap();
            request.extend(byte);
        }
        write!(stream, "HTTP/1.1 307 Moved\r\nlocation: http://{elsewhere}/\r\ncontent-length: 0\r\n\r\n").unwrap();
        String::from_utf8_lossy(&request).into_owned()
    });
    let submit =
        |path| folder.arena(&format!("submit bot.wasm --server http://{address}{path} --token {}", nobodys_token()));
    submit("/contest/").failed(2, &["no path"]);
    submit("/").failed(2, &["redirects"]);
    assert!(redirect.join().unwrap().starts_with("POST /api/bots HTTP/1.1\r\n"));
    second.set_nonblocking(true).unwrap();
    assert!(second.accept().is_err());
    // With no such bot, nothing could be sent even if the address were let through.
    folder
        .arena("submit absent.wasm --server http://contest.invalid --token t")
        .failed(2, &["unencrypted", "--allow-http"]);
}
