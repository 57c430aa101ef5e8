//! Where spawns and ejections get their numbers. Both sources are sampled as `java.util.Random` samples its own.

use arena_game_api::Random;

const MULTIPLIER: u64 = 0x5_DEEC_E66D;
const STATE_MASK: u64 = (1 << 48) - 1;

pub enum Generator {
    Secret(Box<Random>),
    /// 48 bits of state, which six spawns give away.
    Java(u64),
}

impl Generator {
    pub fn java(seed: i64) -> Generator {
        Generator::Java((seed as u64 ^ MULTIPLIER) & STATE_MASK)
    }

    fn next(&mut self, bits: u32) -> u32 {
        match self {
            Generator::Secret(random) => random.next_u32() >> (32 - bits),
            Generator::Java(state) => {
                *state = state.wrapping_mul(MULTIPLIER).wrapping_add(11) & STATE_MASK;
                (*state >> (48 - bits)) as u32
            }
        }
    }

    pub fn next_double(&mut self) -> f64 {
        (u64::from(self.next(26)) << 27 | u64::from(self.next(27))) as f64 / (1u64 << 53) as f64
    }

    pub fn next_boolean(&mut self) -> bool {
        self.next(1) == 1
    }

    /// For a bound that is not a power of two.
    pub fn next_int(&mut self, bound: u32) -> i32 {
        loop {
            let bits = self.next(31);
            if bits - bits % bound + (bound - 1) < 1 << 31 {
                return (bits % bound) as i32;
            }
        }
    }
}
