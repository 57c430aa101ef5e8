//! What a game says of itself before any rules are chosen.

use crate::{Fuel, RuleInfo};
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct About {
    /// Lower-case letters, digits and `_`: it becomes part of identifiers in every language.
    pub name: String,
    pub summary: String,
    /// Raise it whenever the same actions could give another result. Replays record it.
    pub version: u32,
    pub seats: RangeInclusive<usize>,
    pub budgets: Budgets,
    pub rank_by: RankBy,
    /// Whether seats are shown different things, so that a viewer should offer each one's scene.
    pub fog: bool,
    /// For a game with a text form of its own: the lines in one reply. Others speak JSON.
    pub reply_lines: Option<usize>,
    /// Rules that may name a file. The game then gets `{"file": NAME, "text": CONTENTS}` as the value.
    pub file_rules: Vec<String>,
    /// Filled in from [`Game::Rules`](crate::Game::Rules).
    pub rules: Vec<RuleInfo>,
}

impl About {
    pub fn new(name: &str, summary: &str, seats: RangeInclusive<usize>) -> About {
        About {
            name: name.into(),
            summary: summary.into(),
            version: 1,
            seats,
            budgets: Budgets::default(),
            rank_by: RankBy::Points,
            fog: false,
            reply_lines: None,
            file_rules: Vec::new(),
            rules: Vec::new(),
        }
    }
}

/// What each bot may use unless the tournament file says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Budgets {
    pub startup: Fuel,
    pub turn: Fuel,
    pub bank: Fuel,
    /// In bytes.
    pub memory: u64,
}

impl Default for Budgets {
    fn default() -> Budgets {
        Budgets { startup: Fuel::millis(100), turn: Fuel::millis(1), bank: Fuel::millis(20), memory: 32 << 20 }
    }
}

/// What orders a tournament's standings. Each is taken per match played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RankBy {
    Wins,
    /// One for a win and a half for a draw, which is a first place that is not a win.
    Points,
    Score,
}
