//! Free-for-all: everyone plays at once, or at tables of `seats`.

use super::scheme::{Course, Draw, Scale, Scheme};
use crate::EntryIndex;
use arena_game_api::Random;
use arena_play::Seed;

pub static SCHEME: Scheme = Scheme {
    name: "free-for-all",
    is_paired: false,
    has_challenger: false,
    matches_per_repetition: |_| 1,
    least_matches: |scale| scale.entries.div_ceil(scale.seats) as u64,
    course: Course::Fixed(|scale| Box::new(Tables(*scale))),
};

struct Tables(Scale);

impl Draw for Tables {
    fn repetition(&self) -> u64 {
        1
    }

    fn rotation(&self) -> u64 {
        self.0.entries as u64
    }

    /// Each rotation shuffles the entries into a ring, and seats a run of it from every start. Runs follow one
    /// another, so that at any moment no entry has played two matches more than another.
    fn seat(&self, index: u64, seed: &Seed) -> Vec<EntryIndex> {
        let Scale { entries, seats, .. } = self.0;
        let (rotation, place) = (index / self.rotation(), (index % self.rotation()) as usize);
        let mut ring: Vec<_> = EntryIndex::all(entries).collect();
        Random::new(seed.derive("ring", rotation).0.0).shuffle(&mut ring);
        let runs_to_return = (1..=entries).find(|runs| (runs * seats).is_multiple_of(entries)).unwrap_or(entries);
        ring.rotate_left((place * seats + place / runs_to_return) % entries);
        ring.truncate(seats);
        ring
    }

    fn first_leg(&self, _: u64) -> Option<u64> {
        None
    }
}
