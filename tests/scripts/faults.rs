//! How a script's mistakes are reported.

use crate::{Desk, assert_mentions, paint};

#[test]
#[ignore = "needs the script interpreters"]
fn an_exception_gives_its_traceback_and_the_script_plays_on() {
    let javascript = "let turns = 0;\nfunction think() {\n  throw new TypeError(`turn ${++turns}`);\n}
        function turn(view) { return think(); }\nfunction finish() { think(); }";
    let python = "turns = []\ndef think():\n  turns.append(0); raise TypeError(f'turn {len(turns)}')
def turn(view): return think()\ndef finish(view, ranks): think()";
    for (bot, script, place) in [("bot.js", javascript, "at think (script:3"), ("bot.py", python, "line 3, in think")] {
        let messages = Desk::with(bot, script).bad_actions(&paint(bot, 2));
        assert_eq!(messages.len(), 3);
        assert_mentions(&messages[1], &["TypeError: turn 2", place, "return think()"]);
        assert_mentions(&messages[2], &["TypeError: turn 3", "finish"]);
        assert!(!messages[1].contains("prelude"), "{}", messages[1]);
    }
}

#[test]
#[ignore = "needs the script interpreters"]
fn a_script_that_cannot_start_says_why() {
    let scripts: [(_, _, &[&str]); 6] = [
        ("bot.js", "function turn(view) {\n  return up down;\n}", &["SyntaxError", "script:2", "return up down;"]),
        ("bot.js", "function (myself) {\n  return up down;\n}", &["SyntaxError", "script:2"]),
        ("bot.js", "function trun(view) {}", &["no function `turn`", "help:"]),
        ("bot.py", "def turn(view):\n  return up down", &["SyntaxError", "line 2", "return up down"]),
        ("bot.py", "import numpy", &["line 1", "No module named 'numpy'"]),
        ("bot.py", "", &["no function `turn`", "help:"]),
    ];
    for (bot, script, phrases) in scripts {
        assert_mentions(&Desk::with(bot, script).bad_actions(&paint(bot, 1))[0], phrases);
    }
}

#[test]
#[ignore = "needs the script interpreters"]
fn a_script_can_recurse_6500_calls() {
    let javascript = "const depth = (left) => left && 1 + depth(left - 1);
        function turn(view) { console.log(depth(6500)); return 'up'; }";
    let python = "def depth(left): return left and 1 + depth(left - 1)
def turn(view): print(depth(6500)); return 'up'";
    for (bot, script) in [("bot.js", javascript), ("bot.py", python)] {
        assert_eq!(Desk::with(bot, script).log(&paint(bot, 1)), "6500\n");
    }
}

#[test]
#[ignore = "needs the script interpreters"]
fn runaway_recursion_is_the_language_s_own_error() {
    let javascript = [
        "function run() { run(); }",
        "function run() { [1].forEach(() => run()); }",
        "function run() { run.call(this); }",
        "function run() { new run(); }",
        "function run() { return { get endless() { return this.endless; } }.endless; }",
        "function run() { return '' + { toString() { return '' + this; } }; }",
    ];
    let python = [
        "def run(): run()",
        "import functools\n@functools.cache\ndef run(): run()",
        "def run(): sum(run() for _ in [1])",
        "def run(): sorted([1], key=lambda _: run())",
        "class run:\n  def __init__(self): run()",
        "import json\ndef run(): json.loads('[' * 100000)",
    ];
    let javascript = javascript.map(|run| ("bot.js", format!("{run} function turn(view) {{ run(); }}"), "RangeError"));
    let python = python.map(|run| ("bot.py", format!("{run}\ndef turn(view): run()"), "RecursionError"));
    for (bot, script, error) in javascript.into_iter().chain(python) {
        assert_mentions(&Desk::with(bot, &script).bad_actions(&paint(bot, 1))[0], &[error]);
    }
}

#[test]
#[ignore = "needs the script interpreters"]
fn running_out_of_memory_is_the_language_s_own_error() {
    let scripts = [
        ("bot.js", "function turn(view) { new Uint8Array(1 << 26); }", "out of memory"),
        ("bot.js", "function turn(view) { for (let list; ; ) list = { list }; }", "out of memory"),
        ("bot.py", "def turn(view): bytearray(1 << 26)", "MemoryError"),
    ];
    for (bot, script, error) in scripts {
        assert_mentions(
            &Desk::with(bot, script).bad_actions(&format!("{} --set limits.turn=1s", paint(bot, 1)))[0],
            &[error],
        );
    }
}

#[test]
#[ignore = "needs the script interpreters"]
fn an_endless_loop_runs_out_of_fuel() {
    for (bot, script) in
        [("bot.js", "function turn(view) { for (;;); }"), ("bot.py", "def turn(view):\n while 1: pass")]
    {
        assert_eq!(Desk::with(bot, script).first_seat(&paint(bot, 1))["faults"][0]["kind"], "out_of_fuel");
    }
}
