//! The minimax solution of the duel, without Vengeance or the turn cap.
//!
//! Supplies never grow and hp rises only by eating, so the only cycle is a swing each that deals no damage. States are
//! solved by increasing supplies and then hp, each together with its mirror, in which the other fighter moves.

use arena_games::duel::{Attack, FULL_HP, Fighter, Tactic, axe_damage};

/// Hp from 0 to 99.
const HPS: usize = FULL_HP as usize + 1;
const SUPPLIES: usize = 7 * 3 * 5;
const KNIVES_MAX: usize = 2 * Attack::KNIFE.max_roll as usize;

/// By one's own hp, and then the opponent's.
type Block = [[f32; HPS]; HPS];

/// A chance of winning that still depends on the mirror state: `base + stall * (one's chance there)`.
#[derive(Clone, Copy)]
struct Line {
    base: f64,
    stall: f64,
}

impl Line {
    fn at(self, mirror: f64) -> f64 {
        self.base + self.stall * mirror
    }
}

pub struct Solution {
    /// By both fighters' supplies: the first's chance of winning when the second is to move.
    waiting: Vec<Option<Box<Block>>>,
    /// The chance of each total from a throw of two knives.
    knives: [f64; KNIVES_MAX + 1],
    /// By the attacker's hp, and then the roll.
    axe: [[usize; Attack::HACK.max_roll as usize + 1]; HPS],
}

impl Solution {
    /// Solves every state that can follow from these supplies.
    pub fn new(me: Fighter, foe: Fighter) -> Solution {
        let mut knives = [0.0; KNIVES_MAX + 1];
        let knife = |damage| each_roll(Attack::KNIFE) + if damage == 0 { miss(Attack::KNIFE) } else { 0.0 };
        for first in 0..=KNIVES_MAX / 2 {
            (0..=KNIVES_MAX / 2).for_each(|second| knives[first + second] += knife(first) * knife(second));
        }
        let axe = std::array::from_fn(|hp| std::array::from_fn(|roll| axe_damage(roll as i32, hp as i32) as usize));
        let mut solution = Solution { waiting: vec![None; SUPPLIES * SUPPLIES], knives, axe };
        solution.solve(me, foe);
        solution
    }

    /// The mover's chance of winning after each of [`Tactic::ALL`], or 0 if it is not available.
    pub fn chances(&self, me: Fighter, foe: Fighter) -> [f64; 6] {
        let [chop, hack] = self.swing_chances(me, foe);
        let [a, b, c, d] = self.spending(me, foe, |thrown, hp| self.swing_chances(thrown, with_hp(foe, hp)));
        [chop, hack, a, b, c, d]
    }

    fn solve(&mut self, one: Fighter, other: Fighter) {
        if self.waiting[block(one, other)].is_some() {
            return;
        }
        for tactic in [Tactic::KnivesChop, Tactic::Shark, Tactic::Combo] {
            for (spender, rest) in [(one, other), (other, one)] {
                if let Ok(poorer) = spender.after(tactic) {
                    self.solve(poorer, rest);
                }
            }
        }
        let spending = [self.best_spending(one, other), self.best_spending(other, one)];
        for index in [block(one, other), block(other, one)] {
            // The entries for an opponent with no hp stay at 1.
            self.waiting[index] = Some(Box::new([[1.0; HPS]; HPS]));
        }
        for (hp, other_hp) in (1..HPS).flat_map(|hp| (1..HPS).map(move |other_hp| (hp, other_hp))) {
            let (one, other) = (with_hp(one, hp), with_hp(other, other_hp));
            let lines = |me, foe, base| {
                let [chop, hack] = self.swings(me, foe);
                [chop, hack, Line { base, stall: 0.0 }]
            };
            let mine = lines(one, other, spending[0][hp][other_hp]);
            let theirs = lines(other, one, spending[1][other_hp][hp]);
            // For a pair of choices, x = mine(1 - y) and y = theirs(1 - x) are linear.
            let pair = |mine: Line, theirs: Line| mine.at(1.0 - theirs.at(1.0)) / (1.0 - mine.stall * theirs.stall);
            let x = highest(mine.map(|mine| -highest(theirs.map(|theirs| -pair(mine, theirs)))));
            let y = highest(theirs.map(|theirs| theirs.at(1.0 - x)));
            for (me, foe, foes_chance) in [(one, other, y), (other, one, x)] {
                let block = self.waiting[block(me, foe)].as_mut().expect("it was just made");
                block[me.hp as usize][foe.hp as usize] = (1.0 - foes_chance) as f32;
            }
        }
    }

