//! JavaScript and Python bots, end to end, on the interpreters that `arena interpreter build` has put in the cache.

#[path = "scripts/contests.rs"]
mod contests;
#[path = "scripts/faults.rs"]
mod faults;
mod harness;
#[path = "scripts/interpreters.rs"]
mod interpreters;
#[path = "scripts/services.rs"]
mod services;
#[path = "scripts/views.rs"]
mod views;

use harness::{Folder, Ran};
use serde_json::Value;

/// A folder in which the binary finds the user's interpreters.
struct Desk(Folder);

impl Desk {
    fn with(name: &str, script: &str) -> Desk {
        let desk = Desk(Folder::new());
        desk.0.write(name, script);
        desk
    }

    fn arena(&self, line: &str) -> Ran {
        Ran::of(self.0.command(line).env("ARENA_CACHE", arena_kit::cache_folder()))
    }

    fn json(&self, line: &str) -> Value {
        self.arena(&format!("{line} --json")).succeeded().json()
    }

    fn first_seat(&self, line: &str) -> Value {
        self.json(&format!("play {line} --seed 1"))["seats"][0].take()
    }

    /// The first seat's log, from a match in which it did not fault.
    #[track_caller]
    fn log(&self, line: &str) -> String {
        let seat = self.first_seat(line);
        assert_eq!(seat["faults"][0], Value::Null, "{line}: {}", seat["log"]);
        seat["log"].as_str().unwrap().into()
    }

    /// The messages of the first seat's faults, which must all have left its instance alive.
    #[track_caller]
    fn bad_actions(&self, line: &str) -> Vec<String> {
        let message = |fault: &Value| {
            assert_eq!(fault["kind"], "bad_action", "{fault}");
            fault["message"].as_str().unwrap().into()
        };
        self.first_seat(line)["faults"].as_array().unwrap().iter().map(message).collect()
    }
}

/// Against one other bot. No one is eliminated before round 5.
fn paint(bot: &str, rounds: u32) -> String {
    format!("paint {bot} house:random --set rules.rounds={rounds}")
}

#[track_caller]
fn paint_log(name: &str, script: &str, rounds: u32) -> String {
    Desk::with(name, script).log(&paint(name, rounds))
}

#[track_caller]
fn assert_mentions(text: &str, phrases: &[&str]) {
    phrases.iter().for_each(|phrase| assert!(text.contains(phrase), "{phrase:?} is not in: {text}"));
}
