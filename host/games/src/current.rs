//! The games that can be played today.

use crate::{blackfriday, duel, frequency, paint, spiders};
use arena_game_api::{Rulebook, rulebook};

/// Every built-in game.
pub fn all() -> Vec<Box<dyn Rulebook>> {
    vec![
        rulebook::<paint::Paint>(),
        rulebook::<duel::Duel>(),
        rulebook::<frequency::Frequency>(),
        rulebook::<blackfriday::BlackFriday>(),
        rulebook::<spiders::Spiders>(),
    ]
}

pub fn find(name: &str) -> Option<Box<dyn Rulebook>> {
    all().into_iter().find(|game| game.about().name == name)
}
