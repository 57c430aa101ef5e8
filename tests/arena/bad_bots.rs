//! The corpus in `tests/bad-bots/`, and what bad bots can and cannot do to others.

use crate::bots::{self, WAIT, bot, faults, tournament};
use crate::harness::{Folder, Ran, bad_bots, repository, watch_process};

#[test]
fn each_bad_bot_gets_its_verdict_and_leaves_an_honest_one_untouched() {
    let folder = Folder::new();
    let play = "play paint --seed 7 --json --set rules.rounds=30 --set limits.startup=5ms house:search";
    let beside_a_waiter =
        folder.write("waiter.wat", bot(WAIT, "")).arena(&format!("{play} waiter.wat")).succeeded().json();
    let corpus = bad_bots();
    assert!(corpus.len() >= 40);
    for bad in corpus {
        let settings = bad.settings.iter().flat_map(|setting| ["--set", setting]);
        let ran = Ran::of(folder.command(play).arg(&bad.path).args(settings));
        let name = bad.path.file_name().unwrap().to_str().unwrap();
        match bad.verdict.split_once(' ').unwrap_or((&bad.verdict, "")) {
            ("refused", text) => _ = ran.failed(2, &[name, text, "help:"]),
            ("stalled", _) => _ = ran.failed(1, &[name, "stalled"]),
            (verdict, _) => {
                let played = ran.succeeded().json();
                let mut kinds: Vec<_> = faults(&played["seats"][1]).into_iter().map(|(_, kind)| kind).collect();
                kinds.dedup();
                assert_eq!(kinds, Vec::from_iter(Some(verdict).filter(|verdict| *verdict != "none")), "{name}");
                assert_eq!(played["seats"][0], beside_a_waiter["seats"][0], "{name}");
            }
        }
    }
}

#[test]
fn a_tournament_of_every_admitted_bad_bot_finishes() {
    let corpus = bad_bots();
    let playable = corpus.iter().filter(|bad| !bad.verdict.starts_with("refused") && bad.verdict != "stalled");
    let paths: Vec<_> = playable.clone().map(|bad| bad.path.to_str().unwrap()).chain(["house:greedy"]).collect();
    let limits = "limits = { startup = '5ms', bank = 0 }";
    let keys = format!("game = 'paint'\nseats = 3\nmatches = {}\nrules.rounds = 20\n{limits}", paths.len());
    let standings = Folder::new().write("tournament.toml", tournament(&keys, &paths)).json("run");
    assert_eq!(bots::row(&standings, "greedy")["wins"], 3);
    for bad in playable {
        let kinds = &bots::row(&standings, bad.path.file_stem().unwrap().to_str().unwrap())["faults_by_kind"];
        assert_eq!(
            kinds.as_object().unwrap().keys().next().map_or("none", String::as_str),
            bad.verdict,
            "{:?}",
            bad.path
        );
    }
}

#[test]
fn a_huge_or_endless_log_is_capped_and_marked() {
    for name in ["log-huge", "log-flood", "wasi-write-amplify"] {
        let seat = bots::play(&std::fs::read_to_string(repository(&format!("tests/bad-bots/{name}.wat"))).unwrap(), "");
        let log = seat["log"].as_str().unwrap();
        assert!(log.ends_with("[log cut]\n") && log.chars().count() < (1 << 20) + 100, "{name}");
    }
}

#[test]
fn a_crash_keeps_its_last_words_and_names_its_functions() {
    let more = r#"(data (i32.const 0) "last words") (func $explode unreachable) (func $think (call $explode))"#;
    let flood = "(loop $again (call $log (i32.const 2000) (i32.const 60000))
        (br_if $again (i32.lt_u (local.tee $i (i32.add (local.get $i) (i32.const 1))) (i32.const 30))))";
    for before in ["", flood] {
        let seat =
            bots::play(&bot(&format!("{before} (call $log (i32.const 0) (i32.const 10)) (call $think)"), more), "");
        let fault = &seat["faults"][0];
        assert_eq!(fault["backtrace"], serde_json::json!(["explode", "think", "turn"]));
        assert!(fault["last_log"][0].as_str().unwrap().ends_with("last words"));
        assert_eq!(seat["log"].as_str().unwrap().starts_with("last words"), before.is_empty());
    }
}

/// The most memory and descriptors that a run is seen to hold.
fn peaks(folder: &Folder, matches: u32) -> (u64, usize) {
    let mut child = folder.start(&format!("run --jobs 2 --out {matches} --set matches={matches}"));
    let peaks = watch_process(child.id());
    assert!(child.wait().unwrap().success());
    peaks
}

#[test]
#[cfg(target_os = "linux")]
fn memory_and_descriptors_stay_flat_over_ten_thousand_matches_of_crashes() {
    let paths =
        ["trap-unreachable", "stdio-silent", "exit-zero"].map(|name| repository(&format!("tests/bad-bots/{name}.wat")));
    let folder = Folder::new();
    folder.write("tournament.toml", tournament("game = 'paint'", &paths.each_ref().map(|path| path.to_str().unwrap())));
    let [few, many] = [1_000, 10_000].map(|matches| peaks(&folder, matches));
    // 81,000 more instances are made and discarded, so even a hundred bytes left by each would show.
    assert!(many.0 < few.0 + 8_000 && many.1 <= few.1.max(16), "{few:?} became {many:?}");
}

#[test]
fn a_host_that_is_out_of_memory_fails_the_match_and_blames_no_bot() {
    let folder = Folder::new();
    folder.write(
        "hog.wat",
        bot(&format!("(if (i32.lt_s (memory.grow (i32.const 30000)) (i32.const 0)) (then unreachable)) {WAIT}"), ""),
    );
    let play = "play paint hog.wat house:random --set limits.memory=2GiB --set rules.rounds=1 --json";
    assert_eq!(faults(&folder.arena(play).succeeded().json()["seats"][0]), []);
    assert_eq!(folder.limited("ulimit -d 1500000", play).failed(1, &["the host has no memory left"]).out, "");
    folder.limited("ulimit -v 4000000", play).failed(1, &["address space"]);
}
