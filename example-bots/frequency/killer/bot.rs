//! Lowers the highest score of any other piece.
// arena: stack = 2KiB
#![cfg_attr(target_family = "wasm", no_std)]

mod arena;
mod others;
use arena::*;

#[derive(Default)]
struct Killer;

impl Bot for Killer {
    fn turn(&mut self, view: &View) -> Nudge {
        let highest = others::others(view).map(|(_, piece)| piece.score).max();
        match others::pick_other(view, |piece| Some(piece.score) == highest) {
            Some(target) => Nudge { target, stat: Stat::Score, direction: Direction::Down },
            None => Nudge { target: view.me, stat: Stat::Score, direction: Direction::Up },
        }
    }
}

bot!(Killer);
