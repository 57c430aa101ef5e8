//! Whole tournaments between house bots.

use crate::baselines;
use crate::harness::{Folder, repository};
use crate::measure::Target::{self, AtLeast, AtMost};
use crate::measure::{Run, file, report, report_memory, report_time, seconds, time};

pub const DUELLISTS: [&str; 6] =
    ["house:always", "house:random", "house:combo", "house:healthy", "house:risk", "house:advantage"];

fn random_painters(game: &str, matches: u32) -> String {
    file(&format!("game = '{game}'\nmatches = {matches}"), &["house:random*60"])
}

pub fn round_robin(game: &str, matches: u32, bots: &[&str]) -> String {
    file(&format!("game = '{game}'\nformat = 'round-robin'\nmatches = {matches}"), bots)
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
    report_memory("200 matches", &two, 300.0);
    report_memory("2,000 matches", &Run::once(&folder, &random_painters("paint", 2_000), 2), 300.0);
    for (seats, matches) in [(2, 10_000), (255, 10)] {
        let text = file(&format!("game = 'paint'\nmatches = {matches}"), &[&format!("house:random*{seats}")]);
        let ours = Run::best(&folder, &text, 1).per_move();
        report(&format!("a move, {seats} random bots"), time(ours), round_trip / ours, "to a round trip", Target::None);
    }
}

pub fn others(round_trip: f64) {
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

/// 10,000 games of 2000 rounds between 60 entries, some of them thinking and some of them storing.
pub fn the_final(_: f64) {
    let folder = Folder::new();
    let field = ["house:search*8", "house:hunter*12", "house:learner*4", "house:greedy*16", "house:random*20"];
    let run = Run::once(&folder, &file("game = 'paint'\nmatches = 10000\nlanes = 8", &field), 2);
    report("the final, two jobs", time(run.seconds), run.moves / 1e6, "million moves", Target::None);
    report_time("  the field's mean fuel a move, as virtual time", run.fuel / run.moves / 1e10);
    report_memory("", &run, 300.0);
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
