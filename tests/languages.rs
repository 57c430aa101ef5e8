//! Every compiled language, end to end, through a copy of the binary that lies outside the checkout.

mod harness;

use arena_kit::{Language, script};
use harness::{ARENA, Folder, Ran, repository};
use serde_json::Value;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

const LANGUAGES: [(&str, &str); 6] =
    [("rust", "rs"), ("c", "c"), ("cpp", "cpp"), ("assemblyscript", "ts"), ("go", "go"), ("zig", "zig")];
const SCRIPTS: [(&str, &str); 2] = [("javascript", "js"), ("python", "py")];

/// An empty folder with the binary installed in it.
struct Desk(Folder);

impl Desk {
    fn new() -> Desk {
        let desk = Desk(Folder::new());
        // Copying in this process would leave the file open for writing in any child that another test was starting.
        Ran::of(desk.0.program("cp").args([ARENA, "arena"])).succeeded();
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path(name)
    }

    /// Copies a file from the checkout.
    fn bring(&self, from: &str, to: &str) {
        fs::copy(repository(from), self.path(to)).unwrap();
    }

    fn command(&self, line: &str) -> Command {
        let mut command = self.0.program(self.path("arena").to_str().unwrap());
        command.args(line.split_whitespace());
        command
    }

    fn run(&self, line: &str) -> String {
        Ran::of(&mut self.command(line)).succeeded().out
    }

    fn play(&self, line: &str) -> Value {
        serde_json::from_str(&self.run(&format!("play {line} --json --seed 1"))).unwrap()
    }

    /// The first seat's log, from a match in which it did not fault.
    fn clean_log(&self, line: &str) -> String {
        let seat = &self.play(line)["seats"][0];
        assert_eq!(seat["faults"], Value::Array(Vec::new()), "{line}: {}", seat["log"]);
        log(seat)
    }

    /// Takes the interpreters that `arena interpreter build` has made.
    fn install_interpreters(&self) {
        for language in Language::scripts() {
            std::os::unix::fs::symlink(script::interpreter_path(language), self.path(language.name())).unwrap();
            self.run(&format!("interpreter install {0} {0}", language.name()));
        }
    }

    /// `new`, `build`, `check` and `play`.
    fn try_starters(&self, game: &str, seats: usize) {
        for (language, _) in LANGUAGES {
            self.run(&format!("new {language} --game {game} --lang {language}"));
            self.run(&format!("build {language}"));
            self.run(&format!("check {language}/{language}.wasm --game {game} --time 2s"));
            let log = self.clean_log(&format!("{game} {}", format!("{language} ").repeat(seats)));
            assert!(log.starts_with("rank "), "{game} in {language}: {log}");
        }
    }
}

fn log(seat: &Value) -> String {
    seat["log"].as_str().unwrap().into()
}

/// Standard error, from a command that is refused as bad input.
fn refusal(command: &mut Command) -> String {
    Ran::of(command).failed(2, &[]).err
}

#[test]
#[ignore = "needs the guest toolchains"]
fn starters_play_every_built_in_game() {
    for game in arena_games::all() {
        Desk::new().try_starters(&game.about().name, *game.about().seats.start().max(&2));
    }
}

#[test]
#[ignore = "needs the guest toolchains"]
fn starters_play_the_example_plugin() {
    let desk = Desk::new();
    desk.bring("example-games/cycles/cycles.wasm", "cycles.wasm");
    desk.try_starters("cycles.wasm", 3);
}

#[test]
#[ignore = "needs the guest toolchains"]
fn a_new_plugin_passes_the_checks_and_is_played_by_a_tested_starter() {
    let desk = Desk::new();
    desk.run("new --plugin lowest");
    desk.run("build lowest");
    desk.run("check --game lowest/lowest.wasm");
    desk.run("new caller --game lowest/lowest.wasm --lang rust");
    assert_eq!(desk.clean_log("lowest/lowest.wasm caller caller"), "rank 1 after 20 turns\n");

    let native = Command::new(env!("CARGO")).arg("test").current_dir(desk.path("caller")).output().unwrap();
    assert!(String::from_utf8_lossy(&native.stdout).contains("1 passed"), "{native:?}");
}

#[test]
#[ignore = "needs the guest toolchains"]
fn one_strategy_makes_the_same_moves_in_every_language() {
    let desk = Desk::new();
    desk.install_interpreters();
    let languages = [&LANGUAGES[..], &SCRIPTS].concat();
    let outcomes = languages.iter().map(|(_, extension)| {
        desk.bring(&format!("tests/languages/strategy/bot.{extension}"), &format!("bot.{extension}"));
        let played = desk.play(&format!("paint bot.{extension} {}", "house:random ".repeat(7)));
        assert!(played["moves"].as_u64() > Some(1000) && log(&played["seats"][0]).ends_with(" 8\n"), "{played}");
        let seats = played["seats"].as_array().unwrap().iter();
        seats.map(|seat| (seat["score"].clone(), seat["faults"].clone(), log(seat))).collect::<Vec<_>>()
    });
    let outcomes: Vec<_> = outcomes.collect();
    for (outcome, (language, _)) in outcomes.iter().zip(&languages) {
        assert_eq!(*outcome, outcomes[0], "{language}");
    }
}

