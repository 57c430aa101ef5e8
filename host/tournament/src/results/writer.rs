//! Creates a results folder, or takes one up again, and adds matches to it.

use super::{DATABASE, Finished, MODULES, Results, Seeding, VERSION, connect, failed, version};
use crate::terms::json;
use crate::{Field, StorageScope, Tournament};
use arena_play::{Digest, Error, Result, Seed};
use rusqlite::{OpenFlags, params};
use std::fs::{self, File};
use std::io::Write;
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
use std::path::Path;

const SCHEMA: &str = "
    CREATE TABLE facts (key TEXT PRIMARY KEY, value TEXT NOT NULL);
    CREATE TABLE matches (number INTEGER PRIMARY KEY, digest BLOB NOT NULL, seats BLOB NOT NULL, actions BLOB NOT NULL);
    CREATE TABLE writes (
        number INTEGER NOT NULL, lane INTEGER NOT NULL, entry INTEGER NOT NULL, key TEXT NOT NULL, value BLOB,
        PRIMARY KEY (number, entry, key)
    );";

/// The only writer that a folder has, for as long as it lives.
pub struct ResultsWriter {
    pub results: Results,
    _lock: File,
}

impl ResultsWriter {
    /// Starts or resumes the field's tournament. Without a `secret`, a new folder gets a fresh one.
    pub fn for_field(
        folder: &Path,
        field: &Field,
        secret: Option<Seed>,
        public_value: Option<String>,
    ) -> Result<ResultsWriter> {
        let choose = |stored: Option<&Seeding>| {
            let secret = secret.or(stored.map(|stored| stored.secret.clone())).map_or_else(Seed::generate, Ok)?;
            let public_value = public_value.or(stored.and_then(|stored| stored.public_value.clone()));
            match (&field.tournament.terms.public_value, public_value.as_deref()) {
                (Some(described), None | Some("")) => Err(Error::input(
                    format!("this tournament's seed needs a public value: {described}"),
                    "give it with --public-value",
                )),
                (None, Some(_)) => Err(Error::input(
                    "the tournament file names no public value",
                    "describe it in the file's `public_value`",
                )),
                _ => Ok(Seeding { secret, public_value }),
            }
        };
        let writer = ResultsWriter::open(folder, &field.tournament, false, choose)?;
        writer.keep_terms()?;
        let codes = field
            .bots
            .iter()
            .flat_map(|bot| [Some((bot.module, &bot.code.module)), bot.script.zip(bot.code.script.as_ref())]);
        let plugin = field.table.game.id.plugin.zip(field.table.game.plugin.as_ref());
        let distinct: std::collections::BTreeMap<_, _> = codes.chain([plugin]).flatten().collect();
        distinct.into_iter().try_for_each(|(digest, bytes)| writer.keep_module(digest, bytes))?;
        Ok(writer)
    }

    /// `choose` gives the seeding, knowing what the folder already has.
    pub(super) fn open(
        folder: &Path,
        tournament: &Tournament,
        is_export: bool,
        choose: impl FnOnce(Option<&Seeding>) -> Result<Seeding>,
    ) -> Result<ResultsWriter> {
        let lock = lock(folder, is_export)?;
        let database = connect(folder, OpenFlags::SQLITE_OPEN_READ_WRITE).map_err(|why| failed(folder, why))?;
        let results = if version(&database).map_err(|why| failed(folder, why))? == 0 {
            let seeding = choose(None)?;
            let create = || {
                // Large values of storage are written a third faster than with the usual 4 KiB.
                database.pragma_update(None, "page_size", 16_384)?;
                let transaction = database.unchecked_transaction()?;
                transaction.execute_batch(SCHEMA)?;
                for fact in
                    [["tournament", &json(tournament)], ["seeding", &json(&seeding)], ["is_export", &json(&is_export)]]
                {
                    transaction.execute("INSERT INTO facts VALUES (?, ?)", fact)?;
                }
                transaction.pragma_update(None, "user_version", VERSION)?;
                transaction.commit()
            };
            create().map_err(|why| failed(folder, why))?;
            Results::read(folder, database)?
        } else {
            let mut results = Results::read(folder, database)?;
            let seeding = choose(Some(&results.seeding))?;
            results
                .check_same(tournament, &seeding)
                .map_err(|error| error.with_help("nothing was changed; choose another folder with --out"))?;
            if results.is_export != is_export {
                return Err(Error::input(
                    format!("{} is an export, and cannot be added to", folder.display()),
                    "choose another folder with --out",
                ));
            }
            results.tournament = tournament.clone();
            results
        };
        // A killed process loses nothing that was committed. A power cut may lose the last commits, which are played again.
        results
            .database
            .execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")
            .map_err(|why| results.failed(why).with_help("if another command is reading the folder, wait for it"))?;
        Ok(ResultsWriter { results, _lock: lock })
    }

