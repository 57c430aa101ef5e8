//! The ends of each range: matches, entries, modules and storage.

use crate::games::{DUELLISTS, round_robin};
use crate::harness::{Folder, repository};
use crate::measure::Target::{self, AtMost};
use crate::measure::{Run, command, report, report_memory, report_time, seconds, time};

/// Times the commands that read the results in `out`.
fn readers(folder: &Folder) {
    report("  `standings`", String::new(), command(folder, "standings out"), "s", AtMost(2.0));
    report_time("  `run` with nothing left to play", command(folder, "run bench.toml --out out"));
    for arguments in ["verify out --sample 1000", "replay out 0", "export out --out public", "report out --out site"] {
        report_time(&format!("  `{arguments}`"), seconds(|| _ = folder.arena(arguments).succeeded()));
    }
    ["public", "site"].into_iter().for_each(|made| std::fs::remove_dir_all(folder.path(made)).unwrap());
}

pub fn matches(_: f64) {
    let folder = Folder::new();
    report_time("one duel", Run::best(&folder, &round_robin("duel", 1, &DUELLISTS[..2]), 2).seconds);
    readers(&folder);
    let tenth = Run::best(&folder, &round_robin("duel", 6_667, &DUELLISTS), 2);
    let million = Run::once(&folder, &round_robin("duel", 66_670, &DUELLISTS), 2);
    let growth = million.seconds / tenth.seconds;
    report("a million duels, two jobs", time(million.seconds), growth, "times a tenth of them", AtMost(11.0));
    report_memory("", &million, 500.0);
    readers(&folder);
}

pub fn entries(_: f64) {
    let wasm = std::fs::read(repository("example-bots/duel/random/bot.wasm")).unwrap();
    for entries in [3, 500u16] {
        let folder = Folder::new();
        // Each is a module of its own, as in a real contest.
        for entry in 0..entries {
            folder.write(&format!("bots/{entry}.wasm"), [&wasm, &[0, 3, 0][..], &entry.to_le_bytes()].concat());
        }
        let run =
            Run::best(&folder, "game = 'duel'\nformat = 'round-robin'\nmatches = 2\n[[bots]]\npath = 'bots/*'", 2);
        report_time(&format!("a round robin of {entries} modules, {} duels, two jobs", run.matches), run.seconds);
        // A run of three ends before its memory can be sampled.
        if entries > 3 {
            report_memory("", &run, 500.0);
        }
        readers(&folder);
    }
}

/// It needs the Go toolchain.
pub fn modules(round_trip: f64) {
    let folder = Folder::new();
    folder.write("large.go", include_str!("guests/large.go"));
    folder.arena("build large.go --game duel --out large.wasm").succeeded();
    folder.write("tiny.wasm", std::fs::read(repository("example-bots/duel/always/bot.wasm")).unwrap());
    for bot in ["tiny.wasm", "large.wasm"] {
        let (play, size) = (format!("play duel {bot} {bot}"), folder.path(bot).metadata().unwrap().len());
        let cold =
            seconds(|| assert!(folder.command(&play).env("ARENA_CACHE", "empty").output().unwrap().status.success()));
        report_time(&format!("`play` with a module of {size} bytes, compiling it"), cold);
        report_time("  from the cache", command(&folder, &play));
        let duel = Run::sized(&folder, |matches| round_robin("duel", matches, &[bot, "house:risk"])).per_match();
        report("  a duel", time(duel), duel / round_trip, "round trips", Target::None);
    }
}

pub fn storage(_: f64) {
    let folder = Folder::new();
    for bytes in [8, 1_048_000] {
        folder.write("hoarder.wat", include_str!("guests/hoarder.wat").replace("BYTES", &bytes.to_string()));
        let duel = Run::sized(&folder, |matches| round_robin("duel", matches, &["hoarder.wat", "house:risk"]));
        let what = format!("a duel with a bot that rewrites {bytes} bytes of storage");
        let plain = crate::baselines::file_rewrite(&folder.path("plain"), bytes);
        report(&what, time(duel.per_match()), duel.per_match() / plain, "times a file's rewrite", Target::None);
        readers(&folder);
    }
}
