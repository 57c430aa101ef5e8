//! A match as one small file, which needs no bot to be watched or checked against the rules.
//!
//! The file is `ARENARPL`, the format's version as four little-endian bytes, and one zstd frame with a checksum that
//! holds a [`Replay`] in postcard.

use crate::{
    Blob, Bot, Code, Conditions, Digest, Error, Fingerprint, Game, GameId, Guard, Limits, Match, MatchSeed, Mismatch,
    Record, Result, SeatDetail, Settings, StorageScope, Table, Venue, audit, cost,
};
use arena_game_api::Seat;
use serde::{Deserialize, Serialize};
use std::io::{Read, Write};

const MAGIC: &[u8; 8] = b"ARENARPL";
const VERSION: u32 = 1;
const MAX_UNPACKED: u64 = 512 << 20;
/// Parsed JSON can take forty times the room of its text. The rules of the longest live game have about 5 MiB.
const MAX_RULES: usize = 16 << 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    pub game: GameId,
    /// The game's module, unless it is built in.
    pub plugin: Option<Blob>,
    /// A JSON object.
    pub rules: String,
    pub cost_version: u32,
    /// The match's own seed, never the tournament's.
    pub seed: MatchSeed,
    /// By seat, as are the fingerprints.
    #[serde(deserialize_with = "crate::bounded::list::<255, _, _>")]
    pub names: Vec<String>,
    #[serde(deserialize_with = "crate::bounded::list::<255, _, _>")]
    pub fingerprints: Vec<Fingerprint>,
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
    /// A replay without detail.
    pub fn new(
        table: &Table,
        seed: MatchSeed,
        names: Vec<String>,
        fingerprints: Vec<Fingerprint>,
        record: Record,
    ) -> Replay {
        Replay {
            game: table.game.id.clone(),
            plugin: table.game.plugin.clone(),
            rules: serde_json::to_string(&table.rules).expect("plain data"),
            cost_version: cost::VERSION,
            digest: record.digest(table, &seed, &fingerprints),
            seed,
            names,
            fingerprints,
            needs_storage: false,
            is_live: false,
            record,
            detail: Vec::new(),
        }
    }

    /// A replay of a match that has just been played.
    pub fn of(played: &Match, record: Record, detail: Vec<SeatDetail>) -> Replay {
        let names = played.bots.iter().map(|bot| bot.name().into()).collect();
        let needs_storage = played.storage.iter().any(|namespace| namespace.size() > 0);
        Replay { needs_storage, detail, ..Replay::new(played.table, played.seed, names, played.fingerprints(), record) }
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

    /// Reads no further than it must to refuse a file that is not a replay.
    pub fn read(mut file: impl Read) -> Result<Replay> {
        let (mut magic, mut version) = ([0; MAGIC.len()], [0; 4]);
        if file.read_exact(&mut magic).and_then(|()| file.read_exact(&mut version)).is_err() || magic != *MAGIC {
            return Err(Error::NotAReplay);
        }
        let found = u32::from_le_bytes(version);
        if found != VERSION {
            return Err(Error::LaterReplay { found });
        }
        let mut unpacked = Vec::new();
        zstd::Decoder::new(file)
            .and_then(|decoder| decoder.take(MAX_UNPACKED).read_to_end(&mut unpacked))
            .map_err(damaged)?;
        let replay: Replay = postcard::from_bytes(&unpacked).map_err(damaged)?;
        let seats = replay.names.len();
        if replay.fingerprints.len() != seats
            || replay.record.seats.len() != seats
            || ![0, seats].contains(&replay.detail.len())
        {
            return Err(damaged("its lists of seats differ in length"));
        }
        if replay.rules.len() > MAX_RULES {
            return Err(damaged(format!("its rules are longer than {} MiB", MAX_RULES >> 20)));
        }
        Ok(replay)
    }

    /// The seats whose bots had forfeited. Nobody knows what code played live, but it did play.
    pub fn absent(&self) -> Vec<Seat> {
        Seat::all(self.names.len())
            .filter(|seat| !self.is_live && self.fingerprints[seat.index()].is_absent())
            .collect()
    }

    /// The table that it was played at. `settings` is for a plugin.
    pub fn table(&self, settings: &Settings) -> Result<Table> {
        let rules = serde_json::from_str(&self.rules).map_err(|why| damaged(format!("its rules: {why}")))?;
        let game = if self.is_live {
            Game::recall_live(&self.game)?
        } else {
            Game::recall(&self.game, self.plugin.as_ref(), settings)?
        };
        game.table(&rules, self.names.len())
    }

    /// Where it can be played again, under the limits that it records.
    pub fn venue(&self, settings: &Settings, guard: Guard) -> Result<Venue> {
        let table = self.table(settings)?;
        let limits_of = |is_script: bool| -> Option<Limits> {
            let mut present = self.fingerprints.iter().filter(|seat| !seat.is_absent());
            present.find(|seat| seat.script.is_some() == is_script).map(|seat| seat.limits)
        };
        let limits = limits_of(false)
            .or(self.fingerprints.first().map(|seat| seat.limits))
            .ok_or_else(|| damaged("it has no seats"))?;
        let conditions = Conditions { storage: StorageScope::Match, limits, script_limits: limits_of(true) };
        Ok(Venue { table, conditions, guard })
    }

    /// Checks that the actions lead to the result under the rules, and that the digest is the record's and any that
    /// was `published`.
    pub fn check(&self, table: &Table, published: Option<Digest>) -> Result<()> {
        audit::check(&self.record, table, &self.seed)?;
        if self.record.digest_under(self.cost_version, table, &self.seed, &self.fingerprints) != self.digest {
            return Err(Mismatch::OwnDigest.into());
        }
        match published.filter(|published| *published != self.digest) {
            Some(published) => Err(Mismatch::PublishedDigest { found: self.digest, published }.into()),
            None => Ok(()),
        }
    }

    /// Checks all that [`check`](Self::check) does, and that `codes`, in seat order, play this match at its
    /// [`venue`](Self::venue).
    pub fn check_with_bots(
        &self,
        venue: &Venue,
        codes: &[Code],
        settings: &Settings,
        published: Option<Digest>,
    ) -> Result<()> {
        if self.is_live {
            return Err(Error::PlayedLive);
        }
        if self.cost_version != cost::VERSION {
            return self
                .check(&venue.table, published)
                .and(Err(Error::OtherCostTable { played_under: self.cost_version }));
        }
        if self.needs_storage {
            return Err(Error::NeedsStorage);
        }
        if codes.len() != self.names.len() {
            return Err(Error::OtherBotCount { names: self.names.clone(), given: codes.len() });
        }
        // The bots go first, as they can name the turn that differs.
        self.play_again(venue, &venue.admit(codes, settings, 1)?)?;
        self.check(&venue.table, published)
    }

    fn play_again(&self, venue: &Venue, bots: &[Bot]) -> Result<()> {
        let absent = self.absent();
        let again = venue.seat(self.seed, bots).without(&absent).play(None)?;
        let compared = audit::compare(&self.record, &again.record, &venue.table, &self.seed);
        let mut seated = Seat::all(bots.len()).zip(bots).filter(|(seat, _)| !absent.contains(seat));
        let Some((seat, bot)) = seated.find(|(seat, bot)| bot.fingerprint() != self.fingerprints[seat.index()]) else {
            return compared;
        };
        let effect = match compared {
            Ok(()) => None,
            Err(Error::Mismatch(effect)) => Some(Box::new(effect)),
            Err(other) => return Err(other),
        };
        Err(Mismatch::Code { seat, label: bot.code.label.clone(), effect }.into())
    }
}

fn damaged(why: impl std::fmt::Display) -> Error {
    Error::DamagedReplay(why.to_string())
}
