//! `java.util.Random` as the original referee uses it for spawns, and its recovery from six of them.

use crate::lattice::{self, SIZE};

const MODULUS: i64 = 1 << 48;
const SPREAD: f64 = 5.0 * std::f64::consts::PI / 12.0;

/// The velocity that one `nextDouble` gave a monster from the top edge. Draws are counted from 0.
#[derive(Clone, Copy)]
pub struct Spawn {
    pub draw: i64,
    pub velocity: (i32, i32),
}

/// The state before draw 0.
#[derive(Clone, Copy)]
pub struct Generator(pub i64);

impl Generator {
    /// The generator that explains six spawns best. If they came from Java's, it explains them exactly.
    pub fn recover(spawns: &[Spawn; SIZE]) -> Generator {
        // A velocity gives the top ten or so bits of the state after its draw's first step. Those six states are
        // affine in the first of them, so, less their constants, they are a point of a lattice.
        let jumps = spawns.map(|spawn| jump(2 * (spawn.draw - spawns[0].draw)));
        let mut basis = std::array::from_fn(|row| std::array::from_fn(|axis| if axis == row { MODULUS } else { 0 }));
        basis[0] = jumps.map(|(factor, _)| factor);
        let target = std::array::from_fn(|axis| {
            let (x, y) = spawns[axis].velocity;
            let fraction = (SPREAD - f64::from(x).atan2(y.into())) / (2.0 * SPREAD);
            (fraction * MODULUS as f64) as i64 - jumps[axis].1
        });
        let rewind = jump(-2 * spawns[0].draw - 1);
        let candidates = lattice::points_near(basis, target).map(|point| Generator(apply(rewind, point[0])));
        let error = |generator: &Generator| -> i32 {
            let misses = spawns.iter().map(|spawn| (generator.velocity(spawn.draw), spawn.velocity));
            misses.map(|(guess, seen)| (guess.0 - seen.0).abs() + (guess.1 - seen.1).abs()).sum()
        };
        candidates.min_by_key(error).expect("there are always candidates")
    }

    /// The generator for which every draw comes so many later.
    pub fn skip(self, draws: i64) -> Generator {
        Generator(apply(jump(2 * draws), self.0))
    }

    pub fn velocity(self, draw: i64) -> (i32, i32) {
        let first = apply(jump(2 * draw + 1), self.0);
        let fraction = ((first >> 22 << 27) + (apply(jump(1), first) >> 21)) as f64 / (1_i64 << 53) as f64;
        let (sin, cos) = (fraction * SPREAD * 2.0 - SPREAD).sin_cos();
        ((-sin * 400.0) as i32, (cos * 400.0) as i32)
    }
}

/// So many steps, forwards or back, as one multiplication and one addition.
fn jump(steps: i64) -> (i64, i64) {
    let then = |first: (i64, i64), second: (i64, i64)| (apply((second.0, 0), first.0), apply(second, first.1));
    let (mut total, mut power, mut steps) = ((1, 0), (0x5_DEEC_E66D, 11), steps.rem_euclid(MODULUS));
    while steps > 0 {
        if steps % 2 == 1 {
            total = then(total, power);
        }
        (power, steps) = (then(power, power), steps / 2);
    }
    total
}

fn apply((factor, constant): (i64, i64), state: i64) -> i64 {
    state.wrapping_mul(factor).wrapping_add(constant) & (MODULUS - 1)
}
