//! Creates a results folder, or takes one up again, and adds matches to it.

use super::database::{self, Database};
use super::reader::MODULES;
use super::{Facts, Finished, Results, row};
use crate::{Defaults, Discrepancy, Error, Field, Forfeits, MatchNumber, Result, Seeding};
use arena_disk::{Access, LockedFolder};
use arena_play::Blob;
use rusqlite::types::Value;
use rusqlite::{params, params_from_iter};
use std::collections::BTreeMap;
use std::path::Path;

/// The only writer that a folder has, for as long as it lives.
pub struct ResultsWriter {
    pub results: Results,
    /// Dropped after the database is closed.
    folder: LockedFolder,
}

/// A table whose rows are copied between folders. Its first column is the match's number.
struct Copied {
    table: &'static str,
    columns: &'static [&'static str],
    /// How many of the first columns are its key.
    key_columns: usize,
}

const MATCHES: Copied = Copied { table: "matches", columns: &["number", "digest", "seats", "actions"], key_columns: 1 };
const WRITES: Copied =
    Copied { table: "writes", columns: &["number", "entry", "key", "lane", "value"], key_columns: 3 };

impl ResultsWriter {
    /// Starts or resumes the field's tournament, with the matches that an `earlier` folder of it has. `defaults` are the
    /// ones that its file was read with.
    pub fn for_field(
        folder: &Path,
        field: &Field,
        seeding: Seeding,
        defaults: Defaults,
        earlier: Option<&Results>,
    ) -> Result<ResultsWriter> {
        let forfeits = earlier.map(|earlier| earlier.forfeits.clone()).unwrap_or_default();
        let edition = earlier.map_or(field.edition, |earlier| earlier.edition);
        let (tournament, defaults) = (field.tournament.clone(), Some(defaults));
        let facts = Facts { tournament, seeding, is_export: false, forfeits, edition, defaults };
        let import = |writer: &ResultsWriter| earlier.map_or(Ok(()), |earlier| writer.copy_from(earlier, u64::MAX));
        ResultsWriter::open(folder, facts, field.blobs(), import)
    }

