//! Every command takes a tournament's terms to mean the same, and refuses those that cannot be played.

use crate::bots::{ROUND, WAIT, bot, interpreter, storing_tournament, tournament};
use crate::harness::{Folder, Ran};
use arena_play::{Digest, Game, Replay};
use rusqlite::Connection;
use serde_json::{Value, json};

const TWO: [&str; 2] = ["house:random", "house:greedy"];

fn seats_in_trial(report: &Value) -> Vec<usize> {
    report["matches"]
        .as_array()
        .unwrap()
        .iter()
        .map(|played| played["opponents"].as_array().unwrap().len() + 1)
        .collect()
}

#[test]
fn a_bot_is_tried_at_the_table_that_it_would_have_in_the_tournament() {
    let folder = Folder::new();
    folder.write("bot.wat", bot(WAIT, ""));
    let eight = "[[bots]]\npath = 'house:random'\ncopies = 8\n";
    for (keys, seats) in [
        (format!("{eight}[[bots]]\npath = 'bot.wat'"), 9),
        (eight.into(), 9),
        (format!("{eight}[[bots]]\npath = 'none-yet/*.wasm'"), 9),
        (format!("seats = 3\n{eight}"), 3),
        (format!("format = 'round-robin'\n{eight}"), 2),
        ("format = 'swiss'".into(), 2),
        (String::new(), 6),
    ] {
        folder.write("cup.toml", format!("game = 'paint'\nrules.rounds = 3\n{keys}"));
        assert_eq!(seats_in_trial(&folder.json("check bot.wat --game cup.toml")), [seats; 6], "{keys}");
    }
}

