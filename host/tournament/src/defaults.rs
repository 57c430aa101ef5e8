//! The values of the keys that a file leaves out. A results folder or a contest records the ones that it began with, so
//! that the same file means the same to it under any later release.

use crate::Draft;
use arena_game_api::RuleValues;
use arena_play::{Game, Limits};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Defaults {
    pub matches: u64,
    pub lanes: u32,
    pub rules: RuleValues,
    pub limits: Limits,
}

impl Defaults {
    /// Today's.
    pub fn of(game: &Game) -> Defaults {
        let limits = Limits::new(game.about().budgets, Limits::DEFAULT_QUOTA);
        Defaults { matches: 100, lanes: 1, rules: game.default_rules(), limits }
    }

    /// Those of release 0.1.0, which did not record them. `terms` shows which rules the game had then.
    pub fn of_first_release(game: &Game, terms: &Draft) -> Defaults {
        let mut rules = game.default_rules();
        rules.retain(|rule, _| terms.rules.contains_key(rule));
        Defaults { matches: 100, lanes: 1, rules, limits: Limits::new(game.first_budgets(), 1 << 20) }
    }
}
