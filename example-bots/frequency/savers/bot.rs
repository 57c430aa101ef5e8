//! Raises its own `freq` to 20 as a cushion, and then its own score.
// arena: stack = 2KiB
#![cfg_attr(target_family = "wasm", no_std)]

mod arena;
use arena::*;

#[derive(Default)]
struct Savers;

impl Bot for Savers {
    fn turn(&mut self, view: &View) -> Nudge {
        let stat = if view.pieces[view.me as usize].freq < 20 { Stat::Freq } else { Stat::Score };
        Nudge { target: view.me, stat, direction: Direction::Up }
    }
}

bot!(Savers);
