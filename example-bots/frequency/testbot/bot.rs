//! Raises its own score.
// arena: stack = 2KiB
#![cfg_attr(target_family = "wasm", no_std)]

mod arena;
use arena::*;

#[derive(Default)]
struct Testbot;

impl Bot for Testbot {
    fn turn(&mut self, view: &View) -> Nudge {
        Nudge { target: view.me, stat: Stat::Score, direction: Direction::Up }
    }
}

bot!(Testbot);
