//! Games as plugins, and the conformance suite that every game must pass.

use crate::bots::{bot, tournament};
use crate::harness::{Folder, repository};
use arena_game_api::{
    About, Declaration, Fouls, Placing, Random, Reply, RuleValues, Scene, Seat, choice, rulebook, rules,
};
use arena_play::{Game, conformance};
use serde_json::json;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

fn with_plugins() -> Folder {
    let folder = Folder::new();
    for path in ["builtin/paint.wasm", "builtin/duel.wasm", "cycles/cycles.wasm"] {
        folder.write(path.split_once('/').unwrap().1, std::fs::read(repository("example-games").join(path)).unwrap());
    }
    folder
}

#[test]
fn every_game_conforms() {
    let folder = with_plugins();
    let games = [
        "paint --set rules.rounds=300",
        "duel",
        "duel --set rules.vengeance=true",
        "frequency --set rules.rounds=300",
        "blackfriday",
        "spiders",
    ];
    for game in games.into_iter().chain(["paint.wasm --set rules.rounds=100", "duel.wasm", "cycles.wasm"]) {
        assert!(folder.json(&format!("check --game {game}"))["checked"][0]["moves"].as_u64().unwrap() > 0, "{game}");
    }
}

#[test]
fn a_built_in_game_plays_the_same_as_a_plugin() {
    let folder = with_plugins();
    for (game, bots) in
        [("paint", "house:search house:plain house:hunter house:learner"), ("duel", "house:random house:optimal")]
    {
        for seed in 0..3 {
            let [built_in, plugin] =
                ["", ".wasm"].map(|suffix| folder.json(&format!("play {game}{suffix} {bots} --seed {seed}")));
            assert_eq!((&plugin["actions"], &plugin["seats"]), (&built_in["actions"], &built_in["seats"]));
        }
    }
}

#[test]
fn results_and_replays_carry_their_plugin() {
    let folder = with_plugins();
    let wander = "(call $random (i32.const 0) (i32.const 1)) (i32.store (local.get $action) (i32.and (i32.load (i32.const 0)) (i32.const 1)))";
    folder
        .write("bot.wat", bot(wander, ""))
        .write("tournament.toml", tournament("game = 'cycles.wasm'\nmatches = 6", &["bot.wat"]) + "copies = 3");
    let digest = folder.digest("run --out out");
    std::fs::remove_file(folder.path("cycles.wasm")).unwrap();
    folder.json("export out --out public");
    assert_eq!([folder.digest("verify out"), folder.digest("verify public")], [digest.clone(), digest]);
    assert_eq!(folder.digest("replay public 2"), folder.digest("verify match-2.replay"));
}

/// A plugin that describes itself as duel does, does `advance` when asked for a step, and has seat 0 win.
fn referee(folder: &Folder, advance: &str) -> String {
    let mut about = folder.json("games duel");
    let schema = json!({ "Ok": about["schema"].take() }).to_string();
    let about = about.to_string();
    let outcome = json!(Placing::by_score(&[1, 0])).to_string();
    let data = |at: usize, text: &str| {
        format!("(data (i32.const {at}) \"{}\")", text.bytes().map(|byte| format!("\\{byte:02x}")).collect::<String>())
    };
    let answer = |at: u64, text: &str| format!("(return (i64.const {}))", at << 32 | text.len() as u64);
    format!(
        r#"(module (memory (export "memory") 1) {} {} {} {}
            (func (export "arena_buffer") (param i32) (result i32) (i32.const 40000))
            (func $advance (result i64) {advance})
            (func (export "arena_referee_1") (param $request i32) (param i32) (result i64)
                (if (i32.eq (local.get $request) (i32.const 0)) (then {}))
                (if (i32.eq (local.get $request) (i32.const 1)) (then {}))
                (if (i32.eq (local.get $request) (i32.const 3)) (then (return (call $advance))))
                (if (i32.eq (local.get $request) (i32.const 5)) (then {}))
                (if (i32.eq (local.get $request) (i32.const 6)) (then {}))
                (i64.const 0)))"#,
        data(1_000, &about),
        data(20_000, &schema),
        data(500, &outcome),
        data(900, "[0,1]"),
        answer(1_000, &about),
        answer(20_000, &schema),
        answer(500, &outcome),
        answer(900, "[0,1]"),
    )
}

