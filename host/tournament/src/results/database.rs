//! The SQLite file of a results folder.

use crate::{Error, MatchNumber, Result};
use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags, OptionalExtension, Row};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::fmt::Display;
use std::fs::File;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub const FILE: &str = "results.db";
const LONGEST_WAIT_FOR_READERS: Duration = Duration::from_secs(3_600);
/// SQLite keeps this text in every folder, and a folder opens only if its tables have it. Do not even reformat it.
pub const SCHEMA: &str = "
    CREATE TABLE facts (key TEXT PRIMARY KEY, value TEXT NOT NULL);
    CREATE TABLE matches (number INTEGER PRIMARY KEY, digest BLOB NOT NULL, seats BLOB NOT NULL, actions BLOB NOT NULL);
    CREATE TABLE writes (
        number INTEGER NOT NULL, lane INTEGER NOT NULL, entry INTEGER NOT NULL, key TEXT NOT NULL, value BLOB,
        PRIMARY KEY (number, entry, key)
    );";

/// What comes of reading a row, which may be damaged in any way.
pub type RowResult<T> = Result<T, Box<dyn std::error::Error>>;

pub struct Database {
    pub connection: Connection,
    path: PathBuf,
}

impl Database {
    /// For writing where that is allowed, so that SQLite can recover from a killed run.
    pub fn connect(folder: &Path) -> Result<Database> {
        let path = folder.join(FILE);
        let connect = || {
            // Anchored, as SQLite reads a name that starts with `file:` as a URI.
            let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
            let connection = Connection::open_with_flags(Path::new(".").join(&path), flags)?;
            // The folder may be a stranger's, and a view or a trigger is a program.
            connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_VIEW, false)?;
            connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_TRIGGER, false)?;
            connection.set_db_config(DbConfig::SQLITE_DBCONFIG_TRUSTED_SCHEMA, false)?;
            // A confined process cannot use the system's folder for temporary files.
            connection.pragma_update(None, "temp_store", "MEMORY")?;
            Ok::<_, rusqlite::Error>(connection)
        };
        match connect() {
            Ok(connection) => Ok(Database { connection, path }),
            Err(why) => Err(unreadable(&path, why)),
        }
    }

    /// A killed process loses nothing that was committed. A power cut may lose the last commits, which are played again.
    pub fn prepare_to_write(&self) -> Result<()> {
        // Large values of storage are written a third faster in pages of 16 KiB than of the usual 4.
        self.run("PRAGMA page_size = 16384")?;
        // The folder, as closing a second descriptor of the file itself would drop SQLite's locks on it.
        let folder = self.path.parent().and_then(|folder| File::open(Path::new(".").join(folder)).ok());
        if folder.is_some_and(|folder| arena_disk::is_local(&folder)) {
            return self.run("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL");
        }
        // A write-ahead log needs memory that readers share, which other machines cannot. Without one, a writer must
        // wait for any reader.
        self.connection.busy_timeout(LONGEST_WAIT_FOR_READERS).map_err(|why| self.unwritable(why))?;
        self.run("PRAGMA journal_mode = DELETE; PRAGMA synchronous = FULL")
    }

    /// Lets a large sort spill into `folder`, instead of staying in memory. SQLite has one such folder for the process.
    pub fn spill_into(&self, folder: &Path) {
        let set = |name, value| self.connection.pragma_update(None, name, value).is_ok();
        if folder.to_str().is_some_and(|folder| set("temp_store_directory", folder)) {
            set("temp_store", "FILE");
        }
    }

    /// 0 until a tournament has been recorded in it.
    pub fn version(&self) -> Result<u32> {
        self.connection.pragma_query_value(None, "user_version", |row| row.get(0)).map_err(|why| self.unreadable(why))
    }

    /// Refuses a table that has been redefined. Without its key, it could hold one match twice.
    pub fn check_tables(&self) -> Result<()> {
        let sql = "SELECT name FROM sqlite_schema WHERE lower(type) = 'table'
            AND lower(name) IN ('facts', 'matches', 'writes') AND instr(?, sql) = 0";
        let found = self.connection.query_row(sql, [SCHEMA], |row| row.get::<_, String>(0));
        match found.optional().map_err(|why| self.unreadable(why))? {
            Some(table) => Err(self.unreadable(format!("its table `{table}` is not as Arena writes it"))),
            None => Ok(()),
        }
    }

    /// SQLite takes a table's order and its indexes on trust, so forged ones could give two queries different rows.
    /// This reads the whole table.
    pub fn check_intact(&self, table: &str) -> Result<()> {
        let finding = self.connection.query_row(&format!("PRAGMA integrity_check({table})"), [], |row| row.get(0));
        let finding: String = finding.map_err(|why| self.unreadable(why))?;
        if finding == "ok" { Ok(()) } else { Err(self.unreadable(format!("its `{table}` is damaged: {finding}"))) }
    }

    pub fn fact<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>> {
        let found = self.connection.query_row("SELECT value FROM facts WHERE key = ?", [key], |row| row.get(0));
        let json: Option<String> = found.optional().map_err(|why| self.unreadable(why))?;
        let fact = json.map(|json| serde_json::from_str(&json)).transpose();
        fact.map_err(|why| self.unreadable(format!("its `{key}` is damaged: {why}")))
    }

    pub fn required_fact<T: DeserializeOwned>(&self, key: &str) -> Result<T> {
        self.fact(key)?.ok_or_else(|| self.unreadable(format!("its `{key}` is missing")))
    }

    pub fn set_fact(&self, key: &str, fact: &impl Serialize) -> Result<()> {
        let json = serde_json::to_string(fact).expect("plain data");
        self.connection
            .execute("REPLACE INTO facts VALUES (?, ?)", [key, &json])
            .map_err(|why| self.unwritable(why))?;
        Ok(())
    }

    pub fn run(&self, sql: &str) -> Result<()> {
        self.connection.execute_batch(sql).map_err(|why| self.unwritable(why))
    }

    /// If `change` fails, nothing has changed.
    pub fn atomically(&self, change: impl FnOnce() -> Result<()>) -> Result<()> {
        let transaction = self.connection.unchecked_transaction().map_err(|why| self.unwritable(why))?;
        change()?;
        transaction.commit().map_err(|why| self.unwritable(why))
    }

    /// Runs a query whose two parameters are the ends of a range of matches. An [`Error`] from `visit` stays one.
    pub fn each_row(
        &self,
        sql: &str,
        numbers: &Range<MatchNumber>,
        mut visit: impl FnMut(&Row) -> RowResult<()>,
    ) -> Result<()> {
        let mut run = || {
            let mut query = self.connection.prepare_cached(sql)?;
            let mut rows = query.query([numbers.start, numbers.end].map(|end| end.0.min(i64::MAX as u64) as i64))?;
            while let Some(row) = rows.next()? {
                visit(row)?;
            }
            RowResult::Ok(())
        };
        run().map_err(|why| why.downcast().map_or_else(|other| self.unreadable(other), |error| *error))
    }

    pub fn unreadable(&self, why: impl Display) -> Error {
        unreadable(&self.path, why)
    }

    pub fn unwritable(&self, why: impl Display) -> Error {
        Error::CannotRecord { path: self.path.clone(), why: why.to_string() }
    }
}

fn unreadable(path: &Path, why: impl Display) -> Error {
    Error::Database { path: path.into(), why: why.to_string() }
}
