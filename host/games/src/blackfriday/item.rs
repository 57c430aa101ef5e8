//! What is on sale.

use super::Position;
use arena_game_api::{Random, choice};

choice! {
    /// What an item is good for, besides its price.
    pub enum Kind {
        /// Nothing.
        Junk,
        /// It is free, and heals 20 at once.
        Potion,
        /// It can be used once, on the farthest shopper.
        Weapon,
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Item {
    pub position: Position,
    pub price: i32,
    /// In per cent.
    pub discount: i32,
}

impl Item {
    /// The price and discount of what one round puts on sale, if anything.
    pub(super) fn draw_offer(random: &mut Random) -> Option<(i32, i32)> {
        let chance = random.below(100);
        let mut between = |low: i32, high: i32| low + random.below((high - low + 1) as u32) as i32;
        match chance {
            0..10 => Some((0, 0)),
            10..19 => Some((between(100, 5000), between(10, 90))),
            _ => None,
        }
    }

    pub fn kind(&self) -> Kind {
        match self.discount {
            0 => Kind::Potion,
            71.. => Kind::Weapon,
            _ => Kind::Junk,
        }
    }

    pub fn cost(&self) -> i32 {
        self.price - self.price * self.discount / 100
    }

    /// How many picks in a row it takes.
    pub fn picks(&self) -> i32 {
        (self.discount / 10).max(1)
    }
}
