//! Plays the solved game, from a decision tree that the `solve-duel` example fits to the solution.
// arena: stack = 2KiB
#![cfg_attr(target_family = "wasm", no_std)]

mod arena;
mod tree;
use arena::*;

static TREE: &[tree::Node] = include_bytes!("tree.bin").as_chunks().0;

#[derive(Default)]
struct Optimal;

impl Bot for Optimal {
    fn turn(&mut self, view: &View) -> Play {
        let me = view.me;
        // In a state that it was not fitted on, the tree may ask for a supply that is gone.
        let tactic = match Tactic::ALL[tree::decide(TREE, tree::features(me, view.opponent))] {
            Tactic::KnivesChop | Tactic::KnivesHack if me.throws == 0 => Tactic::Chop,
            Tactic::Shark | Tactic::Combo if me.sharks == 0 => Tactic::Chop,
            Tactic::Combo if me.karambwans == 0 => Tactic::Shark,
            tactic => tactic,
        };
        // The solution knows nothing of Vengeance. It is free, so it is cast at once.
        Play { tactic, vengeance: view.vengeance == Vengeance::Ready }
    }
}

bot!(Optimal);
