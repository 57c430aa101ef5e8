//! Each limit, and its refusal.

use crate::bots::{WAIT, bot};
use crate::site::{MULTIPART, PAIRS, STRANGER, Site, assemble, contest_file, until};
use serde_json::json;
use std::io::{ErrorKind, Read, Write, read_to_string};

/// A bot of a little over `size` bytes.
fn padded(size: usize) -> Vec<u8> {
    assemble(&bot(WAIT, &format!("(data (i32.const 0) \"{}\")", "x".repeat(size))))
}

#[test]
fn uploads_are_limited_in_size_number_and_rate() {
    let site = Site::start(PAIRS, "limits.upload = '20KiB'\nlimits.uploads_per_hour = 4\nlimits.entries = 3");
    let ada = site.sign_up("ada");
    site.upload(&ada, "bot.wasm", &padded(21_000)).refused(413, "20KiB");
    // Far more than a socket holds, so the refusal is heard only if the server reads on.
    site.upload(&ada, "bot.wasm", &vec![0; 20 << 20]).refused(413, "20KiB");
    site.upload(&ada, "bot.wasm", &padded(15_000)).json();
    site.upload(&ada, "other.wasm", &padded(0)).refused(409, "its 3 entries");
    let refusal = site.upload(&ada, "bot.wasm", &padded(0));
    refusal.refused(429, "4 uploads an hour");
    assert!(refusal.header("retry-after").parse::<u32>().unwrap() <= 901);
    site.post("/api/bots/3/versions/1/play", &ada, json!({})).refused(429, "4 uploads an hour");
    site.post("/api/people", STRANGER, json!({ "name": "x".repeat(17_000) })).refused(413, "limit");
}

#[test]
fn sign_ups_are_limited_in_number_and_rate() {
    let site = Site::start(PAIRS, "limits.people = 2\nlimits.signups_per_hour = 3");
    let _ = ["ada", "bob"].map(|name| site.sign_up(name));
    site.post("/api/people", STRANGER, json!({ "name": "cy" })).refused(409, "its 2 people");
    site.post("/api/people", STRANGER, json!({ "name": "cy" })).refused(429, "sign-ups");
}

#[test]
fn requests_are_counted_by_client_and_only_a_trusted_proxy_may_name_one() {
    for (proxies, status) in [("[]", 429), ("['127.0.0.1']", 200)] {
        let site = Site::start(PAIRS, &format!("limits.requests_per_minute = 1\nproxies = {proxies}"));
        let from = |client| site.send("GET", "/api/ladder", &[("x-forwarded-for", client)], b"").unwrap();
        assert_eq!(from("127.0.0.2").status, 200);
        from("127.0.0.9, 127.0.0.2").refused(429, "too many requests");
        assert_eq!(from("127.0.0.3").status, status);
    }
}

#[test]
fn an_upload_that_never_arrives_holds_only_its_senders_place() {
    let site = Site::start(PAIRS, "limits.queue = 1");
    let (ada, bob) = (site.sign_up("ada"), site.sign_up("bob"));
    let unfinished = site.begin_upload(&ada, 1_000);
    site.upload(&ada, "bot.wasm", &padded(0)).refused(429, "still on trial");
    site.upload(&bob, "bot.wasm", &padded(0)).json();
    drop(unfinished);
    until("the place is free", || site.upload(&ada, "bot.wasm", &padded(0)).status == 200);
}

#[test]
fn the_queue_has_a_length_and_one_place_for_each_person() {
    let site = Site::start("limits.turn = '1000s'", "limits.queue = 1\nlimits.trial_time = '1h'");
    let (ada, bob) = (site.sign_up("ada"), site.sign_up("bob"));
    let form = crate::site::multipart("endless.wasm", &assemble(&bot("(loop $again (br $again))", "")));
    let mut sent = site.send_upload_headers(&ada, form.len());
    sent.write_all(&form).unwrap();
    until("it is on trial", || site.upload(&bob, "bot.txt", b"").status == 503);
    site.upload(&bob, "bot.wasm", &padded(0)).refused(503, "queue");
    site.upload(&ada, "bot.wasm", &padded(0)).refused(429, "still on trial");
}

/// Sends a byte now and then until the server hangs up, and gives what it said.
fn trickle(mut stream: std::net::TcpStream) -> String {
    stream.set_read_timeout(Some(std::time::Duration::from_millis(50))).unwrap();
    let mut answer = Vec::new();
    until("the server hangs up", || {
        let _ = stream.write_all(b"x");
        !stream.read_to_end(&mut answer).is_err_and(|why| why.kind() == ErrorKind::WouldBlock)
    });
    String::from_utf8_lossy(&answer).into()
}

