//! Does nothing, so that a benchmark measures only the host.
// arena: stack = 2KiB
#![cfg_attr(target_family = "wasm", no_std)]

mod arena;
use arena::*;

#[derive(Default)]
struct Idle;

impl Bot for Idle {
    fn turn(&mut self, _: &View) -> [Command; 3] {
        [Command::Wait; 3]
    }
}

bot!(Idle);
