//! Who is visited when in a round, and what each must beat. Most pieces are frozen most of the time, so this is
//! nearly all of the game's work.

use arena_game_api::Random;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Visit {
    pub piece: u16,
    /// From 0 to 9. The piece acts if its `freq` is higher.
    pub draw: u16,
}

/// Shuffles an even number of visits and gives each a fresh draw: Fisher-Yates, two steps to a random word.
pub fn deal(visits: &mut [Visit], random: &mut Random) {
    for pair in (0..visits.len() / 2).rev() {
        let (low, high) = (2 * pair, 2 * pair + 1);
        let [for_high, for_low, high_draw, low_draw] = below_each(random, [high as u32 + 1, low as u32 + 1, 10, 10]);
        for (place, from, draw) in [(high, for_high, high_draw), (low, for_low, low_draw)] {
            let piece = visits[from as usize].piece;
            visits[from as usize].piece = visits[place].piece;
            visits[place] = Visit { piece, draw: draw as u16 };
        }
    }
}

/// Independent uniform numbers below bounds whose product fits 32 bits, nearly always from one word. Multiplying by
/// each bound in turn yields the digits of what `Random::below` would draw for the product, so its test for bias holds.
#[inline]
fn below_each<const N: usize>(random: &mut Random, bounds: [u32; N]) -> [u32; N] {
    let outcomes: u32 = bounds.iter().product();
    loop {
        let mut rest = random.next_u32();
        let digits = bounds.map(|bound| {
            let product = u64::from(rest) * u64::from(bound);
            rest = product as u32;
            (product >> 32) as u32
        });
        if rest >= outcomes || rest >= outcomes.wrapping_neg() % outcomes {
            return digits;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeMap;

    #[test]
    fn a_batch_is_the_digits_of_one_unbiased_draw() {
        // The largest bounds in play, where one word in eleven is refused.
        let (mut batched, mut single) = (Random::new([1; 32]), Random::new([1; 32]));
        for _ in 0..10_000 {
            let [a, b, c, d] = below_each(&mut batched, [2550, 2549, 10, 10]);
            assert_eq!(((a * 2549 + b) * 10 + c) * 10 + d, single.below(2550 * 2549 * 100));
        }
    }

    #[test]
    fn every_order_and_draw_is_equally_likely() {
        let (mut random, mut counts) = (Random::new([2; 32]), BTreeMap::new());
        for round in 0..480_000 {
            let mut visits = [0, 1, 2, 3].map(|piece| Visit { piece, draw: 0 });
            deal(&mut visits, &mut random);
            *counts.entry((visits.map(|visit| visit.piece), visits[round % 4].draw)).or_insert(0.0) += 1.0;
        }
        assert_eq!(counts.len(), 240);
        let chi_squared: f64 = counts.values().map(|count| (count - 2000.0) * (count - 2000.0) / 2000.0).sum();
        // Its mean is 239, and its standard deviation 22.
        assert!(chi_squared < 310.0, "{chi_squared}");
    }
}
