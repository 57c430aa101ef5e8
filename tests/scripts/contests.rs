//! Entries in the forms of the contests that the games come from.

use crate::{Desk, assert_mentions, paint, paint_log};

/// The log of a Paint entry with this body.
#[track_caller]
fn entry_log(body: &str, rounds: u32) -> String {
    paint_log("entry.js", &format!("function(myself, grid, bots, gameInfo) {{\n{body}\n}}"), rounds)
}

#[test]
#[ignore = "needs the script interpreters"]
fn a_paint_entry_is_one_function_however_it_is_written() {
    let entries = [
        "function(myself) { console.log('ran'); }",
        "// A comment.\n/* Another. */ function (a, b, c, d) { console.log('ran'); }; // The end.",
        "function drunkard(myself, grid, bots, gameInfo) { console.log('ran'); }",
        "function turn(myself, grid, bots, gameInfo) { console.log(myself.length == 3 && 'ran'); }",
        "(myself, grid) => console.log('ran')",
        "(function(myself, grid) { console.log('ran'); })",
    ];
    for entry in entries {
        assert_eq!(paint_log("entry.js", entry, 1), "ran\n", "{entry}");
    }
}

#[test]
#[ignore = "needs the script interpreters"]
fn a_paint_entry_gets_plain_arrays_with_columns_first() {
    let entry = "function(myself, grid, bots, [round, rounds]) {
        const player = ([id, x, y]) => ({ id, x, y });
        if (![...arguments, ...grid, ...bots].every(Array.isArray)) throw 'not plain';
        const board = grid.map((_, y) => grid.map((column) => column[y]));
        console.log({ me: player(myself), round, rounds, players: bots.map(player), board });
        return 'down';
    }";
    let desk = Desk::with("entry.js", entry);
    let log = desk.log(&format!("paint entry.js {} --set rules.rounds=4 --views views", "house:random ".repeat(6)));
    assert_eq!(log, std::fs::read_to_string(desk.0.path("views")).unwrap());
}

#[test]
#[ignore = "needs the script interpreters"]
fn a_paint_entry_s_arguments_are_fresh_on_every_call() {
    let body = "const now = [...arguments];
        if (this.kept) console.log(JSON.stringify(this.kept) == this.text, JSON.stringify(now).includes('mine'));
        myself[0] = grid[0][0] = bots[0][0] = gameInfo[1] = 'mine';
        grid.pop();
        this.kept = now;
        this.text = JSON.stringify(now);
        return 'right';";
    assert_eq!(entry_log(body, 3), "true false\n".repeat(2));

    let spoil = "console.log(grid.every((column) => column.length == 6 && column.every((cell) => cell <= 2)
            && !column.mark && Object.isExtensible(column) && Array.isArray(column) && !(this.seen ??= new WeakSet).has(column)));
        grid[0][0] = 9;
        grid[1][0] = {};
        grid[2].mark = true;
        grid[3].length = 9;
        Object.preventExtensions(grid[4]);
        this.seen.add(grid[5]);";
    assert_eq!(entry_log(spoil, 3), "true\n".repeat(3));
}

#[test]
#[ignore = "needs the script interpreters"]
fn a_paint_entry_s_answer_is_compared_loosely() {
    let actions = |script: &str| {
        let played = Desk::with("bot.js", script).json(&format!("play {} --seed 1", paint("bot.js", 4)));
        assert_eq!(played["seats"][0]["faults"][0], serde_json::Value::Null);
        played["actions"].clone()
    };
    let entry =
        "function(a, b, c, [round]) { return [['up'], undefined, { toString: () => 'left' }, 'DOWN'][round - 1]; }";
    assert_eq!(
        actions(entry),
        actions("function turn(view) { return ['up', 'wait', 'left', 'wait'][view.round - 1]; }")
    );
    assert_ne!(actions(entry), actions("function turn(view) { return 'wait'; }"));
}

#[test]
#[ignore = "needs the script interpreters"]
fn a_paint_entry_that_throws_loses_only_that_move() {
    let entry = "function(myself, grid, bots, [round]) {
        if (round == 2) bots.filter(([id]) => id != myself[0] && (id - myself[0]) % 3 == 0)[0][1];
    }";
    let messages = Desk::with("entry.js", entry).bad_actions(&paint("entry.js", 4));
    assert_eq!(messages.len(), 1);
    assert_mentions(&messages[0], &["TypeError", "script:2"]);
}

