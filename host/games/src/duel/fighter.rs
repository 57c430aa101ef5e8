//! One fighter, and the odds and sizes of hits and meals.

use arena_game_api::{Random, choice, record};

pub const FULL_HP: i32 = 99;
const SHARK_HEALS: i32 = 20;
const COMBO_HEALS: i32 = 38;

choice! {
    /// What a fighter does with a turn.
    pub enum Tactic {
        /// The accurate swing: it hits 26.14% of the time, and rolls 0 to 43.
        Chop,
        /// The aggressive swing: it hits 25.53% of the time, and rolls 0 to 44.
        Hack,
        /// Spend a throw on two knives, then chop.
        KnivesChop,
        /// Spend a throw on two knives, then hack.
        KnivesHack,
        /// Eat a shark, for 20 hp.
        Shark,
        /// Eat a shark and a karambwan, for 38 hp.
        Combo,
    }
}

record! {
    /// A fighter's health and supplies.
    pub struct Fighter {
        /// At most 99. The lower it is, the harder the axe hits.
        hp: i32,
        sharks: i32,
        karambwans: i32,
        /// Each is two knives.
        throws: i32,
    }
}

/// An attack hits `hits` times in `out_of`, and then rolls from 0 to `max_roll`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Attack {
    pub hits: u32,
    pub out_of: u32,
    pub max_roll: u32,
}

impl Attack {
    pub const CHOP: Attack = Attack { hits: 24381, out_of: 93266, max_roll: 43 };
    pub const HACK: Attack = Attack { hits: 23814, out_of: 93266, max_roll: 44 };
    pub const KNIFE: Attack = Attack { hits: 11997, out_of: 93802, max_roll: 19 };

    /// `None` is a miss.
    pub fn roll(self, dice: &mut Random) -> Option<i32> {
        (dice.below(self.out_of) < self.hits).then(|| dice.below(self.max_roll + 1) as i32)
    }
}

impl Tactic {
    pub const ALL: [Tactic; 6] = [Self::Chop, Self::Hack, Self::KnivesChop, Self::KnivesHack, Self::Shark, Self::Combo];

    pub fn throws_knives(self) -> bool {
        matches!(self, Self::KnivesChop | Self::KnivesHack)
    }

    pub fn swing(self) -> Option<Attack> {
        match self {
            Self::Chop | Self::KnivesChop => Some(Attack::CHOP),
            Self::Hack | Self::KnivesHack => Some(Attack::HACK),
            Self::Shark | Self::Combo => None,
        }
    }
}

impl Fighter {
    pub const FRESH: Fighter = Fighter { hp: FULL_HP, sharks: 6, karambwans: 2, throws: 4 };

    /// The fighter once it has spent what `tactic` needs and eaten any meal, or what it lacks.
    pub fn after(mut self, tactic: Tactic) -> Result<Fighter, &'static str> {
        let spend = |supply: i32, lack| if supply > 0 { Ok(supply - 1) } else { Err(lack) };
        match tactic {
            Tactic::Chop | Tactic::Hack => {}
            Tactic::KnivesChop | Tactic::KnivesHack => self.throws = spend(self.throws, "you have no throws left")?,
            Tactic::Shark | Tactic::Combo => {
                self.sharks = spend(self.sharks, "you have no sharks left")?;
                if tactic == Tactic::Combo {
                    self.karambwans = spend(self.karambwans, "you have no karambwans left")?;
                }
                self.hp = FULL_HP.min(self.hp + if tactic == Tactic::Combo { COMBO_HEALS } else { SHARK_HEALS });
            }
        }
        Ok(self)
    }
}

pub fn axe_damage(roll: i32, attacker_hp: i32) -> i32 {
    roll * (10_000 + FULL_HP * (FULL_HP - attacker_hp)) / 10_000
}
