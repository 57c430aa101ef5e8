//! The built-in games, a module each. They are pure: no sandbox and no I/O.

pub mod blackfriday;
pub mod duel;
pub mod frequency;
pub mod paint;
mod rounds;
pub mod spiders;
#[cfg(test)]
mod traces;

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
