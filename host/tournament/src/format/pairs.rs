//! A stage in which pairs meet again and again, and swap seats each time.

use super::Draw;
use crate::EntryIndex;
use arena_play::Seed;

pub struct Pairs {
    count: u64,
    /// Worked out on demand, as a round robin may have millions.
    pair: Box<dyn Fn(usize) -> [EntryIndex; 2] + Send + Sync>,
}

impl Pairs {
    /// `pair` gives each of `count`, in the order that they sit first.
    pub fn new(count: usize, pair: impl Fn(usize) -> [EntryIndex; 2] + Send + Sync + 'static) -> Pairs {
        Pairs { count: count as u64, pair: Box::new(pair) }
    }
}

impl Draw for Pairs {
    fn repetition(&self) -> u64 {
        self.count
    }

    fn rotation(&self) -> u64 {
        2 * self.count
    }

    fn seat(&self, index: u64, _: &Seed) -> Vec<EntryIndex> {
        let [first, second] = (self.pair)((index % self.count) as usize);
        if self.first_leg(index).is_some() { vec![second, first] } else { vec![first, second] }
    }

    fn first_leg(&self, index: u64) -> Option<u64> {
        (index % self.rotation() >= self.count).then(|| index - self.count)
    }
}