    /// Records the number of matches that is now wanted, which is all that can have changed.
    pub(super) fn keep_terms(&self) -> Result<()> {
        let update = self
            .results
            .database
            .execute("UPDATE facts SET value = ? WHERE key = 'tournament'", [json(&self.results.tournament)]);
        update.map(drop).map_err(|why| self.results.failed(why))
    }

    pub(super) fn keep_module(&self, digest: Digest, bytes: &[u8]) -> Result<()> {
        let path = self.results.module_path(digest);
        if fs::read(&path).is_ok_and(|kept| kept == bytes) {
            return Ok(());
        }
        let write = || {
            let mode = if self.results.is_export { 0o777 } else { 0o700 };
            fs::DirBuilder::new().recursive(true).mode(mode).create(self.results.folder.join(MODULES))?;
            let partial = path.with_extension("partial");
            let mut file = File::create(&partial)?;
            file.write_all(bytes)?;
            file.sync_data()?;
            fs::rename(partial, &path)
        };
        write().map_err(|why| Error::unwritable(&path, why))
    }

    /// Adds matches and their storage, all or none.
    pub(crate) fn add(&mut self, matches: &[Finished]) -> Result<()> {
        let keeps_storage = self.results.tournament.terms.storage == StorageScope::Tournament;
        let mut write = || {
            let transaction = self.results.database.transaction()?;
            let mut add_match = transaction.prepare_cached("INSERT INTO matches VALUES (?, ?, ?, ?)")?;
            let mut add_write = transaction.prepare_cached("INSERT INTO writes VALUES (?, ?, ?, ?, ?)")?;
            for Finished { fixture, digest, seats, actions, storage } in matches {
                add_match.execute(params![fixture.number as i64, digest.0, seats, actions])?;
                for (&entry, stored) in fixture.entries.iter().zip(storage).filter(|_| keeps_storage) {
                    for (key, value) in &stored.changes {
                        add_write.execute(params![
                            fixture.number as i64,
                            fixture.lane,
                            entry as u32,
                            key,
                            value.as_deref()
                        ])?;
                    }
                }
            }
            drop((add_match, add_write));
            transaction.commit()
        };
        write().map_err(|why| {
            self.results
                .failed(why)
                .with_help("the matches before these are safe; put it right and run again to resume")
        })
    }
}

impl Drop for ResultsWriter {
    /// Leaves one plain file, which can be read from a read-only place. With a reader about, that waits for next time.
    fn drop(&mut self) {
        let _ = self.results.database.busy_timeout(std::time::Duration::ZERO);
        let _ = self.results.database.execute_batch("PRAGMA journal_mode = DELETE");
    }
}

impl Results {
    pub(super) fn check_same(&self, tournament: &Tournament, seeding: &Seeding) -> Result<()> {
        let difference = if self.tournament.identity() != tournament.identity() {
            self.tournament.difference(tournament)
        } else if self.seeding != *seeding {
            "the seed differs".into()
        } else {
            return Ok(());
        };
        Err(Error::input(
            format!("{} holds another tournament: {difference}", self.folder.display()),
            "use the same file, bots and seed",
        ))
    }
}

/// Makes the folder and an empty database, and locks them. The seed is secret and the bots are their authors', so
/// unless `is_public` only the user may look.
fn lock(folder: &Path, is_public: bool) -> Result<File> {
    let others = if is_public { 0o077 } else { 0 };
    let open = |name| File::options().append(true).create(true).mode(0o600 | (others & 0o066)).open(folder.join(name));
    let make = || {
        fs::create_dir_all(folder.parent().unwrap_or(folder))?;
        fs::DirBuilder::new().recursive(true).mode(0o700 | others).create(folder)?;
        open("lock")
    };
    let lock = make().map_err(|why| Error::unwritable(folder, why))?;
    lock.try_lock().map_err(|why| match why {
        fs::TryLockError::WouldBlock => Error::input(
            format!("another arena is writing to {}", folder.display()),
            "wait for it, or choose another folder with --out",
        ),
        fs::TryLockError::Error(why) => Error::unwritable(folder, why),
    })?;
    if !folder.join(DATABASE).exists() {
        open(DATABASE).map_err(|why| Error::unwritable(folder, why))?;
    }
    Ok(lock)
}
