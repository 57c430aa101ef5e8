//! Every language's `bot` in this folder makes the same moves in Paint, and logs a hash of what it saw and did.
mod arena;
use arena::*;

#[derive(Default)]
struct Hasher(u32);

impl Bot for Hasher {
    fn turn(&mut self, view: &View) -> Move {
        let last = view.players[view.players.len() - 1];
        for number in [view.round, view.me.x, view.me.y, view.board[(last.x, view.me.y)].into()] {
            self.0 = self.0.wrapping_mul(31).wrapping_add(number as u32);
        }
        Move::ALL[(self.0 >> 7) as usize % 4]
    }

    fn finish(&mut self, _: &View, ranks: Ranks) {
        log!("{} {} {}", self.0, ranks.mine, ranks.all.len());
    }
}

bot!(Hasher);
