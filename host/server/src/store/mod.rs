//! The contest's database, which is the only truth: whatever a request or a match changes is one transaction, on disk
//! before anyone is told.

mod bots;
mod folder;
mod matches;
mod people;
mod versions;

pub use bots::{Listing, State};
pub use folder::claim;
pub use matches::{Finished, LadderMatch};
pub use people::Person;
pub use versions::{Code, Kind, Version};

use crate::refusal::{Refusal, Result};
use arena_kit::script::ScriptLanguage;
use arena_play::{Digest, Error};
use rusqlite::types::{Assign, FromSql, FromSqlResult, ValueRef};
use rusqlite::{Connection, OpenFlags, OptionalExtension, Params, Row, ToSql};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::path::Path;

const DATABASE: &str = "contest.db";
const VERSION: u32 = 1;

macro_rules! ids {
    ($($name:ident),+) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub struct $name(pub i64);

        impl ToSql for $name {
            fn to_sql(&self, parameter: Assign) -> rusqlite::Result<()> {
                self.0.to_sql(parameter)
            }
        }

        impl FromSql for $name {
            fn column_result(value: ValueRef) -> FromSqlResult<$name> {
                value.as_i64().map($name)
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.0.fmt(f)
            }
        }
    )+};
}
ids!(PersonId, BotId, VersionId);

/// A value of which the contest has one.
pub trait Fact: Serialize + DeserializeOwned {
    const KEY: &str;
}

/// How far the contest has come.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Stage {
    pub paused: bool,
    /// Once set it stays so, whatever becomes of the deadline or the clock.
    pub closed: bool,
    /// Whether the organiser has said that the final may start.
    pub released: bool,
    pub public_value: Option<String>,
    /// Stands for the entries that the final's folder was written for.
    pub finalists: Option<Digest>,
    pub revealed: bool,
}

impl Fact for Stage {
    const KEY: &str = "stage";
}

pub struct Store(Connection);

impl Store {
    pub fn open(folder: &Path) -> Result<Store> {
        let store = Store::connect(folder, OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE)?;
        match store.0.pragma_query_value(None, "user_version", |row| row.get(0))? {
            0 => store.0.execute_batch(&format!(
                "BEGIN; {} PRAGMA user_version = {VERSION}; COMMIT",
                include_str!("schema.sql")
            ))?,
            VERSION => {}
            other => {
                let message = format!("{} is in format {other}, and this arena reads {VERSION}", folder.display());
                return Err(Error::input(message, "use the release of arena that wrote it").into());
            }
        }
        store.0.execute_batch(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA journal_size_limit = 33554432;
            PRAGMA foreign_keys = ON",
        )?;
        Ok(store)
    }

    /// For long reads and other processes. It neither waits for the writer nor holds it up.
    pub fn reader(folder: &Path) -> Result<Store> {
        Store::connect(folder, OpenFlags::SQLITE_OPEN_READ_ONLY)
    }

    fn connect(folder: &Path, flags: OpenFlags) -> Result<Store> {
        // Anchored, as SQLite reads a name that starts with `file:` as a URI.
        let path = Path::new(".").join(folder).join(DATABASE);
        let connection = Connection::open_with_flags(path, flags | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
        connection.set_prepared_statement_cache_capacity(64);
        Ok(Store(connection))
    }

    /// All that `work` reads is of one moment, and if it refuses then nothing has changed.
    pub fn atomically<T>(&self, work: impl FnOnce(&Store) -> Result<T>) -> Result<T> {
        let transaction = self.0.unchecked_transaction()?;
        let value = work(self)?;
        transaction.commit()?;
        Ok(value)
    }

    pub fn fact<T: Fact>(&self) -> Result<Option<T>> {
        let json: Option<String> = self.one("SELECT value FROM facts WHERE key = ?", [T::KEY], |row| row.get(0))?;
        json.map(|json| serde_json::from_str(&json)).transpose().map_err(|why| damaged(T::KEY, why))
    }

    pub fn set_fact<T: Fact>(&self, fact: &T) -> Result<()> {
        self.run("REPLACE INTO facts VALUES (?, ?)", [T::KEY, &serde_json::to_string(fact).map_err(Refusal::failure)?])
    }

    pub fn stage(&self) -> Result<Stage> {
        Ok(self.fact()?.unwrap_or_default())
    }

    pub fn edit_stage(&self, edit: impl FnOnce(&mut Stage)) -> Result<()> {
        let mut stage = self.stage()?;
        edit(&mut stage);
        self.set_fact(&stage)
    }

    pub fn interpreter(&self, language: ScriptLanguage) -> Result<Option<Vec<u8>>> {
        self.one("SELECT module FROM interpreters WHERE language = ?", [language.name()], |row| row.get(0))
    }

    pub fn set_interpreter(&self, language: ScriptLanguage, module: &[u8]) -> Result<()> {
        self.run("REPLACE INTO interpreters VALUES (?, ?)", (language.name(), module))
    }

    fn run(&self, sql: &str, values: impl Params) -> Result<()> {
        self.0.prepare_cached(sql)?.execute(values)?;
        Ok(())
    }

    fn insert(&self, sql: &str, values: impl Params) -> Result<i64> {
        Ok(self.0.prepare_cached(sql)?.insert(values)?)
    }

    fn one<T>(&self, sql: &str, values: impl Params, read: fn(&Row) -> rusqlite::Result<T>) -> Result<Option<T>> {
        Ok(self.0.prepare_cached(sql)?.query_row(values, read).optional()?)
    }

    fn all<T>(&self, sql: &str, values: impl Params, read: fn(&Row) -> rusqlite::Result<T>) -> Result<Vec<T>> {
        Ok(self.0.prepare_cached(sql)?.query_map(values, read)?.collect::<Result<_, _>>()?)
    }
}

fn damaged(what: &str, why: impl std::fmt::Display) -> Refusal {
    Refusal::failure(format!("the contest's database has a damaged `{what}`: {why}"))
}

fn moment(row: &Row, column: usize) -> rusqlite::Result<jiff::Timestamp> {
    Ok(jiff::Timestamp::from_second(row.get(column)?).unwrap_or_default())
}

fn now() -> i64 {
    jiff::Timestamp::now().as_second()
}
