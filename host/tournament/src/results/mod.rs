//! A results folder: `results.db`, and the modules and scripts by hash. `docs/results.md` describes the format.

mod copy;
mod row;
mod storages;
mod writer;

pub(crate) use row::Finished;
pub use storages::Storages;
pub use writer::ResultsWriter;

use crate::Tournament;
use arena_play::{BotCode, Contender, Digest, Error, MAX_MODULE_SIZE, Record, Result, SeatResult, Seed};
use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags, OptionalExtension};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const DATABASE: &str = "results.db";
const MODULES: &str = "modules";
const VERSION: u32 = 1;

/// Where a tournament's seed comes from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Seeding {
    pub secret: Seed,
    /// The value that [`Terms::public_value`](crate::Terms::public_value) describes.
    pub public_value: Option<String>,
}

impl Seeding {
    pub fn seed(&self) -> Seed {
        self.public_value.as_ref().map_or(self.secret.clone(), |value| self.secret.mixed_with(value))
    }
}

/// A match as it is stored.
pub struct Recorded {
    pub number: u64,
    pub digest: Digest,
    /// By seat.
    pub entries: Vec<usize>,
    pub record: Record,
}

pub struct Results {
    pub folder: PathBuf,
    pub tournament: Tournament,
    pub seeding: Seeding,
    /// Whether this is a copy for publishing, with no bots and no storage.
    pub is_export: bool,
    database: Connection,
}

impl Results {
    /// Whether `folder` holds a tournament.
    pub fn exist(folder: &Path) -> bool {
        connect(folder, OpenFlags::SQLITE_OPEN_READ_WRITE)
            .and_then(|database| version(&database))
            .map_or(folder.join(DATABASE).exists(), |version| version > 0)
    }

    /// Opens a folder to read. Everything read is of one moment, even while a run is writing to it.
    pub fn open(folder: &Path) -> Result<Results> {
        if !Results::exist(folder) {
            return Err(Error::input(
                format!("{} is not a results folder", folder.display()),
                "give the folder that `arena run` named",
            ));
        }
        // Opened for writing where allowed, so that SQLite can recover from a killed run.
        let database = connect(folder, OpenFlags::SQLITE_OPEN_READ_WRITE).map_err(|why| failed(folder, why))?;
        database.execute_batch("BEGIN").map_err(|why| failed(folder, why))?;
        Results::read(folder, database)
    }

    fn read(folder: &Path, database: Connection) -> Result<Results> {
        let found = version(&database).map_err(|why| failed(folder, why))?;
        if found != VERSION {
            return Err(Error::input(
                format!("{} is in format {found}, and this arena reads {VERSION}", folder.display()),
                "upgrade arena",
            ));
        }
        fn fact<T: DeserializeOwned>(database: &Connection, folder: &Path, key: &str) -> Result<T> {
            let json: String = database
                .query_row("SELECT value FROM facts WHERE key = ?", [key], |row| row.get(0))
                .map_err(|why| failed(folder, why))?;
            serde_json::from_str(&json).map_err(|why| failed(folder, format!("its `{key}` is damaged: {why}")))
        }
        let tournament: Tournament = fact(&database, folder, "tournament")?;
        let (entries, seats) = (tournament.entries.len(), tournament.seats());
        let is_sound = (2..=entries).contains(&seats)
            && entries <= crate::field::MAX_ENTRIES
            && (1..=1_024).contains(&tournament.terms.lanes);
        if !is_sound || crate::Schedule::check_size(&tournament.terms, entries).is_err() {
            return Err(failed(folder, "its `tournament` is damaged: the numbers in it are out of range"));
        }
        // Their order decides the schedule, so any other would let an organiser choose one.
        let (challenger, others) =
            tournament.entries.split_at((tournament.terms.format == crate::Format::Gauntlet).into());
        if !others.is_sorted_by(|a, b| a.name < b.name)
            || challenger.iter().any(|first| others.iter().any(|other| other.name == first.name))
        {
            return Err(failed(folder, "its entries are not in the order of their names"));
        }
        let (seeding, is_export) = (fact(&database, folder, "seeding")?, fact(&database, folder, "is_export")?);
        Ok(Results { folder: folder.into(), tournament, seeding, is_export, database })
    }

    /// Visits the stored matches among `numbers`, in order, with each seat's entry and result. It skips the actions.
    pub fn each_result(
        &self,
        numbers: Range<u64>,
        mut visit: impl FnMut(u64, Digest, &[(usize, SeatResult)]),
    ) -> Result<()> {
        self.each_row(
            "SELECT number, digest, seats FROM matches WHERE number >= ? AND number < ? ORDER BY number",
            &numbers,
            |row| {
                let (number, digest, seats) = row::read_result(row, &self.tournament)?;
                visit(number, digest, &seats);
                Ok(())
            },
        )
    }

