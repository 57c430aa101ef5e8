//! The ladder's latest matches, and the replays of as many of those as fit.

use super::Store;
use super::database::{damaged, moment, now};
use crate::settings::LadderSettings;
use crate::{BotId, Error, LadderNumber, Listing, Result, VersionId};
use arena_play::{Blob, Change, Digest, SeatResult};
use jiff::Timestamp;
use rusqlite::Row;
use serde::{Deserialize, Serialize};
use std::collections::hash_map::{Entry, HashMap};

const HIGHLIGHTS: usize = 3;

/// A match as a worker hands it back. The lists are by seat.
#[derive(Serialize, Deserialize)]
pub struct Finished {
    pub digest: Digest,
    pub seats: Vec<SeatResult>,
    pub changes: Vec<Vec<Change>>,
    /// With every seat's log, and without the game's plugin.
    pub replay: Blob,
}

#[derive(Serialize)]
pub struct LadderMatch {
    pub number: LadderNumber,
    pub played_at: Timestamp,
    pub digest: Digest,
    pub has_replay: bool,
    pub seats: Vec<LadderSeat>,
}

#[derive(Serialize)]
pub struct LadderSeat {
    pub bot: Listing,
    pub rank: u32,
    pub score: i64,
    pub faults: u64,
}

type Seats = Vec<(VersionId, SeatResult)>;

fn unpack(seats: &[u8]) -> Result<Seats> {
    postcard::from_bytes(seats).map_err(|why| damaged("match", why))
}

impl LadderMatch {
    /// The best few seats, and that of `subject` wherever it came.
    pub fn highlights(&self, subject: &Option<BotId>) -> Vec<&LadderSeat> {
        let mut seats: Vec<_> = self.seats.iter().collect();
        seats.sort_by_key(|seat| seat.rank);
        let is_shown = |(place, seat): &(usize, &LadderSeat)| *place < HIGHLIGHTS || Some(seat.bot.id) == *subject;
        seats.into_iter().enumerate().filter(is_shown).map(|(_, seat)| seat).collect()
    }
}

impl Store {
    /// Adds a match with all that it stored, and forgets what has become too old.
    pub(crate) fn record(&self, seated: &[Listing], finished: &Finished, keep: &LadderSettings) -> Result<()> {
        let seats: Vec<_> = seated.iter().map(|bot| bot.version_id).zip(&finished.seats).collect();
        let number = self.insert(
            "INSERT INTO matches (played_at, digest, seats) VALUES (?, ?, ?)",
            (now(), finished.digest.0, postcard::to_stdvec(&seats).map_err(Error::failed)?),
        )?;
        for bot in seated {
            self.run("INSERT INTO appearances VALUES (?, ?)", (number, bot.id))?;
        }
        for (bot, changes) in seated.iter().zip(&finished.changes) {
            changes.iter().try_for_each(|change| self.write_storage(bot.id, change))?;
        }
        let running_size = self.insert(
            "INSERT INTO replays SELECT coalesce(max(running_size), 0) + length(?2), ?1, ?2 FROM replays",
            (number, &*finished.replay),
        )?;
        self.run("DELETE FROM replays WHERE running_size <= ?", [running_size.saturating_sub_unsigned(keep.replays)])?;
        self.run("DELETE FROM matches WHERE number <= ?", [number - i64::from(keep.history)])
    }

    pub(crate) fn each_result(&self, mut visit: impl FnMut(Seats)) -> Result<()> {
        let mut query = self.0.prepare_cached("SELECT seats FROM matches")?;
        for seats in query.query_map([], |row| row.get::<_, Vec<u8>>(0))? {
            visit(unpack(&seats?)?);
        }
        Ok(())
    }

    /// Forgets all that came of playing under other terms.
    pub(crate) fn forget_ladder(&self) -> Result<()> {
        self.run_all("DELETE FROM matches; DELETE FROM storage; UPDATE versions SET stalled = NULL")
    }

    /// The latest matches before `before`, of one bot or of all.
    pub fn latest_matches(
        &self,
        bot: Option<BotId>,
        before: Option<LadderNumber>,
        most: u32,
    ) -> Result<Vec<LadderMatch>> {
        let (before, number) = (before.unwrap_or(LadderNumber(i64::MAX)), |row: &Row| row.get(0));
        let numbers = match bot {
            Some(bot) => self.all(
                "SELECT number FROM appearances WHERE bot = ? AND number < ? ORDER BY number DESC LIMIT ?",
                (bot, before, most),
                number,
            ),
            None => self.all(
                "SELECT number FROM matches WHERE number < ? ORDER BY number DESC LIMIT ?",
                (before, most),
                number,
            ),
        }?;
        let mut known = HashMap::new();
        numbers.into_iter().map(|number| self.read_match(number, &mut known)).collect()
    }

    pub(crate) fn ladder_match(&self, number: LadderNumber) -> Result<LadderMatch> {
        self.read_match(number, &mut HashMap::new())
    }

    /// `known` saves looking a bot up for every match that it is in.
    fn read_match(&self, number: LadderNumber, known: &mut HashMap<VersionId, Listing>) -> Result<LadderMatch> {
        let sql =
            "SELECT played_at, digest, seats, number IN (SELECT number FROM replays) FROM matches WHERE number = ?";
        let read = |row: &Row| Ok((moment(row, 0)?, Digest(row.get(1)?), row.get::<_, Vec<u8>>(2)?, row.get(3)?));
        let missing = || Error::Missing(format!("match {number} among those that the ladder keeps"));
        let (played_at, digest, seats, has_replay) = self.one(sql, [number], read)?.ok_or_else(missing)?;
        let seat = |(version, result): (VersionId, SeatResult)| {
            let bot = match known.entry(version) {
                Entry::Occupied(bot) => bot.get().clone(),
                Entry::Vacant(place) => place.insert(self.bot_at(version)?).clone(),
            };
            Ok(LadderSeat { bot, rank: result.placing.rank, score: result.placing.score, faults: result.fault_count() })
        };
        let seats = unpack(&seats)?.into_iter().map(seat).collect::<Result<_>>()?;
        Ok(LadderMatch { number, played_at, digest, has_replay, seats })
    }

    pub(crate) fn replay(&self, number: LadderNumber) -> Result<Blob> {
        let found = self.one("SELECT bytes FROM replays WHERE number = ?", [number], |row| {
            Ok(Blob::new(row.get_ref(0)?.as_blob()?))
        })?;
        found.ok_or(Error::ReplayDropped(number))
    }
}
