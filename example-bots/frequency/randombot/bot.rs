//! Moves a random number of a random piece in a random direction.
// arena: stack = 2KiB
#![cfg_attr(target_family = "wasm", no_std)]

mod arena;
use arena::*;

#[derive(Default)]
struct Randombot;

impl Bot for Randombot {
    fn turn(&mut self, view: &View) -> Nudge {
        let target = random::below(view.pieces.len() as u32) as i32;
        Nudge { target, stat: random::pick(&Stat::ALL), direction: random::pick(&Direction::ALL) }
    }
}

bot!(Randombot);