#[test]
#[ignore = "needs the script interpreters"]
fn a_paint_entry_may_use_sloppy_mode_and_es2018() {
    let body = r"undeclared = 010;
        if (undeclared) { function inBlock() { return 1; } }
        class Box { constructor({ a, ...rest }) { this.all = { ...rest, a: a ** 2 }; } }
        with (Math) var most = max(...new Int16Array([3, 5]));
        console.log(undeclared, inBlock(), JSON.stringify(new Box({ a: 3, b: 1 }).all), most, /(?<=a)\d/.exec('1a2')[0], Math.random() < 1);";
    assert_eq!(entry_log(body, 1), "8 1 {\"b\":1,\"a\":9} 5 2 true\n");
}

#[test]
#[ignore = "needs the script interpreters"]
fn a_paint_entry_can_flood_fill_the_whole_board_recursively() {
    let entry = "function(myself, grid, bots, gameInfo) {
        let deepest = 0;
        function fill(x, y, depth) {
            if (x < 0 || y < 0 || x >= grid.length || y >= grid.length || grid[x][y] < 0) return 0;
            grid[x][y] = -1;
            deepest = Math.max(deepest, depth);
            let cells = 1;
            for (const [dx, dy] of [[0, 1], [0, -1], [1, 0], [-1, 0]]) cells += fill(x + dx, y + dy, depth + 1);
            return cells;
        }
        console.log(fill(0, 0, 1), deepest);
    }";
    let line = format!("paint entry.js {} --set rules.rounds=1", "house:random ".repeat(25));
    assert_eq!(Desk::with("entry.js", entry).log(&line), "6084 6084\n");
}

#[test]
#[ignore = "needs the script interpreters"]
fn a_paint_entry_keeps_its_state_for_one_match_and_to_itself() {
    let entry = "function entry(myself, grid, bots, gameInfo) {
        if (!Object.keys(this).length) this.count = ((calls) => () => ++calls)(0);
        entry.calls = (entry.calls || 0) + 1;
        calls = (window.calls || 0) + 1;
        localStorage.calls = +(localStorage.calls || 0) + 1;
        const counts = [this.count(), entry.calls, calls, localStorage.calls];
        if (this === window || counts.some((count) => count != gameInfo[0])) throw counts;
    }";
    let desk = Desk::with("entry.js", entry);
    let file = "game = 'paint'\nformat = 'free-for-all'\nmatches = 4\nrules.rounds = 3\nbots = [{ path = 'entry.js', copies = 2 }]";
    desk.0.write("tournament.toml", file);
    let ran = desk.json("run --seed 1");
    assert_eq!(ran["moves"], 24);
    assert!(ran["standings"].as_array().unwrap().iter().all(|entry| entry["faults"] == 0), "{ran}");
}

#[test]
#[ignore = "needs the script interpreters"]
fn local_storage_holds_strings_as_a_browser_s_does() {
    let body = "const store = window.localStorage;
        console.log(store === localStorage, store.length, store.getItem('a'), store.a);
        store.setItem('a', 1);
        store.b = [2, 3];
        store.c = {};
        store.removeItem('c');
        console.log([store.a, store.getItem('b')], 'a' in store, Object.keys(store), store.key(1));";
    assert_eq!(entry_log(body, 1), "true 0 null undefined\n[\"1\",\"2,3\"] true [\"a\",\"b\"] b\n");
}

#[test]
#[ignore = "needs the script interpreters"]
fn a_paint_entry_has_a_console_dates_and_promises() {
    let body = "console.log('round', gameInfo[0], this.resolved, new Date().getUTCFullYear());
        Promise.resolve(7).then((value) => { this.resolved = value; });";
    assert_eq!(entry_log(body, 2), "round 1 undefined 2000\nround 2 7 2000\n");
}

#[test]
#[ignore = "needs the script interpreters"]
fn a_comparator_that_returns_a_boolean_still_sorts_a_short_array() {
    assert_eq!(entry_log("console.log([3, 1, 4, 2].sort((a, b) => a > b));", 1), "[1,2,3,4]\n");
}

