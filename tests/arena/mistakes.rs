//! Bad input gets an error that names the cause and the remedy. Input that is merely untidy gets none.

use crate::bots::{WAIT, bot, tournament};
use crate::harness::{Folder, Ran};

const TWO: [&str; 2] = ["house:random", "house:greedy"];

#[test]
fn mistakes_in_a_tournament_file_are_located() {
    let folder = Folder::new();
    folder.write("notes.wasm", "not a module").write("bot.c", "int main() {}").write("bot.py", "");
    let pinned = format!("game = 'paint'\ninterpreters.python = '{}'", "0".repeat(64));
    let cases: [(&str, &[&str], &[&str]); 22] = [
        ("game = 'paint'\n[rules]\nmatches = 5", &TWO, &["line 3", "move it above"]),
        ("game = 'paint'\n[bots]\npath = 'house:random'", &[], &["line 2", "`[[bots]]`"]),
        (&pinned, &["house:random", "bot.py"], &["you have none", "interpreter install python"]),
        ("game = 'paint'\nmatchs = 5", &TWO, &["line 2", "`matchs`", "did you mean `matches`"]),
        ("game = 'paint'\n[rules]\nround = 5", &TWO, &["line 3", "did you mean `rounds`"]),
        ("game = 'paint'\n[rules]\nrounds = 'many'", &TWO, &["line 3", "`rules.rounds`"]),
        ("game = 'paint'\n[limits]\ntrun = '1ms'", &TWO, &["line 3", "did you mean `turn`"]),
        ("game = 'paint'\n[limits]\nturn = '1 hour'", &TWO, &["line 3", "such as \"50ms\""]),
        ("game = 'paint'\nformat = 'round-robbin'", &TWO, &["line 2", "did you mean `round-robin`"]),
        ("game = 'paint'\nmatches = 0", &TWO, &["line 2", "from 1"]),
        ("game = 'paint'\nrounds = 9", &TWO, &["line 2", "`[rules]`"]),
        ("game = paint", &TWO, &["line 1", "quotes"]),
        ("game = 'piant'", &TWO, &["did you mean `paint`"]),
        ("matches = 3", &TWO, &["`game` is missing"]),
        ("game = 'paint'", &["house:random"], &["needs 2 players", "has 1"]),
        ("game = 'duel'", &["house:risk", "house:combo", "house:always"], &["for 2 players, not 3", "round-robin"]),
        ("game = 'paint'", &["house:random", "house:random"], &["two entries are called `random`", "`copies`"]),
        ("game = 'paint'", &["house:random", "house:gredy"], &["did you mean `greedy`"]),
        ("game = 'paint'", &["house:random", "gone.wasm"], &["cannot read gone.wasm"]),
        ("game = 'paint'", &["house:random", "notes.wasm"], &["notes.wasm is not WebAssembly"]),
        ("game = 'paint'", &["house:random", "bots/*.wasm"], &["`bots/*.wasm` matches no file"]),
        ("game = 'paint'", &["house:random", "bot.c"], &["could run it", "--build"]),
    ];
    for (keys, bots, phrases) in cases {
        folder.write("tournament.toml", tournament(keys, bots)).arena("run").failed(2, phrases).failed(2, &["help:"]);
    }
    assert!(!folder.path("results").exists());
}

#[test]
fn a_pinned_interpreter_that_cannot_be_read_is_not_said_to_be_missing() {
    let folder = Folder::new();
    folder.write("cup.toml", format!("game = 'paint'\ninterpreters.python = '{}'", "0".repeat(64)));
    folder.write("bot.py", "").write("cache/interpreters/python.wasm/in-the-way", "");
    let mut play = folder.command("play cup.toml bot.py house:random");
    Ran::of(play.env("ARENA_CACHE", "cache")).failed(2, &["python.wasm", "directory"]);
}

