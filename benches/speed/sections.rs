//! The measurements. Each is given the time of a pipe round trip.

use crate::baselines;
use crate::harness::{Folder, repository};
use crate::measure::Target::{self, AtLeast, AtMost};
use crate::measure::{Run, best, command, file, report, report_time, seconds, time};

const DUELLISTS: [&str; 6] =
    ["house:always", "house:random", "house:combo", "house:healthy", "house:risk", "house:advantage"];

fn random_painters(game: &str, matches: u32) -> String {
    file(&format!("game = '{game}'\nmatches = {matches}"), &["house:random*60"])
}

fn round_robin(game: &str, matches: u32, bots: &[&str]) -> String {
    file(&format!("game = '{game}'\nformat = 'round-robin'\nmatches = {matches}"), bots)
}

fn megabytes(what: &str, run: &Run, most: f64) {
    report(what, String::new(), run.megabytes, "MB at the peak", AtMost(most));
}

pub fn paint(round_trip: f64) {
    let folder = Folder::new();
    let [one, two] = [1, 2].map(|jobs| Run::best(&folder, &random_painters("paint", 200), jobs));
    let (ours, native, piped) = (one.per_move(), baselines::native_move(), baselines::piped_move());
    report("a move, 60 random bots", time(ours), round_trip / ours, "to a round trip", AtLeast(30.0));
    report("", String::new(), round_trip / ours, "to a round trip", AtLeast(60.0));
    report("  natively, in process", time(native), ours / native, "times as long in Arena", Target::None);
    report("  as a process each, over pipes", time(piped), piped / ours, "times Arena's", AtLeast(2.0));
    report("  on two jobs", time(two.per_move()), one.seconds / two.seconds, "times one job", AtLeast(1.8));
    megabytes("200 matches", &two, 300.0);
    megabytes("2,000 matches", &Run::once(&folder, &random_painters("paint", 2_000), 2), 300.0);
    for (seats, matches) in [(2, 10_000), (255, 10)] {
        let text = file(&format!("game = 'paint'\nmatches = {matches}"), &[&format!("house:random*{seats}")]);
        let ours = Run::best(&folder, &text, 1).per_move();
        report(&format!("a move, {seats} random bots"), time(ours), round_trip / ours, "to a round trip", Target::None);
    }
}

pub fn stdio(round_trip: f64) {
    let folder = Folder::new();
    folder.write("circler.wat", include_str!("circler.wat"));
    for (seats, matches, target) in [(2, 500, AtLeast(5.0)), (60, 2, Target::None)] {
        let text = file(&format!("game = 'paint'\nmatches = {matches}"), &[&format!("circler.wat*{seats}")]);
        let ours = Run::best(&folder, &text, 1).per_move();
        report(&format!("a move in JSON, Paint for {seats}"), time(ours), round_trip / ours, "to a round trip", target);
    }
}

pub fn games(round_trip: f64) {
    let five = ["house:testbot", "house:randombot", "house:paralyzer", "house:savers", "house:killer"];
    let cases: [(_, _, &[f64]); 5] = [
        ("duel, the six strategies", round_robin("duel", 5_000, &DUELLISTS), &[9.0, 4.0]),
        ("frequency, five house bots", file("game = 'frequency'\nmatches = 100", &five), &[4_000.0, 2_000.0]),
        ("spiders, two trivial stdin/stdout C bots", round_robin("spiders", 3_000, &["house:plain*2"]), &[900.0]),
        ("spiders, two trivial SDK bots", round_robin("spiders", 10_000, &["house:idle*2"]), &[150.0]),
        ("blackfriday, four shoppers", file("game = 'blackfriday'\nmatches = 100", &["house:shopper*4"]), &[]),
    ];
    let folder = Folder::new();
    for (name, text, targets) in cases {
        let [one, two] = [1, 2].map(|jobs| Run::best(&folder, &text, jobs));
        let line =
            |target| report(name, time(one.per_match()), one.per_match() / round_trip, "round trips a match", target);
        targets.iter().for_each(|most| line(AtMost(*most)));
        if targets.is_empty() {
            line(Target::None);
        }
        report("  on two jobs", time(two.per_match()), one.seconds / two.seconds, "times one job", Target::None);
    }
}

pub fn plugins(_: f64) {
    let folder = Folder::new();
    let paint: fn(&str) -> String = |game| random_painters(game, 100);
    for (game, text) in [("paint", paint), ("duel", |game| round_robin(game, 1_000, &DUELLISTS))] {
        let plugin = repository(&format!("example-games/builtin/{game}.wasm"));
        let [built_in, plugin] =
            [game, plugin.to_str().unwrap()].map(|game| Run::best(&folder, &text(game), 1).per_match());
        report(
            &format!("a match of {game} as a plugin"),
            time(plugin),
            plugin / built_in,
            "times the built-in",
            AtMost(2.0),
        );
    }
}