#[test]
fn in_a_game_that_seat_0_always_wins_all_tie_and_the_bias_is_reported() {
    let folder = Folder::new();
    let bots = ["house:risk", "house:combo", "house:always"];
    // A step of 28 zero bytes has nobody to act, and so is the last.
    folder.write("rigged.wat", referee(&folder, "(i64.const 28)"));
    folder.write("tournament.toml", tournament("game = 'rigged.wat'\nformat = 'round-robin'\nmatches = 10", &bots));
    let standings = folder.json("run --out out");
    assert_eq!([0, 1, 2].map(|place| standings["standings"][place]["rank"].as_u64().unwrap()), [1; 3]);
    assert!(folder.arena("standings out").out.contains("Seats matter: seat 0 won 100.0%"));
}

#[test]
fn a_broken_referee_fails_the_match_and_blames_no_bot() {
    let folder = Folder::new();
    folder.write("tournament.toml", tournament("game = 'broken.wat'", &["house:risk", "house:combo"]));
    let words = |words: &[i32]| {
        let stores: String = words
            .iter()
            .enumerate()
            .map(|(at, word)| format!("(i32.store (i32.const {}) (i32.const {word}))", 4 * at))
            .collect();
        format!("{stores} (i64.const 100)")
    };
    for (advance, phrase) in [
        ("unreachable".into(), "in advance"),
        ("(loop $spin (br $spin)) unreachable".into(), "out_of_fuel"),
        ("(i64.const -1)".into(), "over the limit"),
        ("(i64.const 0x1_0000_0000_0010)".into(), "outside its memory"),
        ("(i64.const 3)".into(), "ends too soon"),
        (words(&[1, 4, 0x0505_0505]), "a seat twice, or one that does not exist"),
        (words(&[1, 0, 1, 1]), "a foul on a seat that did not act"),
        (words(&[1, 0, 0, 0, 4, -1]), "outside the view's arrays"),
    ] {
        folder.write("broken.wat", referee(&folder, &advance));
        let ran = folder
            .arena("run --json --jobs 1")
            .failed(1, &["match 0", "the game's referee failed", phrase, "no bot is to blame"]);
        assert_eq!(ran.out, "");
    }
    folder
        .write("broken.wat", referee(&folder, "unreachable"))
        .arena("check --game broken.wat")
        .failed(1, &["referee failed"]);
    folder.write("broken.wat", bot("", "")).arena("run").failed(2, &["broken.wat is not a game plugin"]);
}

rules! { struct Rules { flaw: String = String::new() } }
choice! { enum Pass { Pass } }

/// A game of one turn, with the flaw that its rules name.
struct Flawed {
    flaw: String,
    scores: Vec<i64>,
}

impl arena_game_api::Game for Flawed {
    type Rules = Rules;
    type View = ();
    type Action = Pass;

    fn about() -> About {
        About { reply_lines: Some(1), ..About::new("flawed", "", 2..=2) }
    }
    fn declare(_: &Rules, _: usize, _: &mut Declaration) -> Result<(), String> {
        Ok(())
    }
    fn start(rules: &Rules, _: usize, _: Random) -> Flawed {
        Flawed { flaw: rules.flaw.clone(), scores: Vec::new() }
    }
    fn next_turn(&mut self, acting: &mut Vec<Seat>) -> u32 {
        acting.extend(Seat::all(2).filter(|_| self.scores.is_empty()));
        1
    }
    fn apply(&mut self, replies: &[(Seat, Reply<Pass>)], _: &mut Fouls) {
        static MATCHES: AtomicI64 = AtomicI64::new(0);
        let score = |(_, reply): &(Seat, Reply<Pass>)| match self.flaw.as_str() {
            "memory" => MATCHES.fetch_add(1, Relaxed),
            "text" => matches!(reply, Reply::Text(_)).into(),
            _ => 0,
        };
        self.scores = replies.iter().map(score).collect();
    }
    fn outcome(&self) -> Vec<Placing> {
        let rank = |placing| Placing { rank: if self.flaw == "ranks" { 2 } else { 1 }, ..placing };
        Placing::by_score(&self.scores).into_iter().map(rank).collect()
    }
    fn scene(&self, _: Option<Seat>) -> Scene {
        Scene::new(1, 1)
    }
    fn write_input(&self, _: Seat, _: bool, text: &mut Vec<u8>) {
        text.push(b'\n');
    }
}

#[test]
fn the_conformance_suite_finds_flaws() {
    let check = |flaw: &str| {
        conformance::check(
            &Game::new(rulebook::<Flawed>(), None),
            &RuleValues::from_iter([("flaw".into(), flaw.into())]),
        )
    };
    assert!(check("none").is_ok());
    for (flaw, phrase) in [("memory", "two different matches"), ("text", "as text"), ("ranks", "must rank every seat")]
    {
        assert!(check(flaw).unwrap_err().to_string().contains(phrase), "{flaw}");
    }
}
