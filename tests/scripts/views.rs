//! What a script is shown, and what it may answer.

use crate::harness::repository;
use crate::{Desk, assert_mentions, paint, paint_log};

#[test]
#[ignore = "needs the script interpreters"]
fn starters_pass_the_check_and_play_every_game_within_its_default_limits() {
    let desk = Desk::with("cycles.wasm", "");
    std::fs::copy(repository("example-games/cycles/cycles.wasm"), desk.0.path("cycles.wasm")).unwrap();
    for game in ["paint", "frequency", "duel", "blackfriday", "spiders", "cycles.wasm"] {
        for language in ["javascript", "python"] {
            let bot = format!("{language}-{game:.4}");
            desk.arena(&format!("new {bot} --game {game} --lang {language}")).succeeded();
            let log = desk.log(&format!("{game} {bot} {bot}"));
            assert!(log.starts_with("rank "), "{bot}: {log}");
        }
    }
    for bot in ["javascript-pain --game paint", "python-cycl --game cycles.wasm"] {
        desk.arena(&format!("check {bot}")).succeeded();
    }
}

#[test]
#[ignore = "needs the script interpreters"]
fn a_script_sees_what_the_json_door_shows() {
    let javascript = "function turn(view) { console.log(view); return ANSWER; }";
    let python = r#"
import json
def plain(value):
    if hasattr(value, "__match_args__"):
        return {name.rstrip("_"): plain(getattr(value, name)) for name in value.__match_args__}
    return [plain(item) for item in value] if isinstance(value, (tuple, memoryview)) else value
def turn(view):
    print(json.dumps({name: plain(getattr(view, name)) for name in dir(view) if name[0] != "_"}))
    return ANSWER
"#;
    let games = [
        ("paint", r#""left""#),
        ("blackfriday", r#""wait""#),
        ("frequency", r#"{"target": 3, "stat": "score", "direction": "up"}"#),
    ];
    let parse = |lines: &str| -> Vec<serde_json::Value> { lines.lines().map(|line| line.parse().unwrap()).collect() };
    for (game, answer) in games {
        for (bot, script) in [("bot.js", javascript), ("bot.py", python)] {
            let desk = Desk::with(bot, &script.replace("ANSWER", answer));
            let seat = desk.first_seat(&format!(
                "{game} {bot} house:random --set rules.rounds=4 --set limits.turn=1s --views views"
            ));
            let shown = parse(&std::fs::read_to_string(desk.0.path("views")).unwrap());
            assert!(shown.len() >= 3, "{game}: {seat}");
            assert_eq!(parse(seat["log"].as_str().unwrap()), shown, "{bot} in {game}");
        }
    }
}

#[test]
#[ignore = "needs the script interpreters"]
fn a_record_that_is_kept_does_not_change() {
    let javascript = "let first, x;
        function turn(view) {
            if (!first) [first, x] = [view.me, view.me.x];
            else console.log(first.x == x, view.me.x == x);
            return view.me.x ? 'left' : 'right';
        }";
    assert_eq!(paint_log("bot.js", javascript, 2), "true false\n");
    let python = "kept = []
def turn(view):
    if kept: print(kept[0].x == kept[1], view.me.x == kept[1])
    kept.extend([view.me, view.me.x])
    return 'left' if view.me.x else 'right'";
    assert_eq!(paint_log("bot.py", python, 2), "True False\n");
}

#[test]
#[ignore = "needs the script interpreters"]
fn the_view_cannot_be_written() {
    let javascript = "function turn(view) {
        const before = JSON.stringify(view);
        view.round = view.me.x = view.players[0].id = view.board[0][0] = view.board[1] = 99;
        console.log(JSON.stringify(view) == before, view.players.pop() && view.players.length);
        return 'wait';
    }";
    assert_eq!(paint_log("bot.js", javascript, 2), "true 1\n".repeat(2));
    let python = "def turn(view):
    for place in ['view.round', 'view.me.x', 'view.players[0]', 'view.board[0][0]']:
        try: exec(f'{place} = 9')
        except (AttributeError, TypeError): print('no', end=' ')
    return 'wait'";
    assert_eq!(paint_log("bot.py", python, 1), "no ".repeat(4));
}

#[test]
#[ignore = "needs the script interpreters"]
fn actions_take_the_forms_of_the_json_door() {
    let orders = r#"[{"Move": {"y": 2000, "x": 1000.0}}, "WAIT", {"wait": {}}]"#;
    let desk = Desk::with("bot.js", &format!("function turn(view) {{ return {orders}; }}"));
    desk.0.write("bot.py", format!("def turn(view): return {orders}"));
    desk.0.write("text.py", "import os\nwhile os.read(0, 65536): print('MOVE 1000 2000\\nWAIT\\nWAIT')");
    let outcome = |bot: &str| {
        let played = desk.json(&format!("play spiders {bot} house:random --seed 1"));
        assert_eq!(played["seats"][0]["faults"][0], serde_json::Value::Null, "{bot}");
        (played["moves"].clone(), played["seats"][0]["score"].clone(), played["seats"][1]["fuel"].clone())
    };
    assert_eq!([outcome("bot.js"), outcome("bot.py")], [outcome("text.py"), outcome("text.py")]);
}

#[test]
#[ignore = "needs the script interpreters"]
fn a_wrong_action_is_explained() {
    let answers = r#"["up", {"target": 1.5}, {"target": 1, "stat": "speed"}, {"target": 1, "aim": 2}]"#;
    let desk = Desk::with("bot.js", &format!("const all = {answers}; function turn(view) {{ return all.shift(); }}"));
    desk.0.write("bot.py", format!("all = {answers}\ndef turn(view): return all.pop(0) if all else None"));
    for bot in ["bot.js", "bot.py"] {
        let messages = desk.bad_actions(&format!("frequency {bot} house:random --set rules.rounds=1"));
        assert_mentions(&messages[0], &["up", "is not an action: expected an object with the keys target, stat"]);
        assert_mentions(&messages[1], &["1.5", "a 32-bit integer for `target`"]);
        assert_mentions(&messages[2], &[r#"one of "score", "freq" for `stat`"#]);
        assert_mentions(&messages[3], &["aim", "an object with the keys"]);
        assert_mentions(&messages[4], &["is not an action"]);
    }
}

#[test]
#[ignore = "needs the script interpreters"]
fn a_script_saved_on_windows_behaves_as_a_clean_one() {
    let scripts = [
        ("bot.js", "function turn(view) {\n  console.log(`é\nb`);\n  return view.no.such;\n}\n"),
        ("bot.py", "def turn(view):\n    print('''é\nb''')\n    return view.no\n"),
    ];
    for (bot, script) in scripts {
        let outcomes = [script.into(), format!("\u{feff}{}", script.replace('\n', "\r\n"))].map(|saved: String| {
            let desk = Desk::with(bot, &saved);
            (desk.first_seat(&paint(bot, 1))["log"].take(), desk.bad_actions(&paint(bot, 1)))
        });
        assert_eq!(outcomes[0].0, "é\nb\n");
        assert_eq!(outcomes[0], outcomes[1]);
    }
}
