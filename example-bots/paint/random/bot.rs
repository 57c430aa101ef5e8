//! Steps in a random direction.
// arena: stack = 2KiB
#![cfg_attr(target_family = "wasm", no_std)]

pub mod arena;
use arena::*;

#[derive(Default)]
pub struct Random;

impl Bot for Random {
    fn turn(&mut self, _: &View) -> Move {
        Move::ALL[random::below(4) as usize]
    }
}

bot!(Random);
