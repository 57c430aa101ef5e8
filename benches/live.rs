//! Counts the rounds that 100 clients miss on a 100 ms tick, while one more floods the room and another stalls in
//! mid-request. `cargo bench --bench live -- [SECONDS]`, by default five minutes. Everything is on loopback.

#[path = "../tests/harness/mod.rs"]
mod harness;
#[path = "../tests/live/room.rs"]
mod room;

use room::{Client, Room};
use std::io::{Read, Write};
use std::thread::{scope, sleep};
use std::time::{Duration, Instant};

const CLIENTS: usize = 100;
const FLOOD_CONNECTIONS: usize = 8;
const MAX_FLOOD_REQUESTS: u64 = 20_000_000;
const WIDTH: usize = 92;

fn main() {
    let seconds = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(300);
    let folder = harness::Folder::new();
    let floor = format!("{}\n", "_".repeat(WIDTH)).repeat(27);
    folder.write("hall.map", format!("Hall\n25\no{}\n{floor}", "x".repeat(WIDTH - 1)));
    let mut room = Room::open(folder, "--map hall.map --tick 100ms");
    let (url, end) = (room.client.url.as_str(), Instant::now() + Duration::from_secs(seconds));
    let missed = scope(|scope| {
        let clients: Vec<_> = (0..CLIENTS).map(|n| scope.spawn(move || pace(url, &format!("c{n}"), end))).collect();
        let floods: Vec<_> = (0..FLOOD_CONNECTIONS).map(|n| scope.spawn(move || flood(url, n, end))).collect();
        stall(&room, end);
        let tallies = clients.into_iter().map(|client| client.join().unwrap());
        let (checked, missed) = tallies.fold((0, 0), |sum, tally| (sum.0 + tally.0, sum.1 + tally.1));
        let flooded: u64 = floods.into_iter().map(|flood| flood.join().unwrap()).sum();
        let rounds = &room.client.get("/gamestate")["round"];
        println!("{seconds} s, {rounds} rounds, {missed} of {checked} moves missed, {flooded} flood requests");
        missed
    });
    room.close();
    assert_eq!(missed, 0);
}

/// The number after the first `key` that follows `mark`. Parsing whole replies would measure the clients.
fn number(text: &str, mark: &str, key: &str) -> Option<i64> {
    let rest = text[text.find(mark)?..].split_once(key)?.1;
    rest[..rest.find([',', '}'])?].parse().ok()
}

/// Turns round in every round, so a move that came late shows as a step too far. Returns moves checked and missed.
fn pace(url: &str, name: &str, end: Instant) -> (i64, i64) {
    let (client, mark) = (Client::new(url), format!("\"name\":\"{name}\""));
    let (mut checked, mut missed) = (0, 0);
    let look = || client.send("GET", "/gamestate", &[], "").1;
    let round_of = |state: &str| number(state, "\"round\"", ":").unwrap();
    // Fatigue ends each visit after 500 moves.
    while Instant::now() < end {
        let id = client.register(name);
        let (mut seen, mut expected, mut home) = (round_of(&look()), None, None);
        while Instant::now() < end {
            let state = look();
            let round = round_of(&state);
            if round == seen {
                sleep(Duration::from_millis(20));
                continue;
            }
            let Some(x) = number(&state, &mark, "\"x\":") else { break };
            if let Some(expected) = expected {
                checked += round - seen;
                missed += if round == seen + 1 { i64::from(x != expected) } else { round - seen - 1 };
            }
            let step = if x > *home.get_or_insert(x.min(WIDTH as i64 - 2)) { -1 } else { 1 };
            client.steer(&id, if step < 0 { "LEFT" } else { "RIGHT" });
            (seen, expected) = (round, Some(x + step));
            sleep(Duration::from_millis(50));
        }
    }
    (checked, missed)
}

/// Reads, moves, talks and registers as fast as the room answers.
fn flood(url: &str, connection: usize, end: Instant) -> u64 {
    let (client, mut sent, mut id) = (Client::new(url), 0, String::new());
    while Instant::now() < end && sent < MAX_FLOOD_REQUESTS {
        match sent % 500 {
            0 => id = client.register(&format!("f{connection}-{sent}")),
            step if step % 3 == 0 => client.steer(&id, "PICK"),
            step if step % 3 == 1 => _ = client.json("POST", &format!("/{id}/say"), "spam"),
            _ => _ = client.send("GET", "/gamestate", &[], ""),
        }
        sent += 1;
    }
    sent
}

/// Stops in mid-body, and does so again whenever it is cut off.
fn stall(room: &Room, end: Instant) {
    while let Some(left) = end.checked_duration_since(Instant::now()) {
        let mut stream = room.connect();
        let head = "POST /register HTTP/1.1\r\nhost: room\r\ncontent-type: application/json\r\ncontent-length: 99";
        stream.write_all(format!("{head}\r\n\r\n{{").as_bytes()).unwrap();
        stream.set_read_timeout(Some(left + Duration::from_millis(1))).unwrap();
        let _ = stream.read_to_end(&mut Vec::new());
    }
}
