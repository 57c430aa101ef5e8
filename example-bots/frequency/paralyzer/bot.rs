//! Four turns in five, slows a random piece that is not frozen yet. Otherwise it raises its own score.
// arena: stack = 2KiB
#![cfg_attr(target_family = "wasm", no_std)]

mod arena;
mod others;
use arena::*;

#[derive(Default)]
struct Paralyzer;

impl Bot for Paralyzer {
    fn turn(&mut self, view: &View) -> Nudge {
        let victim = if random::below(5) < 4 { others::pick_other(view, |piece| piece.freq > 0) } else { None };
        match victim {
            Some(target) => Nudge { target, stat: Stat::Freq, direction: Direction::Down },
            None => Nudge { target: view.me, stat: Stat::Score, direction: Direction::Up },
        }
    }
}

bot!(Paralyzer);
