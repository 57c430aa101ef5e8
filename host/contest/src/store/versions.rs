//! What was uploaded for each bot.

use super::Store;
use super::database::{damaged, moment, now};
use crate::{BotId, Error, PersonId, Result, VersionId};
use arena_library::{BotFile, FileKind};
use arena_play::{Blob, Digest};
use arena_tournament::TrialReport;
use jiff::Timestamp;
use rusqlite::Row;
use rusqlite::types::FromSqlError;
use serde::Serialize;

#[derive(Debug, Serialize)]
pub struct Version {
    #[serde(skip)]
    pub id: VersionId,
    pub number: u32,
    pub language: FileKind,
    pub digest: Digest,
    pub size: u64,
    pub uploaded_at: Timestamp,
    /// Why the guard stopped it, if it did.
    pub stalled: Option<String>,
    /// Whether its code and its report are still on the server.
    pub kept: bool,
}

macro_rules! versions {
    ($rest:literal) => {
        concat!(
            "SELECT id, number, language, digest, size, uploaded_at, stalled, id IN (SELECT version FROM code)
            FROM versions WHERE bot = ? ",
            $rest
        )
    };
}

impl Version {
    fn read(row: &Row) -> rusqlite::Result<Version> {
        Ok(Version {
            id: row.get(0)?,
            number: row.get(1)?,
            language: kind(row, 2)?,
            digest: Digest(row.get(3)?),
            size: row.get::<_, u32>(4)?.into(),
            uploaded_at: moment(row, 5)?,
            stalled: row.get(6)?,
            kept: row.get(7)?,
        })
    }
}

pub(super) fn kind(row: &Row, column: usize) -> rusqlite::Result<FileKind> {
    Ok(FileKind::try_from(row.get::<_, String>(column)?).or(Err(FromSqlError::InvalidType))?)
}

impl Store {
    /// The latest, newest first.
    pub fn versions(&self, bot: BotId) -> Result<Vec<Version>> {
        self.all(versions!("ORDER BY number DESC LIMIT 50"), [bot], Version::read)
    }

    pub fn version(&self, bot: BotId, number: u32) -> Result<Version> {
        let found = self.one(versions!("AND number = ?"), (bot, number), Version::read)?;
        found.ok_or_else(|| Error::Missing(format!("version {number} of this bot")))
    }

    pub fn file(&self, version: VersionId) -> Result<BotFile> {
        let sql = "SELECT language, bytes FROM code JOIN versions ON id = version WHERE id = ?";
        self.one(sql, [version], |row| {
            Ok(BotFile { kind: kind(row, 0)?, bytes: Blob::new(row.get_ref(1)?.as_blob()?) })
        })?
        .ok_or(Error::CodeDropped)
    }

    /// The organiser's bots have none.
    pub fn report(&self, version: VersionId) -> Result<Option<TrialReport>> {
        let json: Option<String> = self
            .one("SELECT report FROM code WHERE version = ?", [version], |row| row.get(0))?
            .ok_or(Error::CodeDropped)?;
        json.map(|json| serde_json::from_str(&json)).transpose().map_err(|why| damaged("report", why))
    }

    /// Adds a version and puts it in play.
    pub(crate) fn add_version(&self, bot: BotId, file: &BotFile, report: Option<&TrialReport>) -> Result<()> {
        let id = self.insert(
            "INSERT INTO versions (bot, number, language, digest, size, uploaded_at)
            SELECT ?1, 1 + coalesce(max(number), 0), ?2, ?3, ?4, ?5 FROM versions WHERE bot = ?1",
            (bot, file.kind.name(), file.bytes.digest().0, file.bytes.len() as i64, now()),
        )?;
        let report = report.map(serde_json::to_string).transpose().map_err(Error::failed)?;
        let weight = file.bytes.len() + report.as_ref().map_or(0, String::len);
        self.run("INSERT INTO code VALUES (?, ?, ?, ?)", (id, weight as i64, report, &*file.bytes))?;
        self.run("UPDATE bots SET version = ? WHERE id = ?", (id, bot))
    }

    pub(crate) fn choose_version(&self, bot: BotId, number: u32) -> Result<()> {
        let version = Some(self.version(bot, number)?).filter(|version| version.kept).ok_or(Error::CodeDropped)?;
        self.run("UPDATE bots SET version = ? WHERE id = ?", (version.id, bot))
    }

    pub(crate) fn set_stalled(&self, version: VersionId, why: Option<&str>) -> Result<()> {
        self.run("UPDATE versions SET stalled = ? WHERE id = ?", (why, version))
    }

    /// Drops a person's oldest code until the rest fits, and refuses if what is in play does not.
    pub(crate) fn fit_code(&self, owner: PersonId, allowed: u64) -> Result<()> {
        let sql = "SELECT versions.id, weight, bots.version = versions.id AND NOT withdrawn AS in_play
            FROM bots JOIN versions ON bot = bots.id JOIN code ON code.version = versions.id
            WHERE person = ? ORDER BY in_play DESC, versions.id DESC";
        let kept: Vec<(VersionId, u32, bool)> = self.all(sql, [owner], |row| row.try_into())?;
        let mut total = 0;
        for (version, weight, is_in_play) in kept {
            total += u64::from(weight);
            if total > allowed && is_in_play {
                return Err(Error::TooMuchCode(allowed));
            } else if total > allowed {
                self.run("DELETE FROM code WHERE version = ?", [version])?;
            }
        }
        Ok(())
    }
}
