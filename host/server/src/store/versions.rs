//! What was uploaded for each bot.

use super::{BotId, PersonId, Store, VersionId, damaged, moment, now};
use crate::refusal::{Refusal, Result};
use arena_kit::script::ScriptLanguage;
use arena_play::{Digest, Quantity};
use arena_tournament::TrialReport;
use axum::http::StatusCode;
use jiff::Timestamp;
use rusqlite::Row;
use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ValueRef};
use serde::{Deserialize, Serialize};

/// What a file of code is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Wasm,
    JavaScript,
    Python,
}

impl Kind {
    pub const ALL: [Kind; 3] = [Kind::Wasm, Kind::JavaScript, Kind::Python];

    pub fn script(self) -> Option<ScriptLanguage> {
        match self {
            Kind::Wasm => None,
            Kind::JavaScript => Some(ScriptLanguage::JavaScript),
            Kind::Python => Some(ScriptLanguage::Python),
        }
    }

    pub fn name(self) -> &'static str {
        self.script().map_or("wasm", ScriptLanguage::name)
    }

    pub fn extension(self) -> &'static str {
        self.script().map_or("wasm", ScriptLanguage::extension)
    }
}

impl FromSql for Kind {
    fn column_result(value: ValueRef) -> FromSqlResult<Kind> {
        let name = value.as_str()?;
        Kind::ALL.into_iter().find(|kind| kind.name() == name).ok_or(FromSqlError::InvalidType)
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Code {
    pub kind: Kind,
    pub bytes: Vec<u8>,
}

#[derive(Debug, Serialize)]
pub struct Version {
    #[serde(skip)]
    pub id: VersionId,
    pub number: u32,
    pub language: Kind,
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
            language: row.get(2)?,
            digest: Digest(row.get(3)?),
            size: row.get::<_, u32>(4)?.into(),
            uploaded_at: moment(row, 5)?,
            stalled: row.get(6)?,
            kept: row.get(7)?,
        })
    }
}

fn dropped() -> Refusal {
    let message = "that version's code was dropped to make room for newer uploads";
    Refusal::new(StatusCode::GONE, message, "upload it again")
}

impl Store {
    /// The latest, newest first.
    pub fn versions(&self, bot: BotId) -> Result<Vec<Version>> {
        self.all(versions!("ORDER BY number DESC LIMIT 50"), [bot], Version::read)
    }

    pub fn version(&self, bot: BotId, number: u32) -> Result<Version> {
        let found = self.one(versions!("AND number = ?"), (bot, number), Version::read)?;
        found.ok_or_else(|| Refusal::missing(format!("version {number} of this bot")))
    }

    pub fn code(&self, version: VersionId) -> Result<Code> {
        let sql = "SELECT language, bytes FROM code JOIN versions ON id = version WHERE id = ?";
        self.one(sql, [version], |row| Ok(Code { kind: row.get(0)?, bytes: row.get(1)? }))?.ok_or_else(dropped)
    }

    /// The organiser's bots have none.
    pub fn report(&self, version: VersionId) -> Result<Option<TrialReport>> {
        let json: Option<String> =
            self.one("SELECT report FROM code WHERE version = ?", [version], |row| row.get(0))?.ok_or_else(dropped)?;
        json.map(|json| serde_json::from_str(&json)).transpose().map_err(|why| damaged("report", why))
    }

    /// Adds a version and puts it in play.
    pub fn add_version(&self, bot: BotId, code: &Code, report: Option<&TrialReport>) -> Result<()> {
        let id = self.insert(
            "INSERT INTO versions (bot, number, language, digest, size, uploaded_at)
            SELECT ?1, 1 + coalesce(max(number), 0), ?2, ?3, ?4, ?5 FROM versions WHERE bot = ?1",
            (bot, code.kind.name(), Digest::of(&code.bytes).0, code.bytes.len() as i64, now()),
        )?;
        let report = report.map(serde_json::to_string).transpose().map_err(Refusal::failure)?;
        let weight = code.bytes.len() + report.as_ref().map_or(0, String::len);
        self.run("INSERT INTO code VALUES (?, ?, ?, ?)", (id, weight as i64, report, &code.bytes))?;
        self.run("UPDATE bots SET version = ? WHERE id = ?", (id, bot))
    }

    pub fn choose_version(&self, bot: BotId, number: u32) -> Result<()> {
        let version = Some(self.version(bot, number)?).filter(|version| version.kept).ok_or_else(dropped)?;
        self.run("UPDATE bots SET version = ? WHERE id = ?", (version.id, bot))
    }

    pub fn set_stalled(&self, version: VersionId, why: Option<&str>) -> Result<()> {
        self.run("UPDATE versions SET stalled = ? WHERE id = ?", (why, version))
    }

    /// Drops a person's oldest code until the rest fits, and refuses if what is in play does not.
    pub fn fit_code(&self, owner: PersonId, allowed: u64) -> Result<()> {
        let sql = "SELECT versions.id, weight, bots.version = versions.id AND NOT withdrawn AS in_play
            FROM bots JOIN versions ON bot = bots.id JOIN code ON code.version = versions.id
            WHERE person = ? ORDER BY in_play DESC, versions.id DESC";
        let kept: Vec<(VersionId, u32, bool)> = self.all(sql, [owner], |row| row.try_into())?;
        let mut total = 0;
        for (version, weight, is_in_play) in kept {
            total += u64::from(weight);
            if total > allowed && is_in_play {
                let message = format!("your bots would take more than their {}", Quantity::show_bytes(allowed));
                return Err(Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, message, "withdraw one, or make it smaller"));
            } else if total > allowed {
                self.run("DELETE FROM code WHERE version = ?", [version])?;
            }
        }
        Ok(())
    }
}