    /// Records the `facts`, keeps the `blobs`, and lets `fill` add matches. If any of it fails, the folder is as it was.
    pub(crate) fn open<'a>(
        path: &Path,
        mut facts: Facts,
        blobs: impl IntoIterator<Item = &'a Blob>,
        fill: impl FnOnce(&ResultsWriter) -> Result<()>,
    ) -> Result<ResultsWriter> {
        // The seed is secret, and the bots are their authors'.
        let mut folder =
            LockedFolder::claim(path, "lock", if facts.is_export { Access::Anyone } else { Access::Owner })?;
        folder.add_file(database::FILE)?;
        let database = Database::connect(path)?;
        database.spill_into(path);
        if database.version()? > 0 {
            let kept = Facts::read(&database, path)?;
            facts.edition = kept.edition;
            check_same(&kept, &facts, path)?;
            facts.forfeits.extend(kept.forfeits);
        }
        let blobs: BTreeMap<_, _> = blobs.into_iter().map(|blob| (blob.digest(), blob)).collect();
        if !blobs.is_empty() {
            folder.add_folder(MODULES)?;
        }
        let mut writer = ResultsWriter { results: Results { folder: path.into(), facts, database }, folder };
        let Results { database, facts, .. } = &writer.results;
        database.prepare_to_write()?;
        database.atomically(|| {
            facts.write(database)?;
            fill(&writer)?;
            let keep = |(digest, blob): (_, &Blob)| arena_disk::replace(&writer.results.blob_path(digest), blob);
            Ok(blobs.into_iter().try_for_each(keep)?)
        })?;
        writer.folder.keep();
        Ok(writer)
    }

    /// Replaces the forfeits and removes the `outdated` matches, all or nothing.
    pub(crate) fn revise(&mut self, forfeits: Forfeits, outdated: &[MatchNumber]) -> Result<()> {
        self.results.facts.forfeits = forfeits;
        let Results { database, facts, .. } = &self.results;
        let remove = |number: &MatchNumber| {
            for sql in ["DELETE FROM matches WHERE number = ?", "DELETE FROM writes WHERE number = ?"] {
                database.connection.prepare_cached(sql)?.execute([number.0 as i64])?;
            }
            Ok::<_, rusqlite::Error>(())
        };
        database.atomically(|| {
            outdated.iter().try_for_each(remove).map_err(|why| database.unwritable(why))?;
            facts.write(database)
        })
    }

    /// Adds matches with their storage, and the forfeits that came with them, all or nothing.
    pub(crate) fn add(&mut self, matches: &[Finished], forfeits: Forfeits) -> Result<()> {
        let has_forfeits = !forfeits.is_empty();
        self.results.facts.forfeits.extend(forfeits);
        let Results { database, facts, .. } = &self.results;
        let insert = || {
            let mut add_match = database.connection.prepare_cached("INSERT INTO matches VALUES (?, ?, ?, ?)")?;
            let mut add_write = database.connection.prepare_cached("INSERT INTO writes VALUES (?, ?, ?, ?, ?)")?;
            for Finished { fixture, digest, seats, actions, storage } in matches {
                let number = fixture.number.0 as i64;
                add_match.execute(params![number, digest.0, seats, actions])?;
                for (entry, stored) in fixture.entries.iter().zip(storage) {
                    for (key, value) in &stored.changes {
                        add_write.execute(params![number, fixture.lane.0, entry.0 as u32, key, value.as_deref()])?;
                    }
                }
            }
            Ok::<_, rusqlite::Error>(())
        };
        database.atomically(|| {
            insert().map_err(|why| database.unwritable(why))?;
            if has_forfeits { facts.write(database) } else { Ok(()) }
        })
    }

    /// Takes the matches before `end` from another folder of the same tournament, with their storage unless this is an
    /// export.
    pub(crate) fn copy_from(&self, source: &Results, end: u64) -> Result<()> {
        if let Some(difference) = source.difference(&self.results) {
            return Err(Error::Foreign { folder: source.folder.clone(), difference });
        }
        if !self.results.is_export {
            source.check_has_bots()?;
            self.copy_table(source, end, &WRITES)?;
        }
        self.copy_table(source, end, &MATCHES)
    }

    /// A row that is there already must be the same in every column.
    fn copy_table(&self, source: &Results, end: u64, Copied { table, columns, key_columns }: &Copied) -> Result<()> {
        let marks: Vec<_> = (1..=columns.len()).map(|position| format!("?{position}")).collect();
        let (key, key_marks) = (columns[..*key_columns].join(", "), marks[..*key_columns].join(", "));
        let (names, marks) = (columns.join(", "), marks.join(", "));
        let database = &self.results.database;
        let prepare = |sql: String| database.connection.prepare(&sql).map_err(|why| database.unwritable(why));
        let mut insert = prepare(format!("INSERT INTO {table} ({names}) VALUES ({marks}) ON CONFLICT DO NOTHING"))?;
        let mut find =
            prepare(format!("SELECT 1 FROM {table} WHERE ({key}) = ({key_marks}) AND ({names}) IS ({marks})"))?;
        let select = format!("SELECT {names} FROM {table} WHERE number >= ? AND number < ?");
        source.database.each_row(&select, &MatchNumber::first(end), |row| {
            let values = (0..columns.len()).map(|column| row.get(column)).collect::<rusqlite::Result<Vec<Value>>>()?;
            let inserted = insert.execute(params_from_iter(&values)).map_err(|why| database.unwritable(why))?;
            if inserted == 0 && !find.exists(params_from_iter(&values))? {
                let differs = Discrepancy::OtherCopy { number: row::read_number(row)?, folder: source.folder.clone() };
                return Err(Error::from(differs).into());
            }
            Ok(())
        })
    }
}

fn check_same(kept: &Facts, wanted: &Facts, folder: &Path) -> Result<()> {
    match kept.difference(wanted) {
        Some(difference) => Err(Error::Occupied { folder: folder.into(), difference }),
        None if kept.is_export && !wanted.is_export => Err(Error::IsExport(folder.into())),
        None => Ok(()),
    }
}

impl Drop for ResultsWriter {
    /// Leaves one plain file, which can be read from a read-only place. With a reader about, that waits for next time.
    fn drop(&mut self) {
        let _ = self.results.database.connection.busy_timeout(std::time::Duration::ZERO);
        let _ = self.results.database.run("PRAGMA journal_mode = DELETE");
    }
}
