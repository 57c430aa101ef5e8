//! Bots, each with one version in play, and their storage.

use super::Store;
use super::versions::kind;
use crate::{BotId, Error, Listing, Name, PersonId, Result, State, VersionId};
use arena_play::Change;
use rusqlite::Row;
use std::sync::Arc;

macro_rules! listings {
    ($rest:literal) => {
        concat!(
            "SELECT bots.id, people.name || '/' || bots.name, person, versions.id, number, language,
                withdrawn, disqualified OR banned, stalled IS NOT NULL
            FROM bots JOIN people ON people.id = person JOIN versions ON ",
            $rest
        )
    };
}

fn read_listing(row: &Row) -> rusqlite::Result<Listing> {
    let state = match (row.get(6)?, row.get(7)?, row.get(8)?) {
        (true, _, _) => State::Withdrawn,
        (_, true, _) => State::Disqualified,
        (_, _, true) => State::Suspended,
        _ => State::Active,
    };
    let (id, name, owner, version_id) = (row.get(0)?, row.get(1)?, row.get(2)?, row.get(3)?);
    Ok(Listing { id, name, owner, version_id, version: row.get(4)?, language: kind(row, 5)?, state })
}

impl Store {
    /// Every bot that has not been withdrawn.
    pub fn roster(&self) -> Result<Vec<Listing>> {
        self.all(listings!("versions.id = version WHERE NOT withdrawn ORDER BY bots.id"), [], read_listing)
    }

    /// The bots that count against the contest's limit. A disqualified one cannot be withdrawn, so it does not.
    pub(crate) fn places_taken(&self) -> Result<usize> {
        Ok(self.roster()?.iter().filter(|bot| bot.state != State::Disqualified).count())
    }

    pub fn bots_of(&self, owner: PersonId) -> Result<Vec<Listing>> {
        self.all(listings!("versions.id = version WHERE person = ? AND NOT withdrawn"), [owner], read_listing)
    }

    pub fn bot(&self, id: BotId) -> Result<Listing> {
        let found = self.one(listings!("versions.id = version WHERE bots.id = ?"), [id], read_listing)?;
        found.ok_or_else(|| Error::Missing(format!("bot {id}")))
    }

    /// The bot as it would be listed with that version in play.
    pub(crate) fn bot_at(&self, version: VersionId) -> Result<Listing> {
        let found = self.one(listings!("versions.bot = bots.id WHERE versions.id = ?"), [version], read_listing)?;
        found.ok_or_else(|| Error::Missing("such version".into()))
    }

    pub(crate) fn bot_called(&self, owner: PersonId, name: &Name) -> Result<Option<Listing>> {
        Ok(self.bots_of(owner)?.into_iter().find(|bot| bot.own_name().eq_ignore_ascii_case(name.as_str())))
    }

    /// It needs a version before the transaction ends.
    pub(crate) fn add_bot(&self, owner: PersonId, name: &Name) -> Result<BotId> {
        self.insert("INSERT INTO bots (person, name) VALUES (?, ?)", (owner, name.as_str())).map(BotId)
    }

    /// This is for good. Its name is free again, for a new bot with empty storage.
    pub(crate) fn withdraw(&self, id: BotId) -> Result<()> {
        self.run("UPDATE bots SET withdrawn = TRUE WHERE id = ?", [id])?;
        self.run("DELETE FROM storage WHERE bot = ?", [id])
    }

    pub(crate) fn set_disqualified(&self, id: BotId, disqualified: bool) -> Result<()> {
        self.run("UPDATE bots SET disqualified = ? WHERE id = ?", (disqualified, id))
    }

    /// As the changes that would make it from nothing.
    pub(crate) fn storage(&self, id: BotId) -> Result<Vec<Change>> {
        let read = |row: &Row| Ok((row.get::<_, String>(0)?.into(), Some(Arc::new(row.get(1)?))));
        self.all("SELECT key, value FROM storage WHERE bot = ?", [id], read)
    }

    /// Each key, and the size of its value.
    pub fn stored_sizes(&self, id: BotId) -> Result<Vec<(String, u32)>> {
        self.all("SELECT key, length(value) FROM storage WHERE bot = ? ORDER BY key", [id], |row| row.try_into())
    }

    pub fn stored_value(&self, id: BotId, key: &str) -> Result<Option<Vec<u8>>> {
        self.one("SELECT value FROM storage WHERE bot = ? AND key = ?", (id, key), |row| row.get(0))
    }

    pub(super) fn write_storage(&self, id: BotId, (key, value): &Change) -> Result<()> {
        match value.as_deref() {
            // It may have been withdrawn in mid-match.
            Some(value) => self.run(
                "REPLACE INTO storage SELECT id, ?, ? FROM bots WHERE id = ? AND NOT withdrawn",
                (&**key, value, id),
            ),
            None => self.run("DELETE FROM storage WHERE bot = ? AND key = ?", (id, &**key)),
        }
    }
}
