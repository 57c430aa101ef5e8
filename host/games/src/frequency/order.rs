//! The random order of one round, revealed a visit at a time.
//!
//! Most pieces are frozen most of the time, and a visit to one does nothing. So they get no place in the order until
//! they thaw, which gives every outcome the same chance as shuffling them all, for a fraction of the draws.

use super::Piece;

/// A piece acts if its `freq` is higher than a draw below this.
const DRAWS: u32 = 10;

/// Its methods take `below`, which draws a uniform number under a bound.
pub struct Order {
    /// The pieces that are not frozen, in ascending order.
    awake: Vec<u16>,
    /// By piece: whether it has a place in this round.
    placed: Vec<bool>,
    /// The pieces whose places are still to come.
    waiting: Vec<u16>,
    visited: u32,
}

impl Order {
    /// The order of a round that is over, with every piece awake.
    pub fn new(pieces: usize) -> Order {
        Order { awake: (0..pieces as u16).collect(), placed: vec![false; pieces], waiting: Vec::new(), visited: 0 }
    }

    pub fn start_round(&mut self) {
        self.visited = 0;
        self.waiting.clone_from(&self.awake);
        self.placed.fill(false);
        self.awake.iter().for_each(|&piece| self.placed[usize::from(piece)] = true);
    }

    /// Goes on to the next piece that acts in this round.
    #[inline]
    pub fn next(&mut self, pieces: &[Piece], mut below: impl FnMut(u32) -> u32) -> Option<usize> {
        while !self.waiting.is_empty() {
            let both = below(self.waiting.len() as u32 * DRAWS);
            let piece = usize::from(self.waiting.swap_remove((both / DRAWS) as usize));
            self.visited += 1;
            if ((both % DRAWS) as i32) < pieces[piece].freq {
                return Some(piece);
            }
        }
        None
    }

    /// For a piece that was awake. It keeps any place that it has in this round.
    pub fn freeze(&mut self, piece: usize) {
        self.awake.remove(self.position(piece));
    }

    /// Gives a frozen piece a place if it has none. Any gap is as likely, those already passed included.
    pub fn thaw(&mut self, piece: usize, below: impl FnOnce(u32) -> u32) {
        self.awake.insert(self.position(piece), piece as u16);
        if std::mem::replace(&mut self.placed[piece], true) {
            return;
        }
        if below(self.visited + self.waiting.len() as u32 + 1) < self.visited {
            self.visited += 1;
        } else {
            self.waiting.push(piece as u16);
        }
    }

    fn position(&self, piece: usize) -> usize {
        self.awake.partition_point(|&other| usize::from(other) < piece)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use arena_game_api::Random;
    use std::collections::BTreeMap;

    const START: [i32; 5] = [10, 6, 0, 0, 0];

    /// Piece N lifts piece N + 2 to a `freq` of 7, and this returns it.
    fn act(piece: usize, pieces: &mut [Piece]) -> Option<usize> {
        pieces.get_mut(piece + 2)?.freq = 7;
        Some(piece + 2)
    }

    #[test]
    fn a_round_goes_as_if_every_piece_were_shuffled() {
        let (mut random, mut counts) = (Random::new([1; 32]), BTreeMap::<_, [f64; 2]>::new());
        for _ in 0..200_000 {
            let fresh = || (START.map(|freq| Piece { owner: 0, score: 0, freq }), Vec::new());
            let (mut pieces, mut acted) = fresh();
            let mut order = Order::new(START.len());
            (0..START.len()).filter(|&piece| START[piece] == 0).for_each(|piece| order.freeze(piece));
            order.start_round();
            while let Some(piece) = order.next(&pieces, |bound| random.below(bound)) {
                acted.push(piece);
                if let Some(lifted) = act(piece, &mut pieces) {
                    order.thaw(lifted, |bound| random.below(bound));
                }
            }
            counts.entry(acted).or_default()[0] += 1.0;

            let ((mut pieces, mut acted), mut all) = (fresh(), [0, 1, 2, 3, 4]);
            random.shuffle(&mut all);
            for piece in all {
                if (random.below(10) as i32) < pieces[piece].freq {
                    acted.push(piece);
                    act(piece, &mut pieces);
                }
            }
            counts.entry(acted).or_default()[1] += 1.0;
        }
        let chi_squared: f64 = counts.values().map(|[lazy, full]| (lazy - full).powi(2) / (lazy + full)).sum();
        // There are 31 ways for the round to go, and chance passes 60 once in a thousand.
        assert!(counts.len() == 31 && chi_squared < 60.0, "{} ways, {chi_squared}", counts.len());
    }
}
