//! What survives when the server or a worker is killed.

use crate::bots::{counter, interpreter};
use crate::harness::{Folder, Ran};
use crate::site::{PAIRS, STRANGER, Site, assemble, contest_file, until};
use arena_game_api::Random;
use serde_json::json;
use std::time::Duration;

fn is_running(process: u64) -> bool {
    std::fs::read_to_string(format!("/proc/{process}/stat")).is_ok_and(|stat| !stat.contains(") Z "))
}

fn signal(site: &Site, name: &str, process: u64) -> Ran {
    Ran::of(site.folder.program("sh").args(["-c", &format!("kill -{name} {process}")]))
}

/// A counter adds one to its storage in each match, so it knows by itself how many it has played.
#[track_caller]
fn assert_each_match_counts_once(site: &Site, bots: &[u64]) {
    let database = site.database();
    let number = |sql: &str| database.query_row(sql, [], |row| row.get::<_, i64>(0)).unwrap();
    for bot in bots {
        let stored = format!("SELECT value FROM storage WHERE bot = {bot} AND key = 'count'");
        let counted = u32::from_le_bytes(database.query_row(&stored, [], |row| row.get(0)).unwrap());
        assert_eq!(number(&format!("SELECT count(*) FROM appearances WHERE bot = {bot}")), i64::from(counted));
    }
    assert_eq!(number("SELECT count(DISTINCT digest) FROM matches"), number("SELECT max(number) FROM matches"));
    assert_eq!(number("SELECT count(*) FROM pragma_integrity_check WHERE integrity_check != 'ok'"), 0);
}

#[test]
fn after_kills_at_random_moments_every_acknowledged_upload_is_there_and_no_match_counts_twice() {
    let mut site = Site::start(PAIRS, "");
    let tokens = ["ada", "bob"].map(|name| site.sign_up(name));
    let bots = tokens.each_ref().map(|token| site.enter(token, "counter", &counter()));
    let steady = site.enter(&tokens[0], "steady", &counter());
    let seed = arena_play::Seed::generate().unwrap();
    println!("the moments come from {}", seed.reveal());
    let (mut random, mut acknowledged, mut kills) = (Random::new(seed.for_match(0).for_game()), Vec::new(), 0);
    while kills < 12 || acknowledged.len() < 12 {
        let uploaders = [0, 1].map(|person| {
            let (client, token) = (site.client.clone(), tokens[person].clone());
            std::thread::spawn(move || {
                let upload = |attempt| {
                    // Few enough to be compiled once each, and enough to tell versions apart.
                    let code = [assemble(&counter()), vec![0, 2, 1, b'a' + attempt % 3]].concat();
                    let version =
                        client.try_upload(&token, "counter.wasm", &code).ok()?.json()["bot"]["version"].take();
                    Some((person, version, code))
                };
                (0..=u8::MAX).map_while(upload).collect::<Vec<_>>()
            })
        });
        // On a slow machine the lives grow until uploads fit in them.
        std::thread::sleep(Duration::from_millis(random.below(300 + 30 * kills).into()));
        let workers = site.workers();
        site.kill();
        acknowledged.extend(uploaders.into_iter().flat_map(|uploader| uploader.join().unwrap()));
        until("the workers have gone too", || !workers.iter().copied().any(is_running));
        site.restart();
        kills += 1;
    }
    for (person, version, code) in &acknowledged {
        assert_eq!(
            &site.get(&format!("/api/bots/{}/versions/{version}/code", bots[*person]), &tokens[*person]).body,
            code
        );
    }
    site.await_matches("bob/counter", 1);
    site.await_matches("ada/counter", 1);
    site.await_matches("ada/steady", 1);
    site.kill();
    assert_each_match_counts_once(&site, &[bots[0], bots[1], steady]);
}

#[test]
fn a_killed_worker_loses_nothing_and_blames_nobody() {
    let mut site = Site::start(PAIRS, "");
    let ada = site.sign_up("ada");
    let id = site.enter(&ada, "counter", &counter());
    for _ in 0..3 {
        site.await_matches("ada/counter", site.matches_of("ada/counter") + 3);
        site.workers().into_iter().for_each(|worker| _ = signal(&site, "KILL", worker));
    }
    site.enter(&ada, "later", &counter());
    site.await_matches("ada/later", 3);
    assert!(site.log().iter().any(|line| line["event"] == "worker_lost"));
    assert_eq!((&site.standing("ada/counter")["faults"], &site.desk()["suspended"]), (&json!(0), &json!([])));

    site.kill();
    assert_each_match_counts_once(&site, &[id]);
}

#[test]
fn the_server_stops_cleanly_and_takes_its_workers_with_it() {
    let mut site = Site::start(PAIRS, "");
    site.await_matches("house/greedy", 1);
    assert_eq!(site.get("/api/health", STRANGER).json()["ok"], true);
    let workers = site.workers();
    signal(&site, "TERM", site.server.id().into()).succeeded();
    assert!(site.server.wait().unwrap().success() && !workers.is_empty());
    assert_eq!(site.log().last().unwrap()["event"], "stopped");
    until("the workers have gone", || !workers.iter().copied().any(is_running));
}

#[test]
fn a_folder_has_one_server_and_one_format() {
    let mut site = Site::start(PAIRS, "");
    let serve = "serve contest.toml --listen 127.0.0.1:0 --out";
    site.folder.arena(&format!("{serve} out")).failed(2, &["another arena is serving"]);
    site.folder.arena(&format!("{serve} .")).failed(2, &["holds no contest"]);
    site.kill();
    site.database().pragma_update(None, "user_version", 99).unwrap();
    site.folder.arena(&format!("{serve} out")).failed(2, &["format 99"]);
}

/// Stops the server cleanly, and serves a copy of `contest.db` alone from a machine that has no interpreters.
fn restore(mut site: Site) -> Site {
    signal(&site, "TERM", site.server.id().into()).succeeded();
    assert!(site.server.wait().unwrap().success());
    let folder = Folder::new();
    for name in ["out/contest.db", "contest.toml", "script.py"] {
        folder.write(name, std::fs::read(site.folder.path(name)).unwrap());
    }
    Site::resume(folder, &site.organiser)
}

#[test]
fn the_database_alone_restores_a_contest_in_every_phase() {
    let folder = Folder::new();
    let file = contest_file(PAIRS, "final = 'manual'").replace("house:random", "script.py");
    folder.write("contest.toml", file).write("script.py", "");
    folder.write("cache/interpreters/python.wasm", assemble(&interpreter("python", 1)));
    let cache = folder.path("cache");
    let site = Site::start_in(folder, |command| _ = command.env("ARENA_CACHE", cache));
    let ada = site.sign_up("ada");
    site.enter(&ada, "counter", &counter());

    let site = restore(site);
    assert_eq!(site.get("/api/me", &ada).json()["bots"][0]["name"], "ada/counter");
    site.await_matches("house/script", site.matches_of("house/script") + 1);
    site.rule("close");
    until("the final is written out", || site.desk()["awaits_start"] == true);

    let site = restore(site);
    until("the final is written out again", || site.desk()["awaits_start"] == true);
    for name in ["tournament.toml", "seed", "python.wasm", "bots/ada/counter.wasm", "bots/house/script.py"] {
        assert!(site.folder.path("out/final").join(name).exists(), "{name}");
    }
    site.rule("final");
    let digest = site.await_final()["digest"].take();

    let site = restore(site);
    assert_eq!(site.await_final()["digest"], digest);
    assert_eq!(site.folder.digest(&format!("verify out/final/results --commitment {}", site.commitment)), digest);
}
