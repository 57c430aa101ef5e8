//! A match as one small file, which needs no bot to be watched or checked against the rules.
//!
//! The file is `ARENARPL`, the format's version as four little-endian bytes, and one zstd frame with a checksum that
//! holds a [`Replay`] in postcard.

mod live;
mod playback;

pub use live::{Act, Diary, LiveShop};
pub use playback::Playback;

use crate::{
    Contender, Digest, Error, Game, GameId, Match, MatchSeed, Record, Result, SeatDetail, Settings, Table, cost,
};
use serde::{Deserialize, Serialize};
use std::io::{Read, Write};

const MAGIC: &[u8; 8] = b"ARENARPL";
const VERSION: u32 = 1;
const MAX_UNPACKED: u64 = 512 << 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    pub game: GameId,
    /// The game's module, unless it is built in.
    pub plugin: Option<Vec<u8>>,
    /// A JSON object.
    pub rules: String,
    pub cost_version: u32,
    /// The match's own seed, never the tournament's.
    pub seed: MatchSeed,
    /// By seat, as are the contenders.
    #[serde(deserialize_with = "crate::bounded::list::<255, _, _>")]
    pub names: Vec<String>,
    #[serde(deserialize_with = "crate::bounded::list::<255, _, _>")]
    pub contenders: Vec<Contender>,
    /// Whether any bot read storage from earlier matches, without which it cannot play this one again.
    pub needs_storage: bool,
    /// Whether it was played in the live room, in real time. Then no seed reproduces it, and no bot plays it again.
    pub is_live: bool,
    pub record: Record,
    pub digest: Digest,
    /// By seat, or empty.
    #[serde(deserialize_with = "crate::bounded::list::<255, _, _>")]
    pub detail: Vec<SeatDetail>,
}

impl Replay {
    /// A replay without detail of a match between `contenders`.
    pub fn new(
        table: &Table,
        seed: MatchSeed,
        names: Vec<String>,
        contenders: Vec<Contender>,
        record: Record,
    ) -> Replay {
        Replay {
            game: table.game.id.clone(),
            plugin: table.game.plugin.as_deref().map(Vec::from),
            rules: serde_json::to_string(&table.rules).expect("plain data"),
            cost_version: cost::VERSION,
            digest: record.digest(table, &seed, &contenders),
            seed,
            names,
            contenders,
            needs_storage: false,
            is_live: false,
            record,
            detail: Vec::new(),
        }
    }

    /// A replay of a match that has just been played.
    pub fn of(played: &Match, names: Vec<String>, record: Record, detail: Vec<SeatDetail>) -> Replay {
        let needs_storage = played.entrants.iter().any(|entrant| entrant.storage.size() > 0);
        Replay { needs_storage, detail, ..Replay::new(played.table, played.seed, names, played.contenders(), record) }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let pack = || {
            let mut encoder = zstd::Encoder::new([MAGIC.as_slice(), &VERSION.to_le_bytes()].concat(), 7)?;
            encoder.include_checksum(true)?;
            encoder.write_all(&postcard::to_stdvec(self).expect("plain data"))?;
            encoder.finish()
        };
        pack().expect("memory can be written")
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Replay> {
        let Some((version, packed)) = bytes.strip_prefix(MAGIC).and_then(|rest| rest.split_first_chunk()) else {
            return Err(Error::input(
                "this is not a replay",
                "`arena play --replay FILE` and `arena replay` write them",
            ));
        };
        let version = u32::from_le_bytes(*version);
        if version != VERSION {
            return Err(Error::input(
                format!("this replay is in format {version}, and this arena reads {VERSION}"),
                "upgrade arena",
            ));
        }
        let damaged = |why: &dyn std::fmt::Display| Error::failure(format!("this replay is damaged: {why}"));
        let mut unpacked = Vec::new();
        zstd::Decoder::new(packed)
            .and_then(|decoder| decoder.take(MAX_UNPACKED).read_to_end(&mut unpacked))
            .map_err(|why| damaged(&why))?;
        let replay: Replay = postcard::from_bytes(&unpacked).map_err(|why| damaged(&why))?;
        let seats = replay.names.len();
        if replay.contenders.len() != seats
            || replay.record.seats.len() != seats
            || ![0, seats].contains(&replay.detail.len())
        {
            return Err(damaged(&"its lists of seats differ in length"));
        }
        Ok(replay)
    }

    /// The table that it was played at. `settings` is for a plugin.
    pub fn table(&self, settings: &Settings) -> Result<Table> {
        let rules = serde_json::from_str(&self.rules)
            .map_err(|why| Error::failure(format!("this replay's rules are damaged: {why}")))?;
        let game = Game::recall(&self.game, self.plugin.as_deref(), settings)?;
        if self.is_live { live::game() } else { game }.table(&rules, self.names.len())
    }

    /// Checks that the actions lead to the result under the rules, and that the digest is the record's.
    pub fn check(&self, table: &Table) -> Result<()> {
        self.record.check(table, &self.seed)?;
        if self.record.digest_under(self.cost_version, table, &self.seed, &self.contenders) != self.digest {
            return Err(Error::failure("the digest is not that of the recorded match"));
        }
        Ok(())
    }
}
