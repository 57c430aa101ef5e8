//! Shrinks the solution's 79 million states to a decision tree, by imitating it in the states that bouts reach.

use crate::solution::{Solution, best, highest};
use crate::tree::{FEATURES, LEAF, Node, features};
use arena_game_api::Random;
use arena_games::duel::{Attack, Fighter, Tactic, axe_damage};

/// What any departure from the best tactic costs, on top of the chance of winning that it gives up. Tactics that are
/// level against perfect play are not level against other opponents, and the tree should score as the solution does.
const DEPARTURE: f64 = 0.001;
/// A split must save this much cost per bout. It sets the tree's size.
const WORTH_A_SPLIT: f64 = 1.0e-7;

pub struct Sample {
    pub features: [u8; FEATURES],
    /// The chance of winning that each tactic gives up.
    pub regrets: [f32; 6],
}

/// The states in which the solution moves, in bouts against itself and against partners with random habits.
pub fn spar(solution: &Solution, bouts: u32, dice: &mut Random) -> Vec<Sample> {
    let mut samples = Vec::new();
    for bout in 0..bouts {
        let (eats_below, eagerness) = (dice.below(120) as i32, 1 + dice.below(4));
        let (mut me, mut foe, mut is_partner) = (Fighter::FRESH, Fighter::FRESH, bout % 2 == 1);
        while me.hp > 0 {
            let tactic = if is_partner && bout % 8 >= 2 {
                let hungry = me.hp < eats_below && dice.below(4) < eagerness;
                let meal = if me.hp <= 61 || dice.below(4) == 0 { Tactic::Combo } else { Tactic::Shark };
                let mut wishes = [meal, Tactic::Shark, Tactic::KnivesChop].into_iter().skip(if hungry { 0 } else { 2 });
                wishes.find(|wish| me.after(*wish).is_ok()).unwrap_or(Tactic::Chop)
            } else {
                let chances = solution.chances(me, foe);
                let regrets = chances.map(|chance| (highest(chances) - chance) as f32);
                samples.push(Sample { features: features(me, foe), regrets });
                best(chances)
            };
            me = me.after(tactic).expect("only available tactics are chosen");
            for _ in 0..2 * u32::from(tactic.throws_knives()) {
                foe.hp = (foe.hp - Attack::KNIFE.roll(dice).unwrap_or(0)).max(1);
            }
            foe.hp -= axe_damage(tactic.swing().and_then(|swing| swing.roll(dice)).unwrap_or(0), me.hp);
            (me, foe, is_partner) = (foe, me, !is_partner);
        }
    }
    samples
}

/// Sums over some samples, for each tactic.
#[derive(Clone, Copy, Default)]
struct Costs([f64; 6]);

impl Costs {
    fn of(sample: &Sample) -> Costs {
        Costs(sample.regrets.map(|regret| if regret > 0.0 { f64::from(regret) + DEPARTURE } else { 0.0 }))
    }

    fn plus(self, other: Costs, sign: f64) -> Costs {
        Costs(std::array::from_fn(|tactic| self.0[tactic] + sign * other.0[tactic]))
    }

    fn least(self) -> f64 {
        -highest(self.0.map(|cost| -cost))
    }

    /// Like the least, but smooth, so that a split gets credit for setting up a later one.
    fn impurity(self) -> f64 {
        1.0 / self.0.iter().map(|cost| 1.0 / cost.max(1e-12)).sum::<f64>()
    }
}

/// Appends a tree for these samples, and returns its cost, with its splits charged for.
pub fn grow(samples: &mut [Sample], bouts: u32, tree: &mut Vec<Node>) -> f64 {
    let total = samples.iter().fold(Costs::default(), |total, sample| total.plus(Costs::of(sample), 1.0));
    let (root, charge) = (tree.len(), WORTH_A_SPLIT * f64::from(bouts));
    if total.least() > charge
        && let Some((feature, limit)) = best_split(samples, total)
    {
        samples.sort_by_key(|sample| sample.features[feature] > limit);
        let (low, high) = samples.split_at_mut(samples.partition_point(|sample| sample.features[feature] <= limit));
        tree.push(Node::default());
        let low_cost = grow(low, bouts, tree);
        let [a, b] = u16::try_from(tree.len()).expect("the tree is too large").to_le_bytes();
        tree[root] = [feature as u8, limit, a, b];
        let cost = charge + low_cost + grow(high, bouts, tree);
        if cost < total.least() {
            return cost;
        }
        tree.truncate(root);
    }
    tree.push([LEAF, best(total.0.map(|cost| -cost)) as u8, 0, 0]);
    total.least()
}

fn best_split(samples: &[Sample], total: Costs) -> Option<(usize, u8)> {
    let mut splits = Vec::new();
    for feature in 0..FEATURES {
        let mut by_value = [None::<Costs>; 256];
        for sample in samples {
            let costs = by_value[usize::from(sample.features[feature])].get_or_insert_default();
            *costs = costs.plus(Costs::of(sample), 1.0);
        }
        let mut low = Costs::default();
        for (limit, costs) in (0..=255).zip(by_value).filter_map(|(limit, costs)| Some((limit, costs?))) {
            low = low.plus(costs, 1.0);
            splits.push((low.impurity() + total.plus(low, -1.0).impurity(), feature, limit));
        }
        // The highest value splits nothing off.
        splits.pop();
    }
    splits.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, feature, limit)| (feature, limit))
}