    pub fn recorded(&self, number: u64) -> Result<Option<Recorded>> {
        let query = self.database.prepare_cached("SELECT number, digest, seats, actions FROM matches WHERE number = ?");
        let found = query.and_then(|mut query| {
            query.query_row([number as i64], |row| Ok(row::read(row, &self.tournament))).optional()
        });
        found.map_err(|why| self.failed(why))?.transpose().map_err(|why| self.failed(why))
    }

    /// The first of `numbers` that is not stored.
    pub fn first_missing(&self, numbers: Range<u64>) -> Result<Option<u64>> {
        let mut expected = numbers.start;
        self.each_number(&numbers, |number| expected += u64::from(number == expected))?;
        Ok(Some(expected).filter(|first| *first < numbers.end))
    }

    pub(crate) fn each_number(&self, numbers: &Range<u64>, mut visit: impl FnMut(u64)) -> Result<()> {
        self.each_row("SELECT number FROM matches WHERE number >= ? AND number < ? ORDER BY number", numbers, |row| {
            visit(row.get::<_, i64>(0)? as u64);
            Ok(())
        })
    }

    /// Runs a query whose two parameters are the ends of a range of matches.
    fn each_row(
        &self,
        sql: &str,
        numbers: &Range<u64>,
        mut visit: impl FnMut(&rusqlite::Row) -> row::Read<()>,
    ) -> Result<()> {
        let mut run = || {
            let mut query = self.database.prepare_cached(sql)?;
            let mut rows = query.query([numbers.start, numbers.end].map(|end| end.min(i64::MAX as u64) as i64))?;
            while let Some(row) = rows.next()? {
                visit(row)?;
            }
            row::Read::Ok(())
        };
        run().map_err(|why| self.failed(why))
    }

    /// A stored module or script, checked against its hash. `owner` is for messages.
    pub fn module(&self, digest: Digest, owner: &str) -> Result<Arc<[u8]>> {
        let path = self.module_path(digest);
        let mut bytes = Vec::new();
        std::fs::File::open(&path)
            .and_then(|file| file.take(MAX_MODULE_SIZE as u64 + 1).read_to_end(&mut bytes))
            .map_err(|why| Error::failure(format!("cannot read {}, the code of {owner}: {why}", path.display())))?;
        if Digest::of(&bytes) != digest {
            return Err(Error::failure(format!("{}, the code of {owner}, has been changed", path.display())));
        }
        Ok(bytes.into())
    }

    /// The code of each of `entries`. Each distinct module is read once.
    pub fn codes(&self, entries: &[usize]) -> Result<Vec<BotCode>> {
        let mut read = std::collections::HashMap::new();
        let code = |&entry: &usize| {
            let crate::Entry { name, contender: Contender { module, script, .. } } = &self.tournament.entries[entry];
            if !read.contains_key(module) {
                read.insert(*module, self.module(*module, name)?);
            }
            Ok(BotCode {
                module: read[module].clone(),
                script: script.map(|script| self.module(script, name)).transpose()?,
            })
        };
        entries.iter().map(code).collect()
    }

    pub fn plugin(&self) -> Result<Option<Arc<[u8]>>> {
        self.tournament.terms.game.plugin.map(|digest| self.module(digest, "the game")).transpose()
    }

    fn module_path(&self, digest: Digest) -> PathBuf {
        self.folder.join(MODULES).join(digest.to_string())
    }

    fn failed(&self, why: impl std::fmt::Display) -> Error {
        failed(&self.folder, why)
    }
}

fn connect(folder: &Path, flags: OpenFlags) -> rusqlite::Result<Connection> {
    // Anchored, as SQLite reads a name that starts with `file:` as a URI.
    let database = Connection::open_with_flags(
        Path::new(".").join(folder).join(DATABASE),
        flags | OpenFlags::SQLITE_OPEN_NO_MUTEX,
    )?;
    // The folder may be a stranger's, and a view or a trigger is a program.
    database.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_VIEW, false)?;
    database.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_TRIGGER, false)?;
    database.set_db_config(DbConfig::SQLITE_DBCONFIG_TRUSTED_SCHEMA, false)?;
    Ok(database)
}

fn version(database: &Connection) -> rusqlite::Result<u32> {
    database.pragma_query_value(None, "user_version", |row| row.get(0))
}

fn failed(folder: &Path, why: impl std::fmt::Display) -> Error {
    Error::failure(format!("{}: {why}", folder.join(DATABASE).display()))
}