#[test]
#[ignore = "needs the guest toolchains"]
fn every_sdk_reads_every_shape_uses_storage_and_logs_a_panic() {
    let desk = Desk::new();
    desk.run("new --plugin mirror");
    desk.bring("tests/languages/mirror/game.rs", "mirror/src/lib.rs");
    desk.run("build mirror");
    for (language, extension) in LANGUAGES {
        let bot = format!("bot.{extension}");
        desk.bring(&format!("tests/languages/mirror/{}", bot.replace("cpp", "c")), &bot);
        let seat = &desk.play(&format!("mirror/mirror.wasm {bot} {bot}"))["seats"][0];
        assert!(log(seat).starts_with("ac kept\n") && log(seat).contains("on purpose"), "{language}: {seat}");
        assert!(seat["faults"].as_array().unwrap().iter().all(|fault| fault["kind"] == "trap"), "{language}: {seat}");
        assert!(seat["faults"].as_array().unwrap().len() <= 1, "{language}: {seat}");
    }
    desk.install_interpreters();
    for (language, extension) in SCRIPTS {
        desk.bring(&format!("tests/languages/mirror/bot.{extension}"), &format!("bot.{extension}"));
        let seat = &desk.play(&format!("mirror/mirror.wasm bot.{extension} bot.{extension}"))["seats"][0];
        assert_eq!(log(seat), "ac kept\n");
        assert!(seat["faults"][0]["message"].as_str().unwrap().contains("on purpose"), "{language}: {seat}");
    }
}

#[test]
#[ignore = "needs the guest toolchains"]
fn programs_that_read_standard_input_run_unchanged() {
    let desk = Desk::new();
    for program in ["lines.c", "lines.rs", "lines.go", "lines.zig"] {
        desk.bring(&format!("tests/languages/contest/{program}"), program);
        assert_eq!(desk.clean_log(&format!("paint {program} house:random --set rules.rounds=4")), "4 turns\n");
    }
}

#[test]
#[ignore = "needs the guest toolchains"]
fn a_cpp_search_against_the_clock_never_faults_and_has_one_digest() {
    let desk = Desk::new();
    desk.bring("tests/languages/contest/search.cpp", "search.cpp");
    let line = "paint search.cpp house:random --set rules.rounds=5 --set limits.turn=50ms --set limits.bank=0";
    assert_eq!(desk.clean_log(line), "45 ms\n".repeat(5));
    // All at once, so that each is the others' load.
    let digests = std::thread::scope(|scope| {
        [(); 6].map(|()| scope.spawn(|| desk.play(line)["digest"].clone())).map(|thread| thread.join().unwrap())
    });
    assert!(digests.iter().all(|digest| digest.is_string() && *digest == digests[0]), "{digests:?}");
}

#[test]
#[ignore = "needs the guest toolchains"]
fn a_cpp_throw_is_a_trap_that_says_so() {
    let desk = Desk::new();
    desk.bring("tests/languages/contest/throws.cpp", "throws.cpp");
    let seat = &desk.play("paint throws.cpp house:random")["seats"][0];
    assert_eq!(seat["faults"][0]["kind"], "trap");
    assert!(log(seat).contains("a C++ exception was thrown") && log(seat).contains("runtime_error"), "{seat}");
}

#[test]
#[ignore = "needs the guest toolchains"]
fn an_edit_is_played_and_a_mistake_is_shown() {
    let desk = Desk::new();
    desk.run("new mine --game paint --lang c");
    let (source, line) = (desk.path("mine/bot.c"), "paint mine house:random");
    let starter = fs::read_to_string(&source).unwrap();
    assert!(desk.clean_log(line).starts_with("rank "));

    fs::write(&source, starter.replace("\"rank ", "\"place ")).unwrap();
    assert!(desk.clean_log(line).starts_with("place "));

    fs::write(&source, starter.replace("turns++", "truns++")).unwrap();
    let output = desk.command("build mine").output().unwrap();
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert!(!output.status.success() && stderr.contains("bot.c:") && stderr.contains("truns"), "{stderr}");
}

#[test]
#[ignore = "needs the guest toolchains"]
fn searching_a_long_text_in_c_fits_the_start_up_budget() {
    let desk = Desk::new();
    for program in ["searches.c", "searches.cpp"] {
        desk.bring("tests/languages/contest/searches.c", program);
        assert_eq!(desk.clean_log(&format!("paint {program} house:random --set rules.rounds=1")), "searched\n");
    }
}

#[test]
#[ignore = "needs the guest toolchains"]
fn a_cargo_project_keeps_its_own_flags() {
    let desk = Desk::new();
    desk.run("new mine --game paint");
    let source = fs::read_to_string(desk.path("mine/src/lib.rs")).unwrap();
    desk.0.write("mine/src/lib.rs", source + "const _: () = assert!(cfg!(target_feature = \"simd128\"));");
    desk.0.write("mine/.cargo/config.toml", "target.wasm32-unknown-unknown.rustflags = ['-Ctarget-feature=+simd128']");
    desk.run("build mine");
}

#[test]
fn building_for_another_game_than_the_bindings_is_refused() {
    let desk = Desk::new();
    desk.run("new mine --game duel --lang c");
    assert!(refusal(&mut desk.command("build mine --game paint")).contains("for duel, not for paint"));
}

#[test]
fn a_missing_toolchain_gives_the_command_that_installs_it() {
    let desk = Desk::new();
    desk.run("new mine --game paint --lang cpp");
    let stderr = refusal(desk.command("build mine").env("PATH", "").env("ARENA_TOOLCHAINS", desk.path("none")));
    assert!(stderr.contains("`arena build --install zig`"), "{stderr}");
}

#[test]
fn a_starter_overwrites_nothing() {
    let desk = Desk::new();
    desk.run("new mine --game paint --lang c");
    fs::write(desk.path("mine/bot.c"), "my work").unwrap();
    assert!(refusal(&mut desk.command("new mine --game paint --lang c")).contains("already exists"));
    assert_eq!(fs::read_to_string(desk.path("mine/bot.c")).unwrap(), "my work");
}