#[test]
fn slow_connections_are_ended() {
    let mut site = Site::start(PAIRS, "");
    let ada = site.sign_up("ada");
    site.folder.write("contest.toml", contest_file(PAIRS, "limits.header_time = '1s'\nlimits.body_time = '1s'"));
    site.restart();
    let mut greedy = site.connect();
    greedy.write_all("GET /files/starter-rust.tar HTTP/1.1\r\n\r\n".repeat(1_500).as_bytes()).unwrap();
    let (silent, mut headers) = (site.connect(), site.connect());
    headers.write_all(b"GET / HTTP/1.1\r\nx: ").unwrap();
    assert_eq!(trickle(headers), "");
    assert_eq!(read_to_string(silent).unwrap(), "");
    let answer = trickle(site.send_upload_headers(&ada, 100_000));
    assert!(answer.starts_with("HTTP/1.1 408") && answer.contains("took too long"), "{answer}");
    // It asked for far more than a socket holds, and reads none of it.
    until("the reader is cut off", || greedy.write_all(b"\r\n").is_err());
}

#[test]
fn connections_are_limited_in_all_and_for_each_client_but_a_proxy() {
    let proxied = "proxies = ['127.0.0.1']\nlimits.connections_per_client = 1\nlimits.connections = 2";
    for keys in ["limits.connections_per_client = 2", proxied] {
        let site = Site::start(PAIRS, &format!("{keys}\nlimits.header_time = '10min'"));
        let [mut first, mut second, third] = [(); 3].map(|()| site.connect());
        assert!(read_to_string(third).unwrap().ends_with("too many connections; try again shortly\n"));
        for stream in [&mut first, &mut second] {
            stream.write_all(b"GET /health HTTP/1.1\r\nconnection: close\r\n\r\n").unwrap();
            assert!(read_to_string(stream).unwrap().starts_with("HTTP/1.1 200"));
        }
        until("there is room", || site.send("GET", "/health", &[], b"").is_ok_and(|answer| answer.status == 200));
    }
}

#[test]
fn old_versions_make_room_for_new_ones_but_bots_in_play_do_not() {
    let site = Site::start(PAIRS, "limits.disk_per_person = '50KiB'");
    let ada = site.sign_up("ada");
    let [.., id] = [(); 3].map(|()| site.upload(&ada, "bot.wasm", &padded(20_000)).json()["bot"]["id"].take());
    site.get(&format!("/api/bots/{id}/versions/1/code"), &ada).refused(410, "dropped");
    site.post(&format!("/api/bots/{id}/versions/1/play"), &ada, json!({})).refused(410, "dropped");
    site.upload(&ada, "other.wasm", &padded(40_000)).refused(413, "50KiB");
    assert_eq!(site.get(&format!("/api/bots/{id}/versions/2/code"), &ada).status, 200);
    assert_eq!(site.get("/api/me", &ada).json()["bots"].as_array().unwrap().len(), 1);
}

#[test]
fn the_ladder_keeps_only_so_many_matches_and_replays() {
    let site = Site::start(PAIRS, "ladder.history = 12\nladder.replays = '2KiB'");
    until("the history is full", || {
        site.get("/api/matches", STRANGER).json()["matches"][0]["number"].as_u64() > Some(20)
    });
    site.rule("close");
    site.await_final();
    let matches = site.get("/api/matches", STRANGER).json()["matches"].take();
    assert_eq!((matches.as_array().unwrap().len(), &matches[0]["has_replay"]), (12, &json!(true)));
    site.get(&format!("/api/matches/{}", matches[9]["number"]), STRANGER).refused(410, "dropped");
    site.get("/api/matches/1", STRANGER).refused(404, "match 1");
}

#[test]
fn a_nearly_full_disk_stops_entries_and_fails_the_health_check() {
    let mut site = Site::start(PAIRS, "");
    let ada = site.sign_up("ada");
    site.folder.write("contest.toml", contest_file(PAIRS, "limits.free_disk = 9_000_000_000_000_000_000"));
    site.restart();
    site.upload(&ada, "bot.wasm", &padded(0)).refused(507, "disk");
    site.get("/api/health", STRANGER).refused(507, "disk");
    assert_eq!((&site.desk()["disk_is_full"], site.workers()), (&json!(true), vec![]));
}

#[test]
fn a_form_that_never_begins_is_not_held_in_memory() {
    let site = Site::start(PAIRS, "limits.upload = '1MiB'");
    let peak = || {
        let status = std::fs::read_to_string(format!("/proc/{}/status", site.server.id())).unwrap();
        status.split_once("VmHWM:").unwrap().1.split_whitespace().next().unwrap().parse::<u64>().unwrap()
    };
    let before = peak();
    for (token, status) in [(STRANGER.into(), 401), (site.sign_up("ada"), 413)] {
        let headers = [("authorization", &*format!("Bearer {token}")), MULTIPART];
        assert_eq!(site.send("POST", "/api/bots", &headers, &vec![b'x'; 60 << 20]).unwrap().status, status);
    }
    assert!(peak() < before + 20_000, "{before} KiB became {}", peak());
}
