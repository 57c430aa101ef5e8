//! The connection, and the few ways in which it is queried.

use crate::{Error, Result, StartError};
use rusqlite::{Connection, OpenFlags, OptionalExtension, Params, Row};
use std::path::Path;

pub const FILE: &str = "contest.db";
const VERSION: u32 = 1;

pub struct Store(pub(super) Connection);

impl Store {
    pub(crate) fn open(folder: &Path) -> Result<Store, StartError> {
        let store = Store::connect(folder, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        match store.0.pragma_query_value(None, "user_version", |row| row.get(0)).map_err(Error::from)? {
            0 => store
                .run_all(&format!("BEGIN; {} PRAGMA user_version = {VERSION}; COMMIT", include_str!("schema.sql")))?,
            VERSION => {}
            found => return Err(StartError::LaterFormat { folder: folder.into(), found }),
        }
        store.run_all(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA journal_size_limit = 33554432;
            PRAGMA foreign_keys = ON",
        )?;
        Ok(store)
    }

    /// It neither waits for the writer nor holds it up.
    pub(crate) fn reader(folder: &Path) -> Result<Store> {
        Store::connect(folder, OpenFlags::SQLITE_OPEN_READ_ONLY)
    }

    fn connect(folder: &Path, flags: OpenFlags) -> Result<Store> {
        // Anchored, as SQLite reads a name that starts with `file:` as a URI.
        let path = Path::new(".").join(folder).join(FILE);
        let connection = Connection::open_with_flags(path, flags | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
        connection.set_prepared_statement_cache_capacity(64);
        Ok(Store(connection))
    }

    /// All that `work` reads is of one moment, and if it refuses then nothing has changed.
    pub(crate) fn atomically<T, E: From<Error>>(&self, work: impl FnOnce(&Store) -> Result<T, E>) -> Result<T, E> {
        let transaction = self.0.unchecked_transaction().map_err(Error::from)?;
        let value = work(self)?;
        transaction.commit().map_err(Error::from)?;
        Ok(value)
    }

    /// Moves all that SQLite's log holds into the database's own file.
    pub(crate) fn empty_log(&self) -> Result<()> {
        let is_blocked = self.0.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))?;
        if is_blocked {
            Err(Error::Failed(format!("another program is reading {FILE}, so keep {FILE}-wal with it")))
        } else {
            Ok(())
        }
    }

    pub(super) fn run_all(&self, sql: &str) -> Result<()> {
        Ok(self.0.execute_batch(sql)?)
    }

    pub(super) fn run(&self, sql: &str, values: impl Params) -> Result<()> {
        self.0.prepare_cached(sql)?.execute(values)?;
        Ok(())
    }

    pub(super) fn insert(&self, sql: &str, values: impl Params) -> Result<i64> {
        Ok(self.0.prepare_cached(sql)?.insert(values)?)
    }

    pub(super) fn one<T>(
        &self,
        sql: &str,
        values: impl Params,
        read: fn(&Row) -> rusqlite::Result<T>,
    ) -> Result<Option<T>> {
        Ok(self.0.prepare_cached(sql)?.query_row(values, read).optional()?)
    }

    pub(super) fn all<T>(
        &self,
        sql: &str,
        values: impl Params,
        read: fn(&Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        Ok(self.0.prepare_cached(sql)?.query_map(values, read)?.collect::<Result<_, _>>()?)
    }
}

pub(super) fn damaged(what: &str, why: impl std::fmt::Display) -> Error {
    Error::Failed(format!("the contest's database has a damaged `{what}`: {why}"))
}

pub(super) fn moment(row: &Row, column: usize) -> rusqlite::Result<jiff::Timestamp> {
    Ok(jiff::Timestamp::from_second(row.get(column)?).unwrap_or_default())
}

pub(super) fn now() -> i64 {
    jiff::Timestamp::now().as_second()
}