    fn row(&self, me: Fighter, foe: Fighter) -> &[f32; HPS] {
        &self.waiting[block(me, foe)].as_ref().expect("poorer states are solved first")[me.hp as usize]
    }

    /// A chop and a hack.
    fn swings(&self, me: Fighter, foe: Fighter) -> [Line; 2] {
        let row = self.row(me, foe);
        let after = |damage: &usize| f64::from(row[(foe.hp as usize).saturating_sub(*damage)]);
        let (both, hack_only) = self.axe[me.hp as usize].split_at(Attack::CHOP.max_roll as usize + 1);
        let chop: f64 = both[1..].iter().map(after).sum();
        let hack = chop + hack_only.iter().map(after).sum::<f64>();
        [(Attack::CHOP, chop), (Attack::HACK, hack)]
            .map(|(swing, sum)| Line { base: each_roll(swing) * sum, stall: miss(swing) + each_roll(swing) })
    }

    fn swing_chances(&self, me: Fighter, foe: Fighter) -> [f64; 2] {
        self.swings(me, foe).map(|line| line.at(self.row(me, foe)[foe.hp as usize].into()))
    }

    /// The four tactics that use up a supply. `swings` gives the chances of a thrower's swings at so much hp.
    fn spending(&self, me: Fighter, foe: Fighter, swings: impl Fn(Fighter, usize) -> [f64; 2]) -> [f64; 4] {
        let (mut chop, mut hack) = (0.0, 0.0);
        if let Ok(thrown) = me.after(Tactic::KnivesChop) {
            for (damage, chance) in self.knives.iter().enumerate() {
                let after = swings(thrown, (foe.hp as usize).saturating_sub(damage).max(1));
                (chop, hack) = (chop + chance * after[0], hack + chance * after[1]);
            }
        }
        let meal = |tactic| me.after(tactic).map_or(0.0, |fed| self.row(fed, foe)[foe.hp as usize].into());
        [chop, hack, meal(Tactic::Shark), meal(Tactic::Combo)]
    }

    /// By both fighters' hp: the best of those four.
    fn best_spending(&self, me: Fighter, foe: Fighter) -> Vec<[f64; HPS]> {
        let row = |me: Fighter| {
            let thrown = me.after(Tactic::KnivesChop);
            let swings: [_; HPS] = std::array::from_fn(|hp| {
                thrown.map_or([0.0; 2], |thrown| self.swing_chances(thrown, with_hp(foe, hp)))
            });
            std::array::from_fn(|hp| highest(self.spending(me, with_hp(foe, hp), |_, hp| swings[hp])))
        };
        (0..HPS).map(|hp| row(with_hp(me, hp))).collect()
    }
}

/// The first of [`Tactic::ALL`] with the highest chance.
pub fn best(chances: [f64; 6]) -> Tactic {
    Tactic::ALL[(1..6).fold(0, |best, index| if chances[index] > chances[best] { index } else { best })]
}

pub fn highest<const N: usize>(values: [f64; N]) -> f64 {
    values.into_iter().fold(f64::MIN, f64::max)
}

fn block(me: Fighter, foe: Fighter) -> usize {
    let supplies = |fighter: Fighter| ((fighter.sharks * 3 + fighter.karambwans) * 5 + fighter.throws) as usize;
    supplies(me) * SUPPLIES + supplies(foe)
}

fn with_hp(fighter: Fighter, hp: usize) -> Fighter {
    Fighter { hp: hp as i32, ..fighter }
}

fn miss(attack: Attack) -> f64 {
    1.0 - f64::from(attack.hits) / f64::from(attack.out_of)
}

/// The chance of hitting with one given roll.
fn each_roll(attack: Attack) -> f64 {
    (1.0 - miss(attack)) / f64::from(attack.max_roll + 1)
}
