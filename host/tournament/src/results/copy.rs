//! Moves matches between folders: merging shards, and exporting for publication.

use super::{Results, ResultsWriter};
use crate::Schedule;
use arena_play::{Error, Result};
use rusqlite::types::Value;
use std::collections::BTreeSet;
use std::path::Path;

impl ResultsWriter {
    /// Gathers shards into `folder`, which may hold some of the tournament already. Unless that completes the
    /// tournament, or one of its stages, nothing is changed.
    pub fn merge(shards: &[Results], folder: &Path) -> Result<ResultsWriter> {
        let first =
            shards.first().ok_or_else(|| Error::input("there is nothing to merge", "name the shards' folders"))?;
        for shard in shards {
            let foreign = |error: Error| {
                error.with_help(format!(
                    "every shard must be of the same file, bots and seed as {}",
                    first.folder.display()
                ))
            };
            shard.check_same(&first.tournament, &first.seeding).map_err(foreign)?;
            if shard.tournament.terms.matches != first.tournament.terms.matches {
                return Err(foreign(Error::input(
                    format!("{} was run with another number of `matches`", shard.folder.display()),
                    "",
                )));
            }
        }
        if shards.iter().any(|shard| shard.folder.canonicalize().ok() == folder.canonicalize().ok()) {
            return Err(Error::input(
                format!("{} is both a shard and the destination", folder.display()),
                "leave it out of the shards; what it holds is kept",
            ));
        }
        let is_new = !folder.exists();
        let writer = ResultsWriter::open(folder, &first.tournament, false, |_| Ok(first.seeding.clone()))?;
        let merged = writer.atomically(|| {
            shards.iter().try_for_each(|shard| writer.copy_matches(shard, u64::MAX))?;
            writer.results.check_no_gap()?;
            let contenders = first.tournament.entries.iter().map(|entry| entry.contender);
            let digests = contenders.flat_map(|contender| [Some(contender.module), contender.script]);
            let distinct: BTreeSet<_> = digests.chain([first.tournament.terms.game.plugin]).flatten().collect();
            distinct
                .into_iter()
                .try_for_each(|digest| writer.keep_module(digest, &first.module(digest, "an entry")?))?;
            writer.keep_terms()
        });
        if merged.is_err() && is_new {
            let _ = std::fs::remove_dir_all(folder);
        }
        merged?;
        Ok(writer)
    }

    /// Takes the matches that another folder of the same tournament has, as a shard does before each stage.
    pub fn import(&self, source: &Results) -> Result<()> {
        source.check_same(&self.results.tournament, &self.results.seeding)?;
        self.atomically(|| self.copy_matches(source, u64::MAX))
    }

    fn atomically(&self, change: impl FnOnce() -> Result<()>) -> Result<()> {
        let transaction = self.results.database.unchecked_transaction().map_err(|why| self.results.failed(why))?;
        change()?;
        transaction.commit().map_err(|why| self.results.failed(why))
    }

    fn copy_matches(&self, source: &Results, end: u64) -> Result<()> {
        if source.is_export && !self.results.is_export {
            return Err(Error::input(
                format!("{} is an export, without bots or storage", source.folder.display()),
                "use the original folder",
            ));
        }
        self.copy_table(source, end, "matches", "number = ?1", &["number", "digest", "seats", "actions"])?;
        if self.results.is_export {
            return Ok(());
        }
        self.copy_table(
            source,
            end,
            "writes",
            "(number, entry, key) = (?1, ?2, ?3)",
            &["number", "entry", "key", "lane", "value"],
        )
    }

    /// A row that is there already, as `same_key` finds it, must be the same in every column.
    fn copy_table(&self, source: &Results, end: u64, table: &str, same_key: &str, columns: &[&str]) -> Result<()> {
        let names = columns.join(", ");
        let marks = (1..=columns.len()).map(|position| format!("?{position}")).collect::<Vec<_>>().join(", ");
        let prepare = |sql: String| self.results.database.prepare(&sql).map_err(|why| self.results.failed(why));
        let mut insert = prepare(format!("INSERT INTO {table} ({names}) VALUES ({marks}) ON CONFLICT DO NOTHING"))?;
        let mut find = prepare(format!("SELECT 1 FROM {table} WHERE {same_key} AND ({names}) IS ({marks})"))?;
        source.each_row(&format!("SELECT {names} FROM {table} WHERE number >= ? AND number < ?"), &(0..end), |row| {
            let values = (0..columns.len()).map(|column| row.get(column)).collect::<rusqlite::Result<Vec<Value>>>()?;
            let values = || rusqlite::params_from_iter(&values);
            let inserted = insert.execute(values()).map_err(|why| self.results.failed(why))?;
            if inserted == 0 && !find.exists(values())? {
                return Err(format!(
                    "match {} differs from another folder's copy of it; `arena verify` will tell which is right",
                    row.get::<_, i64>(0)?
                )
                .into());
            }
            Ok(())
        })
    }
}

impl Results {
    /// Writes a copy that anyone can check against the rules, with no bots and no storage. It reveals the seed.
    pub fn export(&self, folder: &Path) -> Result<()> {
        let total = Schedule::of(self)?.total;
        if let Some(number) = self.first_missing(0..total)? {
            let message = format!("the tournament is not finished: match {number} has not been played");
            return Err(Error::input(message, "finish it first, since an export reveals the seed"));
        }
        if folder.read_dir().is_ok_and(|mut files| files.next().is_some()) {
            return Err(Error::input(
                format!("{} is not empty", folder.display()),
                "export to a new folder, so that nothing else is published with it",
            ));
        }
        let writer = ResultsWriter::open(folder, &self.tournament, true, |_| Ok(self.seeding.clone()))?;
        self.tournament
            .terms
            .game
            .plugin
            .zip(self.plugin()?)
            .map_or(Ok(()), |(digest, module)| writer.keep_module(digest, &module))?;
        writer.atomically(|| writer.copy_matches(self, total))
    }

    fn check_no_gap(&self) -> Result<()> {
        let schedule = Schedule::of(self)?;
        let mut stored = 0;
        self.each_number(&(0..schedule.total), |_| stored += 1)?;
        let ends_a_stage = |number| schedule.stages.iter().any(|stage| stage.numbers.end == number);
        match self.first_missing(0..schedule.total)? {
            Some(number) if number != stored || !ends_a_stage(number) => {
                let message = format!(
                    "the shards leave a gap: match {number} is in none of them ({stored} of {} are)",
                    schedule.drawn()
                );
                Err(Error::failure(message).with_help("nothing was merged; finish every shard, and name them all"))
            }
            _ => Ok(()),
        }
    }
}
