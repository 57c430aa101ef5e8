//! Storage is kept as its history: each match's changes. That gives its state before any match, which is what playing
//! that match again needs.

use super::Results;
use crate::{Fixture, StorageScope};
use arena_play::{Change, Namespace, Result};
use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

/// Every entry's namespace in every lane.
#[derive(Default)]
pub struct Storages {
    written: HashMap<(u32, usize), Arc<Namespace>>,
    empty: Arc<Namespace>,
}

impl Storages {
    /// To someone who holds on to it, the same `Arc` comes back for exactly as long as the namespace is unchanged.
    pub fn get(&self, lane: u32, entry: usize) -> &Arc<Namespace> {
        self.written.get(&(lane, entry)).unwrap_or(&self.empty)
    }

    pub fn snapshot(&self, lane: u32, entries: &[usize]) -> Vec<Arc<Namespace>> {
        entries.iter().map(|&entry| self.get(lane, entry).clone()).collect()
    }

    pub(crate) fn apply(&mut self, lane: u32, entry: usize, change: Change) {
        Arc::make_mut(self.written.entry((lane, entry)).or_default()).apply(change);
    }
}

impl Results {
    /// Why it holds no storage, if it does not.
    pub fn why_no_storage(&self) -> Option<&'static str> {
        let ended =
            (self.tournament.terms.storage == StorageScope::Match).then_some("its storage ended with each match");
        self.is_export.then_some("it is an export").or(ended)
    }

    /// Storage as the stored matches before `number` left it.
    pub fn storage_before(&self, number: u64) -> Result<Storages> {
        self.latest_writes(number, "TRUE")
    }

    /// What each seat of a match began with.
    pub(crate) fn storage_for(&self, Fixture { number, lane, entries, .. }: &Fixture) -> Result<Vec<Arc<Namespace>>> {
        let seated = entries.iter().map(usize::to_string).collect::<Vec<_>>().join(", ");
        Ok(self.latest_writes(*number, &format!("entry IN ({seated}) AND lane = {lane}"))?.snapshot(*lane, entries))
    }

    fn latest_writes(&self, before: u64, condition: &str) -> Result<Storages> {
        let mut storages = Storages::default();
        let latest = format!(
            "SELECT lane, entry, key, value FROM writes WHERE (number, entry, key) IN (SELECT max(number), entry, key
            FROM writes WHERE number >= ? AND number < ? AND {condition} GROUP BY lane, entry, key)"
        );
        self.each_write(&latest, &(0..before), |lane, entry, change| storages.apply(lane, entry, change))?;
        Ok(storages)
    }

    /// What one match changed, as lane, entry and change, in key order.
    pub(crate) fn writes_of(&self, number: u64) -> Result<Vec<(u32, usize, Change)>> {
        let mut writes = Vec::new();
        let sql =
            "SELECT lane, entry, key, value FROM writes WHERE number >= ? AND number < ? ORDER BY number, entry, key";
        self.each_write(sql, &(number..number + 1), |lane, entry, change| writes.push((lane, entry, change)))?;
        Ok(writes)
    }

    fn each_write(&self, sql: &str, numbers: &Range<u64>, mut visit: impl FnMut(u32, usize, Change)) -> Result<()> {
        self.each_row(sql, numbers, |row| {
            let value = row.get_ref(3)?.as_bytes_or_null()?.map(|value| Arc::new(value.to_vec()));
            visit(
                row.get(0)?,
                row.get::<_, u32>(1)? as usize,
                (String::from_utf8_lossy(row.get_ref(2)?.as_bytes()?).into(), value),
            );
            Ok(())
        })
    }
}