/// It needs every guest toolchain and both interpreters.
pub fn languages(round_trip: f64) {
    let folder = Folder::new();
    for language in ["javascript", "python"] {
        let built = arena_kit::cache_folder().join(format!("interpreters/{language}.wasm"));
        folder.arena(&format!("interpreter install {language} {}", built.display())).succeeded();
    }
    for language in ["rust", "c", "cpp", "assemblyscript", "zig", "go", "javascript", "python"] {
        folder.arena(&format!("new {language}-bot --game paint --lang {language}")).succeeded();
        let script = ["js", "py"]
            .map(|end| format!("{language}-bot/bot.{end}"))
            .into_iter()
            .find(|path| folder.path(path).exists());
        let bot = script.unwrap_or_else(|| {
            folder.arena(&format!("build {language}-bot --out {language}.wasm")).succeeded();
            format!("{language}.wasm")
        });
        let ours = Run::best(&folder, &file("game = 'paint'\nmatches = 5", &[&format!("{bot}*26")]), 1).per_move();
        report(
            &format!("a move by the {language} starter, Paint for 26"),
            time(ours),
            round_trip / ours,
            "to a round trip",
            Target::None,
        );
        report_time(
            "  `play` for one round",
            command(&folder, &format!("play paint {bot} house:random --set rules.rounds=1")),
        );
    }
}

pub fn scale(_: f64) {
    let folder = Folder::new();
    let standings = || {
        let taken = command(&folder, "standings out");
        report("  `standings`", String::new(), taken, "s", AtMost(2.0));
    };
    let tenth = Run::best(&folder, &round_robin("duel", 6_667, &DUELLISTS), 2);
    let million = Run::once(&folder, &round_robin("duel", 66_670, &DUELLISTS), 2);
    report(
        "a million duels, two jobs",
        time(million.seconds),
        million.seconds / tenth.seconds,
        "times a tenth of them",
        AtMost(11.0),
    );
    megabytes("", &million, 500.0);
    standings();
    report_time("  `run` with nothing left to play", command(&folder, "run bench.toml --out out"));
    report_time("  `verify --sample 1000`", seconds(|| _ = folder.json("verify out --sample 1000")));
    report_time("  `export`", seconds(|| _ = folder.json("export out --out public")));

    // Each is a module of its own, as in a real contest.
    let wasm = std::fs::read(repository("example-bots/duel/random/bot.wasm")).unwrap();
    (0..500u16).for_each(|entry| {
        _ = folder.write(&format!("bots/{entry}.wasm"), [&wasm, &[0, 3, 0][..], &entry.to_le_bytes()].concat())
    });
    let text = "game = 'duel'\nformat = 'round-robin'\nmatches = 2\n[[bots]]\npath = 'bots/*.wasm'";
    let large = Run::best(&folder, text, 2);
    report_time("a round robin of 500 modules, 249,500 duels, two jobs", large.seconds);
    megabytes("", &large, 500.0);
    standings();
}

pub fn commands(_: f64) {
    let folder = Folder::new();
    for bots in [
        "paint house:search house:hunter house:plain house:random",
        "duel house:optimal house:risk",
        "spiders house:farmer house:attacker",
    ] {
        let taken = command(&folder, &format!("play {bots} --seed 1"));
        report(
            &format!("`play {}` with house bots", bots.split(' ').next().unwrap()),
            String::new(),
            1e3 * taken,
            "ms",
            AtMost(50.0),
        );
    }
    folder.arena("init").succeeded();
    let mut tries = 0..;
    let demo = best(|| seconds(|| _ = folder.json(&format!("run --out demo-{}", tries.next().unwrap()))));
    report("the demo", String::new(), demo, "s", AtMost(15.0));
    for arguments in [
        "games",
        "standings demo-0",
        "verify demo-0",
        "replay demo-0 199 --detail",
        "watch match-199.replay --html match.html",
        "storage demo-0",
        "check house:search --game paint",
        "check --game spiders",
        "compare duel house:risk house:healthy --seed 1",
    ] {
        report_time(&format!("`{arguments}`"), command(&folder, arguments));
    }

    // A bot whose storage is full, and which rewrites all of it in every match.
    let hoarder = r#"(module (import "arena" "storage_set" (func $set (param i32 i32 i32 i32) (result i32)))
        (import "arena" "random" (func $random (param i32 i32))) (memory (export "memory") 17)
        (func (export "arena_block") (param i32) (result i32) (call $random (i32.const 8) (i32.const 8))
            (drop (call $set (i32.const 0) (i32.const 1) (i32.const 0) (i32.const 1048000))) (i32.const 1050000))
        (func (export "arena_turn") (param i32 i32 i32) (i32.store (local.get 2) (i32.const 0))))"#;
    let full =
        Run::best(folder.write("hoarder.wat", hoarder), &round_robin("duel", 200, &["hoarder.wat", "house:risk"]), 1);
    report_time("a duel with a bot that rewrites 1 MiB of storage", full.per_match());
}

/// 10,000 games of 2000 rounds between 60 entries, some of them thinking and some of them storing.
pub fn the_final(_: f64) {
    let folder = Folder::new();
    let field = ["house:search*8", "house:hunter*12", "house:learner*4", "house:greedy*16", "house:random*20"];
    let run = Run::once(&folder, &file("game = 'paint'\nmatches = 10000\nlanes = 8", &field), 2);
    report("the final, two jobs", time(run.seconds), run.moves / 1e6, "million moves", Target::None);
    report_time("  the field's mean fuel a move, as virtual time", run.fuel / run.moves / 1e10);
    megabytes("", &run, 300.0);
    report(
        "",
        String::new(),
        folder.path("out/results.db").metadata().unwrap().len() as f64 / 1e6,
        "MB on disk",
        Target::None,
    );
    report_time("  `verify --sample 100`", seconds(|| _ = folder.json("verify out --sample 100")));
    report(
        "  `report`",
        String::new(),
        seconds(|| _ = folder.arena("report out --out site").succeeded()),
        "s",
        AtMost(10.0),
    );
}
