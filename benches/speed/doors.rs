//! Every game through both doors and in every language. All but `stdio` need the toolchains and the interpreters.

use crate::harness::Folder;
use crate::measure::Target::{self, AtLeast, AtMost};
use crate::measure::{Run, command, file, report, time};

const LANGUAGES: [&str; 8] = ["rust", "c", "cpp", "assemblyscript", "zig", "go", "javascript", "python"];
const GAMES_AND_SEATS: [(&str, usize); 5] =
    [("paint", 26), ("duel", 2), ("frequency", 5), ("blackfriday", 4), ("spiders", 2)];

/// Writes a trivial stdin/stdout bot, and returns its path.
fn parrot(folder: &Folder, game: &str) -> &'static str {
    let replies = match game {
        "paint" | "blackfriday" => ["up", "left", "down", "right"],
        "duel" => ["chop"; 4],
        "frequency" => [r#"{"target":0,"stat":"score","direction":"up"}"#; 4],
        _ => ["WAIT\nWAIT\nWAIT"; 4],
    };
    let width = replies.map(str::len).into_iter().max().unwrap();
    let text = replies.map(|reply| format!("{reply:width$}\n")).concat().escape_default().to_string();
    let wat = include_str!("guests/parrot.wat").replace("REPLIES", &text).replace("WIDTH", &(width + 1).to_string());
    folder.write("parrot.wat", wat);
    "parrot.wat"
}

/// Makes and builds a starter, and returns its path.
fn starter(folder: &Folder, game: &str, language: &str) -> String {
    let name = format!("{game}-{language}");
    folder.arena(&format!("new {name} --game {game} --lang {language}")).succeeded();
    let script =
        ["js", "py"].map(|end| format!("{name}/bot.{end}")).into_iter().find(|path| folder.path(path).exists());
    script.unwrap_or_else(|| {
        folder.arena(&format!("build {name} --out {name}.wasm")).succeeded();
        format!("{name}.wasm")
    })
}

fn self_play(folder: &Folder, game: &str, bot: &str, seats: usize) -> Run {
    Run::sized(folder, |matches| file(&format!("game = '{game}'\nmatches = {matches}"), &[&format!("{bot}*{seats}")]))
}

pub fn stdio(round_trip: f64) {
    let folder = Folder::new();
    for (seats, target) in [(2, AtLeast(5.0)), (60, Target::None)] {
        let ours = self_play(&folder, "paint", parrot(&folder, "paint"), seats).per_move();
        report(&format!("a move in JSON, Paint for {seats}"), time(ours), round_trip / ours, "to a round trip", target);
    }
}

/// A table of the time a move and a match take, with each bot's start-up and the rules included.
pub fn languages(_: f64) {
    let folder = Folder::with_interpreters();
    let row =
        |name: &str, cells: [String; 5]| println!("  {name:<16}{}", cells.map(|cell| format!("{cell:>22}")).concat());
    row("", GAMES_AND_SEATS.map(|(game, seats)| format!("{game} for {seats}")));
    let measure = |name: &str, bot: &dyn Fn(&str) -> String| {
        let runs = GAMES_AND_SEATS.map(|(game, seats)| self_play(&folder, game, &bot(game), seats));
        row(name, runs.map(|run| format!("{}, {}", time(run.per_move()), time(run.per_match()))));
    };
    for language in LANGUAGES {
        measure(language, &|game| starter(&folder, game, language));
    }
    measure("stdin/stdout", &|game| parrot(&folder, game).into());
    for script in ["paint-javascript/bot.js", "paint-python/bot.py"] {
        let taken = command(&folder, &format!("play paint {script} house:random --set rules.rounds=1"));
        report(&format!("`play` for one round, {script}"), String::new(), 1e3 * taken, "ms", AtMost(100.0));
    }
}