#[test]
fn a_trial_gives_a_bot_the_storage_that_the_tournament_would() {
    let expects_nothing = format!(
        "(if (i32.eq {ROUND} (i32.const 1)) (then
            (if (i32.ge_s (call $get (i32.const 0) (i32.const 1) (i32.const 8) (i32.const 4)) (i32.const 0)) (then unreachable))
            (drop (call $set (i32.const 0) (i32.const 1) (i32.const 8) (i32.const 4))))) {WAIT}"
    );
    let folder = Folder::new();
    folder.write("bot.wat", bot(&expects_nothing, r#"(data (i32.const 0) "k")"#));
    let check = |storage| {
        let file = tournament(
            &format!("game = 'paint'\nrules.rounds = 3\nstorage = '{storage}'"),
            &["bot.wat", "house:random"],
        );
        folder.write("cup.toml", file).arena("check bot.wat --game cup.toml --json").json()
    };
    let (brief, lasting) = (check("match"), check("tournament"));
    assert_eq!((&brief["fault_count"], &brief["storage"], &lasting["fault_count"]), (&json!(0), &json!(69), &json!(5)));
}

#[test]
fn a_house_bot_that_does_not_fit_the_limits_is_left_out_of_a_trial() {
    let folder = Folder::new();
    folder.write("bot.wat", bot(WAIT, ""));
    for memory in ["1MiB", "64KiB"] {
        let report =
            folder.json(&format!("check bot.wat --game paint --set rules.rounds=3 --set limits.memory={memory}"));
        assert_eq!(report["matches"].as_array().unwrap().len(), 6);
    }
}

/// A folder with a cache of its own.
struct WithScripts(Folder);

impl WithScripts {
    fn arena(&self, arguments: &str) -> Ran {
        Ran::of(self.0.command(arguments).env("ARENA_CACHE", self.0.path("cache")))
    }

    fn install(&self, language: &str, build: u32) -> String {
        self.0.write("interpreter.wat", interpreter(language, build));
        let listed = self.arena(&format!("interpreter install {language} interpreter.wat --json")).succeeded().json();
        listed[0]["hash"].as_str().unwrap().into()
    }

    /// Plays `bots` into `out` with no pin, and then makes its terms pin `python`. Gives their commitment.
    fn play_and_pin(&self, bots: &[&str], python: &str) -> String {
        let keys = "game = 'paint'\nmatches = 2\nrules.rounds = 3";
        self.0.write("a.py", "").write("b.js", "").write("tournament.toml", tournament(keys, bots));
        self.0.write("pinned.toml", format!("{keys}\ninterpreters.python = '{python}'"));
        self.arena("seed --out seed").succeeded();
        self.arena("run --seed-file seed --out out").succeeded();
        let pin = "UPDATE facts SET value = json_set(value, '$.terms.interpreters.python', ?) WHERE key = 'tournament'";
        Connection::open(self.0.path("out/results.db")).unwrap().execute(pin, [python]).unwrap();
        self.arena("export out --out public").succeeded();
        self.arena("commit pinned.toml --seed-file seed").succeeded().out
    }
}

#[test]
fn results_that_were_played_on_another_interpreter_than_the_pinned_one_do_not_verify() {
    let folder = WithScripts(Folder::new());
    let (pinned, used) = (folder.install("python", 1), folder.install("python", 2));
    let commitment = folder.play_and_pin(&["a.py", "house:random"], &pinned);
    for results in ["out", "public"] {
        folder.arena(&format!("verify {results} --commitment {commitment}")).failed(1, &["`a` ran on", &used, &pinned]);
    }
    std::fs::remove_dir_all(folder.0.path("public/modules")).unwrap();
    folder
        .arena(&format!("verify public --commitment {commitment}"))
        .failed(1, &[&used, "none of those that the terms pin"]);
}

#[test]
fn an_interpreter_that_has_no_pin_is_named_beside_one_that_has() {
    let folder = WithScripts(Folder::new());
    let (python, javascript) = (folder.install("python", 1), folder.install("javascript", 1));
    let commitment = folder.play_and_pin(&["a.py", "b.js"], &python);
    for results in ["out", "public"] {
        let said = folder.arena(&format!("verify {results} --commitment {commitment}")).succeeded().out;
        assert!(said.contains("pin no javascript interpreter") && said.contains(&javascript), "{said}");
        let ran_as = |entry| said.lines().find(|line| line.starts_with(entry)).unwrap().split_whitespace().last();
        assert_eq!((ran_as("a "), ran_as("b ")), (Some("python"), Some("javascript")));
    }
}

#[test]
fn nobody_commits_to_terms_that_the_listed_entries_cannot_play() {
    let folder = Folder::new();
    folder.arena("seed --out seed").succeeded();
    let commit = |keys: &str, copies: usize| {
        let file = format!("{keys}\n[[bots]]\npath = 'house:random'\ncopies = {copies}");
        folder.write("tournament.toml", file).arena("commit --seed-file seed")
    };
    let short = "game = 'paint'\nseats = 2\nmatches = 3";
    commit(short, 10).failed(2, &["at least 5 matches"]);
    commit("game = 'duel'", 3).failed(2, &["for 2 players, not 3"]);
    assert!(commit(short, 1).succeeded().err.contains("at most 6 entries"));
}

#[test]
fn a_comparison_is_played_at_the_files_table() {
    let folder = Folder::new();
    let compare = |keys: &str, options: &str| {
        folder.write("cup.toml", format!("game = 'paint'\nrules.rounds = 20\n{keys}"));
        folder.json(&format!("compare cup.toml house:hunter house:random --seed 1 --max-pairs 30 {options}"))
    };
    assert_eq!(compare("format = 'round-robin'", ""), compare("", "--head-to-head"));
    assert_eq!(compare("seats = 3", ""), compare("", "--against house:greedy house:hunter"));
    assert_ne!(compare("seats = 3", ""), compare("", ""));
    folder.write("cup.toml", "game = 'paint'\nseats = 1");
    folder.arena("check house:random --game cup.toml").failed(2, &["line 2", "`seats` must be at least 2"]);
}

#[test]
fn a_refused_command_leaves_nothing_behind() {
    let folder = storing_tournament("matches = 10\nlanes = 2");
    folder.json("run --seed 1 --out own");
    folder.json("run --seed 2 --out other --set rules.rounds=9");
    folder.json("run --seed 1 --out half --shard 0/2");
    for results in ["own", "other"] {
        folder.json(&format!("export {results} --out {results}-export"));
    }
    for (arguments, status) in [
        ("run --from other-export", 2),
        ("run --from other", 2),
        ("run --from own-export", 2),
        ("run --from own --seed 3", 2),
        ("run --set public_value=dice", 2),
        ("run --public-value 6", 2),
        ("run --shard 0/3 --seed 1", 2),
        ("merge half", 1),
        ("merge half other", 2),
        ("export half", 2),
        ("report own --match 999", 2),
    ] {
        folder.arena(&format!("{arguments} --out new/deeper")).failed(status, &[]);
        assert!(!folder.path("new").exists(), "{arguments}");
    }
    folder.write("mine/notes", "").arena("run --from other-export --out mine").failed(2, &["another tournament"]);
    assert_eq!(folder.path("mine").read_dir().unwrap().count(), 1);
    let before = folder.json("standings own");
    folder.arena("run --from own-export --out own --set matches=20").failed(2, &["an export"]);
    assert_eq!(folder.json("standings own"), before);
}

#[test]
fn a_tournament_in_which_some_entries_would_never_play_is_refused() {
    let folder = Folder::new();
    folder.write(
        "tournament.toml",
        "game = 'paint'\nseats = 2\nrules.rounds = 3\n[[bots]]\npath = 'house:random'\ncopies = 10",
    );
    folder.arena("run --set matches=4").failed(2, &["never play", "at least 5 matches", "`matches = 5`"]);
    let standings = folder.json("run --set matches=5");
    assert!(standings["standings"].as_array().unwrap().iter().all(|row| row["matches"] == 1));
}

#[test]
fn a_split_that_would_leave_shards_idle_is_refused_with_what_would_mend_it() {
    let folder = Folder::new();
    let keys = "game = 'paint'\nformat = 'round-robin'\nmatches = 2\nlanes = 16\nrules.rounds = 1";
    folder.write("tournament.toml", format!("{keys}\n[[bots]]\npath = 'house:random'\ncopies = 40"));
    folder.arena("run --seed 1 --shard 1/4").failed(2, &["1560 matches and another 0", "`matches = 8`"]);
    for (mended, share) in [("matches=8", 1_560), ("storage=match", 390)] {
        assert_eq!(folder.json(&format!("run --seed 1 --shard 1/4 --set {mended}"))["matches"], share);
    }
}

#[test]
fn a_limit_whose_unit_was_forgotten_is_refused() {
    let folder = Folder::new();
    let run = |limit: &str| {
        folder
            .write("tournament.toml", tournament(&format!("game = 'paint'\nmatches = 2\n[limits]\n{limit}"), &TWO))
            .arena("run")
    };
    for (limit, meant) in [
        ("turn = 50", "\"50ms\""),
        ("startup = '1000'", "\"1000ms\""),
        ("scripts.bank = 2e1", "\"20ms\""),
        ("memory = 64", "\"64MiB\""),
        ("storage = 1", "\"1MiB\""),
    ] {
        run(limit).failed(2, &["line 4", "no unit", meant]);
    }
    folder
        .arena("play paint house:random house:random --set limits.turn=50")
        .failed(2, &["--set limits.turn=50", "no unit"]);
    for limit in ["turn = '50 fuel'", "turn = 10_000", "bank = 0", "storage = 0"] {
        run(limit).succeeded();
    }
}

#[test]
fn a_rule_that_the_game_refuses_is_located_whatever_the_game_calls_it() {
    let folder = Folder::new();
    folder
        .write("bad.map", "not a map")
        .write("cup.toml", "game = 'blackfriday'\n[rules]\nrounds = 5\nmap = 'bad.map'");
    folder.arena("games cup.toml").failed(2, &["cup.toml, line 4"]);
    folder
        .arena("play cup.toml house:random --set rules.map=kiosk --set rules.rounds=0")
        .failed(2, &["--set rules.rounds=0"]);
}

#[test]
fn a_folder_keeps_the_defaults_that_it_began_with() {
    let folder = storing_tournament("matches = 4");
    let began = folder.json("run --seed 1 --set limits.turn=3ms");
    let path = began["folder"].as_str().unwrap();
    // Leaving a key out is a change, as long as its value was not the default.
    folder.arena(&format!("run --out {path}")).failed(2, &["`limits` differs"]);

    // Now it is as if a release in which the default was 3ms had begun it.
    let then = "UPDATE facts SET value = json_set(value, '$.limits.turn', 30000000) WHERE key = 'defaults'";
    assert_eq!(Connection::open(folder.path(path).join("results.db")).unwrap().execute(then, []).unwrap(), 1);
    assert_eq!(folder.json(&format!("run --out {path}")), began);
    assert_eq!(folder.json("run --seed 1"), began);
    assert_eq!(folder.digest(&format!("run --from {path} --out copy")), began["digest"]);
    assert_ne!(folder.digest("run --seed 1 --out fresh"), began["digest"]);
}

#[test]
fn a_replay_of_an_earlier_version_of_its_game_opens_and_one_of_a_later_asks_for_an_upgrade() {
    let folder = Folder::new();
    folder.json("play paint house:random house:greedy --set rules.rounds=9 --replay match.replay");
    let rewrite = |version| -> Digest {
        let mut replay = Replay::read(std::fs::File::open(folder.path("match.replay")).unwrap()).unwrap();
        let mut game = Game::built_in("paint").unwrap();
        (game.id.version, replay.game.version) = (version, version);
        // That version had no rule but `rounds`.
        let rules = json!({ "rounds": 9 });
        let table = game.table(rules.as_object().unwrap(), 2).unwrap();
        (replay.rules, replay.digest) =
            (rules.to_string(), replay.record.digest(&table, &replay.seed, &replay.fingerprints));
        folder.write("other.replay", replay.to_bytes());
        replay.digest
    };
    let digest = rewrite(0).to_string();
    assert_eq!(folder.digest("verify other.replay house:random house:greedy"), digest);
    folder.arena("watch other.replay --html other.html").succeeded();
    rewrite(99);
    folder.arena("verify other.replay").failed(2, &["version 99 of paint", "upgrade"]);
}
