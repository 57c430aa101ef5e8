//! Reads a results folder, which may be a stranger's.

use super::Facts;
use super::database::{self, Database};
use super::row::{self, MatchResult, Recorded};
use crate::{Discrepancy, Entry, EntryIndex, Error, MatchNumber, Result};
use arena_play::{Blob, Code, Digest, MAX_MODULE_SIZE, StorageScope};
use std::collections::HashMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

pub(super) const MODULES: &str = "modules";

/// It reads as its [`Facts`].
pub struct Results {
    pub folder: PathBuf,
    pub(super) facts: Facts,
    pub(super) database: Database,
}

impl Results {
    /// Opens a folder to read. Everything read is of one moment, even while a run is writing to it.
    pub fn open(folder: &Path) -> Result<Results> {
        Results::open_if_any(folder)?.ok_or_else(|| Error::NotResults(folder.into()))
    }

    /// `None` if there is no such folder, or no tournament has been recorded in it.
    pub fn open_if_any(folder: &Path) -> Result<Option<Results>> {
        if !folder.join(database::FILE).exists() {
            return Ok(None);
        }
        let database = Database::connect(folder)?;
        database.run("BEGIN")?;
        if database.version()? == 0 {
            return Ok(None);
        }
        Ok(Some(Results { folder: folder.into(), facts: Facts::read(&database, folder)?, database }))
    }

    /// Leaves the database as one plain file if it can, as a writer does unless it is killed. Only then can it be read
    /// without the right to make files beside it.
    pub fn settle(folder: &Path) {
        let _ = Database::connect(folder).and_then(|database| database.run("PRAGMA journal_mode = DELETE"));
    }

    /// Visits the stored matches among `numbers`, in order.
    pub fn each_result(&self, numbers: Range<MatchNumber>, mut visit: impl FnMut(&MatchResult)) -> Result<()> {
        let sql = "SELECT number, digest, seats FROM matches WHERE number >= ? AND number < ? ORDER BY number";
        self.database.each_row(sql, &numbers, |row| {
            visit(&row::read_result(row, self)?);
            Ok(())
        })
    }

    pub(crate) fn recorded(&self, number: MatchNumber) -> Result<Option<Recorded>> {
        let sql = "SELECT number, digest, seats, actions FROM matches WHERE number >= ? AND number < ?";
        let mut found = None;
        self.database.each_row(sql, &(number..number.next()), |row| {
            found = Some(row::read(row, self)?);
            Ok(())
        })?;
        Ok(found)
    }

    /// The first match of the whole tournament that is not stored.
    pub(crate) fn first_missing(&self) -> Result<Option<MatchNumber>> {
        let all = MatchNumber::first(self.tournament.total_matches());
        let mut expected = all.start;
        self.each_number(&all, |number| {
            if number == expected {
                expected = number.next();
            }
        })?;
        Ok(Some(expected).filter(|first| all.contains(first)))
    }

    pub(crate) fn each_number(&self, numbers: &Range<MatchNumber>, mut visit: impl FnMut(MatchNumber)) -> Result<()> {
        let sql = "SELECT number FROM matches WHERE number >= ? AND number < ? ORDER BY number";
        self.database.each_row(sql, numbers, |row| {
            visit(row::read_number(row)?);
            Ok(())
        })
    }

    /// Refuses a file in which the matches that are verified need not be the ones that are shown.
    pub(crate) fn check_intact(&self) -> Result<()> {
        ["matches", "writes"].into_iter().try_for_each(|table| self.database.check_intact(table))
    }

    /// Whether it holds the history of its bots' storage.
    pub(crate) fn has_storage(&self) -> bool {
        !self.is_export && self.tournament.terms.conditions.storage == StorageScope::Tournament
    }

    pub fn check_has_storage(&self) -> Result<()> {
        self.check_has_bots()?;
        if self.has_storage() { Ok(()) } else { Err(Error::StorageEnded(self.folder.clone())) }
    }

    pub(crate) fn check_has_bots(&self) -> Result<()> {
        if self.is_export { Err(Error::IsExport(self.folder.clone())) } else { Ok(()) }
    }

    /// A stored module or script, checked against its hash. `owner` is for messages.
    pub(crate) fn blob(&self, digest: Digest, owner: &str) -> Result<Blob> {
        let (path, owner) = (self.blob_path(digest), owner.to_string());
        match arena_disk::read(&path, MAX_MODULE_SIZE as u64).map(Blob::new) {
            Ok(blob) if blob.digest() == digest => Ok(blob),
            Ok(_) => Err(Discrepancy::ChangedCode { path, owner }.into()),
            Err(why) => Err(Discrepancy::MissingCode { owner, why }.into()),
        }
    }

    pub(crate) fn blob_path(&self, digest: Digest) -> PathBuf {
        self.folder.join(MODULES).join(digest.to_string())
    }

    /// The code of each of `entries`. Each distinct module is read once.
    pub(crate) fn codes(&self, entries: &[EntryIndex]) -> Result<Vec<Code>> {
        let mut modules = HashMap::new();
        let code = |&entry: &EntryIndex| {
            let Entry { name, fingerprint } = &self.tournament.entries[entry];
            let module: Blob =
                modules.remove(&fingerprint.module).map_or_else(|| self.blob(fingerprint.module, name), Ok)?;
            modules.insert(fingerprint.module, module.clone());
            let script = fingerprint.script.map(|script| self.blob(script, name)).transpose()?;
            Ok(Code { name: name.clone(), label: name.clone(), module, script })
        };
        entries.iter().map(code).collect()
    }

    pub(crate) fn plugin(&self) -> Result<Option<Blob>> {
        self.tournament.terms.game.plugin.map(|digest| self.blob(digest, "the game")).transpose()
    }
}

impl std::ops::Deref for Results {
    type Target = Facts;

    fn deref(&self) -> &Facts {
        &self.facts
    }
}