#[test]
#[ignore = "needs the script interpreters"]
fn a_frequency_entry_plays_as_the_same_strategy_does_on_the_view() {
    let entry = "def helper(rows, me): return next(row for row in rows if row[0] is me)
def saver(info, me, round):
    assert len(info) == 20 and sum(row[0].__name__ == 'saver' for row in info) == 10 and 1 <= round <= 40
    _, score, freq = helper(info, me)
    info.clear()
    return [me, 1, 1] if freq < 2 else (me, 0, score % 7 != 6, 'ignored')";
    let desk = Desk::with("entry.py", entry);
    let plain = "def turn(view):
    _, score, freq = view.pieces[view.me]
    is_up = freq < 20 or score % 7 != 6
    return {'target': view.me, 'stat': 'freq' if freq < 20 else 'score', 'direction': 'up' if is_up else 'down'}";
    desk.0.write("plain.py", plain);
    let [entry, plain] = ["entry.py", "plain.py"]
        .map(|bot| desk.json(&format!("play frequency {bot} house:random --set rules.rounds=40 --seed 1")));
    assert_eq!(entry["seats"][0]["faults"][0], serde_json::Value::Null);
    assert_eq!(entry["actions"], plain["actions"]);
}

#[test]
#[ignore = "needs the script interpreters"]
fn a_frequency_entry_s_bad_reply_wastes_the_turn() {
    let entry = "def bot(info, me, round): return replies.pop(0)(me) if replies else [info[0][0], 0, 0]
replies = [lambda me: None, lambda me: [me, 0], lambda me: [3, 0, 1], lambda me: [me, 2, 1], lambda me: [me, -1, 1]]";
    let messages = Desk::with("entry.py", entry).bad_actions("frequency entry.py house:random --set rules.rounds=2");
    assert_eq!(messages.len(), 5);
    messages.iter().for_each(|message| assert_mentions(message, &["increase]"]));
}

const SPIDERS_PROGRAM: &str = r#"import sys
import math

base_x, base_y = [int(i) for i in input().split()]
heroes = int(sys.stdin.readline())

def turn(monsters):
    return min(monsters, key=lambda at: math.dist(at, (base_x, base_y)), default=None)

def main():
    while True:
        for _ in range(2):
            health, mana = map(int, input().split())
        entities = [list(map(int, input().split())) for _ in range(int(input()))]
        target = turn([entity[2:4] for entity in entities if entity[1] == 0])
        print("health", health, file=sys.stderr, flush=True)
        for _ in range(heroes):
            print("MOVE %d %d" % tuple(target) if target else "WAIT")

if __name__ == "__main__":
    main()
"#;

#[test]
#[ignore = "needs the script interpreters"]
fn a_python_program_that_reads_standard_input_runs_unchanged() {
    let desk = Desk::with("program.py", SPIDERS_PROGRAM);
    desk.0.write("idle.py", SPIDERS_PROGRAM.replace("if target else", "if False else"));
    let seat = desk.first_seat("spiders program.py idle.py");
    assert_eq!((&seat["won"], &seat["faults"][0]), (&true.into(), &serde_json::Value::Null), "{seat}");
    assert!(seat["log"].as_str().unwrap().lines().all(|line| line.starts_with("health ")), "{seat}");

    let json = "import json, sys\nfor line in sys.stdin: view = json.loads(line); print('up')\nprint(view['round'], file=sys.stderr)";
    assert_eq!(paint_log("program.py", json, 3), "3\n");
}

#[test]
#[ignore = "needs the script interpreters"]
fn a_python_program_s_exception_ends_it_with_a_traceback() {
    let seat = Desk::with("program.py", "input()\n1 / 0").first_seat(&paint("program.py", 1));
    assert_eq!(seat["faults"][0]["kind"], "exited");
    assert_mentions(seat["log"].as_str().unwrap(), &["line 2", "1 / 0", "ZeroDivisionError"]);
}

#[test]
#[ignore = "needs the script interpreters"]
fn a_python_program_that_ignores_the_end_of_input_is_not_blamed() {
    let program = "while True:\n  try: input()\n  except: pass\n  print('up')";
    assert_eq!(Desk::with("program.py", program).first_seat(&paint("program.py", 3))["faults"], serde_json::json!([]));
}