#[test]
fn mistakes_on_the_command_line_are_explained() {
    let cases: [(&str, &[&str]); 9] = [
        ("run", &["cannot read tournament.toml", "`arena init`"]),
        ("play paint house:random", &["2 to 255 players, not 1"]),
        ("play paint random house:random", &["did you mean `house:random`"]),
        ("play paint house:random house:random --set rules.round=1", &["did you mean `rounds`"]),
        ("play paint house:random house:random --set rounds=1", &["`rules.KEY=VALUE`"]),
        ("play paint house:random house:random --set limits.turn", &["KEY=VALUE"]),
        ("play paint house:random house:random --seed=", &["the seed is empty"]),
        ("standings nowhere", &["nowhere is not a results folder"]),
        ("run --shard 2/2", &["I from 0"]),
    ];
    let folder = Folder::new();
    cases.into_iter().for_each(|(arguments, phrases)| _ = folder.arena(arguments).failed(2, phrases));
}

#[test]
fn an_output_never_replaces_a_bot_or_a_file_of_the_users() {
    let folder = Folder::new();
    let kept = ["keep.js", "keep.wasm", "keep.c", "site/viewer.js"];
    kept.iter().for_each(|name| _ = folder.write(name, "mine"));
    for arguments in [
        "play duel --html keep.js house:random house:random",
        "play duel --replay keep.wasm house:random house:random",
        "build keep.c -o keep.c",
    ] {
        folder.arena(arguments).failed(2, &["would be overwritten"]);
    }
    folder.write("tournament.toml", tournament("game = 'paint'\nmatches = 2", &TWO)).json("run --out out");
    folder.arena("report out --out site").failed(2, &["not a report"]);
    assert!(kept.iter().all(|name| std::fs::read(folder.path(name)).unwrap() == b"mine"));
}

#[test]
fn an_option_that_cannot_be_met_is_refused() {
    let folder = Folder::new();
    folder.write("tournament.toml", tournament("game = 'paint'\nmatches = 2", &TWO));
    folder.arena("run --set public_value=dice --public-value=").failed(2, &["needs a public value"]);
    folder.json("run --out lasting");
    folder.arena("storage lasting --before 3").failed(2, &["no match 3"]);
    folder.json("run --out brief --set storage=match");
    folder.arena("report brief --storage").failed(2, &["ended with each match"]);
    folder.arena("build absent.py").failed(2, &["cannot read absent.py"]);
}

#[test]
fn a_suggested_command_means_what_was_just_made() {
    let folder = Folder::new();
    assert!(folder.arena("new --plugin duel").succeeded().out.contains("`arena check --game ./duel`"));
    assert!(
        folder.arena("new a;b/bot --game duel").succeeded().out.contains("`arena play duel 'a;b/bot' house:random`")
    );
}

#[test]
fn an_untidy_file_is_the_same_tournament() {
    let folder = Folder::new();
    let digest = |text: String| folder.write("tournament.toml", text).digest("run --seed 1");
    let clean = "game = 'paint'\nformat = 'round-robin'\nmatches = 10\n[rules]\nrounds = 100\n[limits]\nturn = '2ms'\nmemory = '16MiB'";
    let untidy = "\u{feff}game = 'Paint'\r\nformat = 'Round Robin'\r\nmatches = 1e1\r\n[rules]\r\nrounds = 100.0\r\n[limits]\r\nturn = '2000 US'\r\nmemory = 16_777_216\r";
    let named = |name: &str, rounds: &str| {
        digest(tournament(&format!("game = 'paint'\nrules.rounds = {rounds}"), &TWO) + &format!("name = '{name}'"))
    };
    assert_eq!(named(" Zoe\u{308} ", "' 9'"), named("Zo\u{eb}", "9"));
    assert_eq!(digest(tournament(untidy, &["House:Random", "house: greedy"])), digest(tournament(clean, &TWO)));
}

#[test]
fn paths_and_globs_are_relative_to_the_file() {
    let folder = Folder::new();
    folder
        .write("a [b]/bots/one.wat", bot(WAIT, ""))
        .write("a [b]/bots/two.wat", bot(WAIT, ""))
        .write("a [b]/bots/.hidden.wat", "");
    folder.write("a [b]/cup.toml", tournament("game = 'paint'\nmatches = 2", &["bots/*.wat"]));
    let standings = crate::harness::Ran::of(folder.command("run --json").arg("a [b]/cup.toml")).succeeded().json();
    assert_eq!([0, 1].map(|place| standings["standings"][place]["bot"].as_str().unwrap()), ["one", "two"]);
    assert!(standings["folder"].as_str().unwrap().starts_with("results/cup-"));
}

