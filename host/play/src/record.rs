//! What is kept of every match. These types are a stored format, in postcard: change them only with a new version.

use crate::{Blob, Code, Digest, Limits, MatchSeed, Table, cost};
use arena_game_api::{FaultKind, Fuel, Placing};
use serde::{Deserialize, Serialize};

/// Who played, as far as a digest is concerned. Names are not part of it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fingerprint {
    pub module: Digest,
    pub script: Option<Digest>,
    pub limits: Limits,
}

impl Fingerprint {
    pub fn new(code: &Code, limits: Limits) -> Fingerprint {
        Fingerprint { module: code.module.digest(), script: code.script.as_ref().map(Blob::digest), limits }
    }

    /// What stands for this bot in a match that it has forfeited, where none of its code ran.
    pub fn absent(self) -> Fingerprint {
        Fingerprint { module: Digest([0; 32]), script: None, ..self }
    }

    pub fn is_absent(&self) -> bool {
        *self == self.absent()
    }

    /// The hash of the file that its author wrote or built.
    pub fn own_hash(&self) -> Digest {
        self.script.unwrap_or(self.module)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SeatResult {
    pub placing: Placing,
    pub fuel: Fuel,
    pub moves: u32,
    /// How many of each of [`FaultKind::ALL`].
    pub faults: [u32; FaultKind::ALL.len()],
    /// The digest of its changes to storage, if it made any.
    pub stored: Option<Digest>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    #[serde(deserialize_with = "crate::bounded::list::<255, _, _>")]
    pub seats: Vec<SeatResult>,
    /// Every reply, in the order asked. See [`arena_game_api::replies`].
    pub replies: Vec<u8>,
}

impl SeatResult {
    pub fn fault_count(&self) -> u64 {
        self.faults.iter().copied().map(u64::from).sum()
    }
}

impl Record {
    pub fn moves(&self) -> u64 {
        self.seats.iter().map(|seat| u64::from(seat.moves)).sum()
    }

    /// Covers the match's set-up, actions, fuel, faults, storage and result.
    pub fn digest(&self, table: &Table, seed: &MatchSeed, fingerprints: &[Fingerprint]) -> Digest {
        self.digest_under(cost::VERSION, table, seed, fingerprints)
    }

    /// The digest of a match that was played under any version of the cost table.
    pub fn digest_under(
        &self,
        cost_version: u32,
        table: &Table,
        seed: &MatchSeed,
        fingerprints: &[Fingerprint],
    ) -> Digest {
        Digest::of_value(
            "arena match",
            &(cost_version, table.digest, seed, fingerprints, &self.seats, Digest::of(&self.replies)),
        )
    }
}
