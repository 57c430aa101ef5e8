//! The decision tree's format, shared with the solver that writes `tree.bin`.

use super::Fighter;

pub const FEATURES: usize = 14;

/// Nodes are stored parents first. `[LEAF, tactic, 0, 0]` is a leaf. `[feature, limit, low, high]` goes on to the
/// next node if the feature is at most the limit, and otherwise to the node with that 16-bit index.
pub type Node = [u8; 4];
pub const LEAF: u8 = 255;

/// What the tree may ask about a state.
pub fn features(me: Fighter, foe: Fighter) -> [u8; FEATURES] {
    let top_hit = |attacker: Fighter| 44 * (10_000 + 99 * (99 - attacker.hp)) / 10_000;
    let food = |fighter: Fighter| 20 * fighter.sharks + 18 * fighter.karambwans;
    [
        me.hp,
        me.sharks,
        me.karambwans,
        me.throws,
        foe.hp,
        foe.sharks,
        foe.karambwans,
        foe.throws,
        100 + me.hp - foe.hp,
        me.hp + foe.hp,
        100 + me.hp - top_hit(foe),
        100 + foe.hp - top_hit(me),
        100 + (food(me) - food(foe)) / 2,
        me.sharks - me.karambwans,
    ]
    .map(|feature| feature as u8)
}

/// The position of the tactic to play.
pub fn decide(tree: &[Node], features: [u8; FEATURES]) -> usize {
    let mut at = 0;
    loop {
        at = match tree[at] {
            [LEAF, tactic, ..] => return tactic.into(),
            [feature, limit, ..] if features[usize::from(feature)] <= limit => at + 1,
            [_, _, low, high] => u16::from_le_bytes([low, high]).into(),
        }
    }
}
