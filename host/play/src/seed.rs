//! Seeds. Each is derived one way from the one above, so what a bot or a replay reveals tells nothing of the rest.

use crate::{Digest, Error, Result};
use arena_game_api::Seat;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// A tournament's seed: 256 secret bits in hexadecimal, or any text for testing.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Seed(String);

impl std::fmt::Debug for Seed {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Seed(hidden)")
    }
}

impl Seed {
    pub fn generate() -> Result<Seed> {
        let mut bits = [0; 32];
        getrandom::fill(&mut bits).map_err(|why| Error::Host(format!("the system gives no randomness: {why}")))?;
        Ok(Seed(Digest(bits).to_string()))
    }

    /// A generated seed is the same seed however it was pasted.
    pub fn from_text(text: &str) -> Seed {
        Seed(Digest::parse(text).map_or(text.into(), |bits| bits.to_string()))
    }

    /// Whether it has the look of one from [`generate`](Self::generate). Fewer than one in 10^15 of those lacks it.
    pub fn is_generated(&self) -> bool {
        Digest::parse(&self.0).is_some_and(|bits| BTreeSet::from(bits.0).len() > 16)
    }

    pub fn reveal(&self) -> &str {
        &self.0
    }

    /// The seed that results when a public value is mixed in.
    pub fn mixed_with(&self, public_value: &str) -> Seed {
        Seed(Digest::of_value("arena mixed seed", &(&self.0, public_value)).to_string())
    }

    /// The seed for one purpose, such as a match, and one `number` among many of that purpose.
    pub fn derive(&self, purpose: &str, number: u64) -> MatchSeed {
        MatchSeed(Digest::of_value("arena seed", &(&self.0, purpose, number)))
    }

    pub fn for_match(&self, number: u64) -> MatchSeed {
        self.derive("match", number)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct MatchSeed(pub Digest);

impl MatchSeed {
    pub fn for_game(&self) -> [u8; 32] {
        blake3::keyed_hash(&self.0.0, b"game").into()
    }

    pub fn for_seat(&self, seat: Seat) -> [u8; 32] {
        blake3::keyed_hash(&self.0.0, &[b's', b'e', b'a', b't', seat.0]).into()
    }
}
