//! `arena interpreter`, each time with an empty cache.

use crate::harness::{Folder, Ran, repository};
use crate::{Desk, paint};

fn arena(folder: &Folder, line: &str) -> Ran {
    Ran::of(folder.command(line).env("ARENA_CACHE", folder.path("cache")))
}

#[test]
fn a_missing_interpreter_gives_the_command_that_builds_it() {
    let folder = Folder::new();
    folder.write("bot.py", "");
    arena(&folder, "play paint bot.py bot.py").failed(2, &["`arena interpreter build python`"]);
    assert!(arena(&folder, "interpreter").succeeded().out.contains("`arena interpreter build javascript`"));
}

#[test]
fn a_bot_cannot_be_installed_as_an_interpreter() {
    let folder = Folder::new();
    folder.write("bot.wasm", std::fs::read(repository("example-bots/paint/random/bot.wasm")).unwrap());
    arena(&folder, "interpreter install python bot.wasm").failed(2, &["bot.wasm is not a python interpreter"]);
}

#[test]
#[ignore = "needs the script interpreters"]
fn a_source_with_another_hash_is_refused() {
    let folder = Folder::new();
    folder.write("source/quickjs.c", "");
    arena(&folder, "interpreter build javascript --source source").failed(1, &["is not the source of QuickJS"]);
    arena(&folder, "interpreter build python --source source/quickjs.c").failed(1, &["is not the source of CPython"]);
}

#[test]
#[ignore = "needs the script interpreters"]
fn an_installed_interpreter_has_the_organiser_s_hash_and_plays_the_same_match() {
    let desk = Desk::with("bot.js", "function turn(view) { return 'up'; }");
    let built = desk.json("interpreter")[0].take();
    std::fs::copy(built["file"].as_str().unwrap(), desk.0.path("theirs.wasm")).unwrap();
    let installed = arena(&desk.0, "interpreter install javascript theirs.wasm --json").succeeded().json();
    assert_eq!(installed[0]["hash"], built["hash"]);
    arena(&desk.0, "interpreter install python theirs.wasm").failed(2, &["is not a python interpreter"]);

    let line = format!("play {} --seed 1 --json", paint("bot.js", 4));
    assert_eq!(arena(&desk.0, &line).succeeded().out, desk.arena(&line).out);

    for (hash, status) in [(built["hash"].as_str().unwrap(), 0), (&"0".repeat(64), 2)] {
        desk.0.write(
            "pinned.toml",
            format!("game = 'paint'\nformat = 'free-for-all'\ninterpreters.javascript = '{hash}'"),
        );
        let ran = desk.arena("play pinned.toml bot.js bot.js");
        assert_eq!(ran.status, Some(status), "{}", ran.err);
    }
}
