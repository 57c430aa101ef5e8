//! Terms as they are asked for, before they are checked.

use crate::Format;
use arena_game_api::{RankBy, RuleValues};
use arena_library::Pins;
use arena_play::{Conditions, GameId};
use serde::Deserialize;

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Draft {
    pub game: GameId,
    /// Every rule that the game had, in its order.
    pub rules: RuleValues,
    pub rank_by: RankBy,
    pub format: Format,
    /// For each pairing if the format is paired, and otherwise in all.
    pub matches: u64,
    /// If the format is not paired: how many sit at one table, unless everyone does.
    pub seats: Option<usize>,
    /// If the format takes it, and it is not the default.
    pub rounds: Option<u32>,
    pub lanes: u32,
    #[serde(flatten)]
    pub conditions: Conditions,
    pub interpreters: Pins,
    /// Describes a value that appears only after entries close, and is mixed into the seed.
    pub public_value: Option<String>,
    pub cost_version: u32,
}

impl Draft {
    /// How many play in each match, in a field of `entries`.
    pub fn seats_for(&self, entries: usize) -> usize {
        self.fixed_seats().unwrap_or(entries)
    }

    /// `None` if everyone sits at one table.
    pub fn fixed_seats(&self) -> Option<usize> {
        self.format.fixed_seats(self.seats)
    }
}