#[test]
fn a_glob_takes_files_in_any_letter_case() {
    let folder = Folder::new();
    folder.write("bots/a.wat", bot(WAIT, "")).write("bots/B.WAT", bot(WAIT, ""));
    let standings =
        folder.write("tournament.toml", tournament("game = 'paint'\nmatches = 2", &["bots/*.wat"])).json("run");
    assert_eq!([0, 1].map(|place| standings["standings"][place]["bot"].as_str().unwrap()), ["B", "a"]);
}

#[test]
fn a_script_in_utf_16_and_a_quota_that_could_not_be_stored_are_refused_by_name() {
    let folder = Folder::new();
    for (mark, order) in
        [("\u{feff}", u16::to_le_bytes as fn(u16) -> [u8; 2]), ("\u{feff}", u16::to_be_bytes), ("", u16::to_le_bytes)]
    {
        folder.write("bot.py", format!("{mark}pass").encode_utf16().flat_map(order).collect::<Vec<_>>());
        folder.arena("play paint bot.py house:random").failed(2, &["bot.py is saved as UTF-16", "UTF-8"]);
    }
    folder.arena("play paint house:random house:random --set limits.storage=1GiB").failed(2, &["up to 512MiB"]);
}

#[test]
fn an_endless_file_that_is_no_replay_is_refused_at_its_first_bytes() {
    Folder::new().limited("ulimit -t 20", "verify /dev/zero").failed(2, &["not a replay"]);
}

#[test]
fn one_of_a_globs_entries_can_be_disqualified() {
    let folder = Folder::new();
    folder.write("bots/one.wat", bot(WAIT, "")).write("bots/two.wat", "not a module");
    let disqualifying = |path| {
        let file = tournament("game = 'paint'\nmatches = 2", &["bots/*.wat", "house:random", path]);
        folder.write("tournament.toml", file + "disqualified = true").arena("run --json")
    };
    let standings = disqualifying("bots/two.wat").succeeded().json();
    assert_eq!((standings["standings"].as_array().unwrap().len(), &standings["disqualified"][0]), (2, &"two".into()));
    disqualifying("bots/typo.wat").failed(2, &["cannot read bots/typo.wat"]);
}

#[test]
fn names_and_logs_stay_text_in_terminals_and_spreadsheets() {
    let folder = Folder::new();
    let shout =
        bot("(call $log (i32.const 0) (i32.const 8)) unreachable", r#"(data (i32.const 0) "\1b[2J\c2\9b\07\0d")"#);
    let names = [r"\u001b[2J\u009b\u202e\n", "=cmd()", "a;@b,\\\"c"];
    let entries: String =
        names.iter().map(|name| format!("[[bots]]\npath = 'shout.wat'\nname = \"{name}\"\n")).collect();
    folder.write("shout.wat", shout).write("tournament.toml", format!("game = 'paint'\nmatches = 2\n{entries}"));
    let commands = [
        "run --out out",
        "standings out --full",
        "standings out --csv",
        "standings out --json",
        "replay out",
        "storage out",
    ];
    for arguments in
        commands.into_iter().chain(["play paint shout.wat shout.wat --log", "check shout.wat --game paint"])
    {
        let ran = folder.arena(arguments);
        assert!(ran.out.contains("[2J"), "{arguments}: {ran:?}");
        assert!(!(ran.out + &ran.err).contains(['\u{1b}', '\u{9b}', '\u{7}', '\r', '\u{202e}']), "{arguments}");
    }
    let csv = folder.arena("standings out --csv").out;
    assert!(csv.contains(",'=cmd(),") && csv.contains(",\"a;'@b,\"\"c\","), "{csv}");
}
