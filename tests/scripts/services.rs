//! Storage, random numbers, clocks and libraries.

use crate::{Desk, paint, paint_log};

#[test]
#[ignore = "needs the script interpreters"]
fn storage_lasts_for_the_tournament() {
    let javascript = "function turn(view) { return 'wait'; }
        function finish(view, ranks) {
            const { storage } = arena;
            storage.set('matches', Number(storage.get('matches') ?? 0) + 1);
            storage.set('gone', new Uint8Array([0, 255]));
            const kept = storage.getBytes('gone')[1] == 255 && storage.remove('gone') && !storage.remove('gone');
            storage.set('report', [kept, storage.keys(), ranks.all.length].join(' '));
        }";
    let python = "from arena import storage
def turn(view): return 'wait'
def finish(view, ranks):
    storage['matches'] = str(int(storage.get('matches', 0)) + 1)
    with open('/data/gone', 'wb') as file: file.write(bytes([0, 255]))
    kept = storage.pop('gone')[1] == 255 and 'gone' not in storage
    storage['report'] = f'{kept} {\",\".join(storage)} {len(ranks.all)}'.lower()";
    let file = "game = 'paint'\nformat = 'free-for-all'\nmatches = 4\nrules.rounds = 3
        bots = [{ path = 'js.js' }, { path = 'py.py' }]";
    let desk = Desk::with("tournament.toml", file);
    desk.0.write("js.js", javascript).write("py.py", python);
    let digests = [1, 2].map(|jobs| desk.json(&format!("run --seed 1 --jobs {jobs} --out out{jobs}"))["digest"].take());
    assert!(digests[0].is_string() && digests[0] == digests[1]);
    for bot in ["js", "py"] {
        assert_eq!(desk.json(&format!("storage out2 {bot} matches"))["text"], "4");
        assert_eq!(desk.json(&format!("storage out2 {bot} report"))["text"], "true matches,report 2");
    }
}

#[test]
#[ignore = "needs the script interpreters"]
fn a_long_script_starts_within_its_budget() {
    for (bot, comment, turn) in
        [("bot.js", "//", "function turn(view) { return 'up'; }"), ("bot.py", "#", "def turn(view): return 'up'")]
    {
        let script = format!("{comment} {}\n", "long ".repeat(10)).repeat(5_000) + turn;
        assert_eq!(paint_log(bot, &script, 1), "");
    }
}

#[test]
#[ignore = "needs the script interpreters"]
fn a_full_quota_is_an_exception() {
    let javascript =
        "try { arena.storage.set('k', 'x'.repeat(1 << 21)); } catch (error) { console.log(error.message); }
        function turn(view) { return 'wait'; }";
    let python = "import arena
try: arena.storage['k'] = bytes(1 << 21)
except ValueError as error: arena.log(error)
def turn(view): return 'wait'";
    for (bot, script) in [("bot.js", javascript), ("bot.py", python)] {
        assert!(paint_log(bot, script, 1).starts_with("the storage quota is used up"), "{bot}");
    }
}

#[test]
#[ignore = "needs the script interpreters"]
fn random_numbers_follow_the_seed_and_the_seat() {
    let scripts = [
        ("bot.js", "function turn(view) { console.log(Math.random()); return 'wait'; }"),
        ("bot.py", "import random\ndef turn(view):\n    print(random.random())\n    return 'wait'"),
    ];
    for (bot, script) in scripts {
        let desk = Desk::with(bot, script);
        let [first, again, other] = [1, 1, 2].map(|seed| desk.json(&format!("play paint {bot} {bot} --seed {seed}")));
        assert_eq!(first, again);
        assert_ne!(first["seats"][0]["log"], first["seats"][1]["log"]);
        assert_ne!(first["seats"][0]["log"], other["seats"][0]["log"]);
    }
}

#[test]
#[ignore = "needs the script interpreters"]
fn every_clock_shows_the_fuel_spent() {
    let javascript = "function turn(view) {
        const clocks = () => [performance.now(), Date.now(), arena.clock() / 1e6, -arena.fuelLeft() / 1e7];
        while (Date.now() % 2 == 0);
        const start = clocks();
        while (performance.now() - start[0] < 45);
        console.log(...clocks().map((now, index) => Math.round(now - start[index])), new Date().getFullYear());
        return 'wait';
    }";
    assert_eq!(paint_log("bot.js", javascript, 1), "45 45 45 45 2000\n");
    let python = "import arena, time
def clocks(): return time.perf_counter(), time.time(), time.process_time(), arena.clock() / 1e9, -arena.fuel_left() / 1e10
def turn(view):
    start = clocks()
    while time.perf_counter() - start[0] < 0.045: pass
    print(*(round(1000 * (now - then)) for now, then in zip(clocks(), start)), time.gmtime().tm_year)
    return 'wait'";
    assert_eq!(paint_log("bot.py", python, 1), "45 45 45 45 45 2000\n");
}

#[test]
#[ignore = "needs the script interpreters"]
fn python_imports_the_usual_modules_within_the_smallest_default_limits() {
    let script = "import bisect, collections, copy, dataclasses, enum, functools, heapq, itertools, json, math
import random, re, statistics, time, typing
def turn(view): return {'target': view.me, 'stat': 'score', 'direction': 'up'}
def finish(view, ranks): print(json.dumps([math.isqrt(17), re.sub('b+', 'c', 'abb'), statistics.mean([1, 2])]))";
    assert_eq!(
        Desk::with("bot.py", script).log("frequency bot.py house:random --set rules.rounds=50"),
        "[4, \"ac\", 1.5]\n"
    );
}

#[test]
#[ignore = "needs the script interpreters"]
fn every_module_in_the_library_can_be_imported() {
    let names = include_str!("../../bot-sdk/python/freeze.py").split("STANDARD = \"\"\"").nth(1).unwrap();
    let names = names.split('"').next().unwrap();
    let script =
        format!("for name in '''{names}'''.split(): __import__(name)\nprint(name)\ndef turn(view): return 'up'");
    let log = Desk::with("bot.py", &script).log(&format!("{} --set limits.startup=1s", paint("bot.py", 1)));
    assert_eq!(log.trim(), names.split_whitespace().last().unwrap());
}
