//! $NAME, a bot for $GAME.
//!
//! Play it with `$PLAY`, and test it natively with `cargo test`.
//! `View` and the game's other types are at the end of `arena.rs`.
// arena: stack = 1MiB

mod arena;
use arena::*;

$HELPERS/// What the bot remembers during a match. For longer, there is `storage::get` and `storage::set`.
#[derive(Default)]
struct MyBot {
    turns: u32,
}

impl Bot for MyBot {
    fn turn(&mut self, view: &View) -> $TYPE {$UNUSED
        self.turns += 1;
        // Your strategy goes here. `fuel_left()` and `clock()` say how long it may think.
        $ACTION
    }

    /// Optional: called once, after the match.
    fn finish(&mut self, _view: &View, ranks: Ranks) {
        log!("rank {} after {} turns", ranks.mine, self.turns);
    }
}

bot!(MyBot);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_counts_its_turns() {
        let mut bot = MyBot::default();
        // Set the fields that matter with `View { some: field, ..View::default() }`.
        bot.turn(&View::default());
        assert_eq!(bot.turns, 1);
    }
}
