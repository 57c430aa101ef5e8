//! Solves the duel, and prints some solved states. Given a path, it also writes the tree that `house:optimal` plays:
//!
//! `cargo run --release -p arena-games --example solve-duel -- example-bots/duel/optimal/tree.bin`

mod fit;
mod solution;
#[path = "../../../../example-bots/duel/optimal/tree.rs"]
mod tree;

use arena_game_api::Random;
use arena_games::duel::Fighter;
use solution::{Solution, best, highest};

const BOUTS: u32 = 200_000;

/// The mover and its opponent, as hp, sharks, karambwans and throws.
const STATES: [[[i32; 4]; 2]; 7] = [
    [[99, 6, 2, 4], [99, 6, 2, 4]],
    [[1, 0, 0, 0], [1, 0, 0, 0]],
    [[50, 0, 0, 0], [50, 0, 0, 0]],
    [[1, 0, 0, 0], [99, 0, 0, 0]],
    [[30, 1, 0, 0], [30, 0, 0, 0]],
    [[20, 6, 2, 0], [99, 6, 2, 0]],
    [[60, 0, 0, 4], [25, 3, 2, 2]],
];

fn fighter([hp, sharks, karambwans, throws]: [i32; 4]) -> Fighter {
    Fighter { hp, sharks, karambwans, throws }
}

fn verdict(solution: &Solution, [me, foe]: [[i32; 4]; 2]) -> String {
    let chances = solution.chances(fighter(me), fighter(foe));
    format!("{:.6} {:?}", highest(chances), best(chances))
}

fn main() -> std::io::Result<()> {
    let solution = Solution::new(Fighter::FRESH, Fighter::FRESH);
    for state in STATES {
        println!("{:?} against {:?}: {}", state[0], state[1], verdict(&solution, state));
    }
    let Some(path) = std::env::args_os().nth(1) else { return Ok(()) };
    let (mut dice, mut nodes) = (Random::new([0; 32]), Vec::new());
    fit::grow(&mut fit::spar(&solution, BOUTS, &mut dice), BOUTS, &mut nodes);
    let unseen = fit::spar(&solution, BOUTS / 10, &mut dice);
    let regrets = unseen.iter().map(|sample| f64::from(sample.regrets[tree::decide(&nodes, sample.features)]));
    let regret = 100.0 * regrets.sum::<f64>() / unseen.len() as f64;
    println!("{} nodes; in fresh bouts a move gives up {regret:.4} points of win chance on average", nodes.len());
    std::fs::write(path, nodes.as_flattened())
}

#[test]
#[cfg_attr(debug_assertions, ignore = "it solves 79 million states, which needs --release")]
fn the_solution_has_the_known_values() {
    let solution = Solution::new(Fighter::FRESH, Fighter::FRESH);
    let expected = [
        "0.504259 Hack",
        "0.573221 Chop",
        "0.524916 Hack",
        "0.138761 Hack",
        "0.551548 Shark",
        "0.353721 Combo",
        "0.487417 KnivesChop",
    ];
    assert_eq!(STATES.map(|state| verdict(&solution, state)), expected);
    assert_eq!(format!("{:.6}", solution.chances(Fighter::FRESH, Fighter::FRESH)[0]), "0.504222");
}
