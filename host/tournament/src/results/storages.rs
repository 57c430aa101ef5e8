//! Storage is kept as its history: each match's changes. That gives its state before any match, which is what playing
//! that match again needs.

use super::Results;
use crate::{EntryIndex, Fixture, Lane, MatchNumber, Result};
use arena_play::{Change, Namespace};
use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

/// Every entry's namespace in every lane.
#[derive(Default)]
pub struct Storages {
    written: HashMap<(Lane, EntryIndex), Arc<Namespace>>,
    empty: Arc<Namespace>,
}

/// One row of the history.
pub(crate) struct Write {
    pub lane: Lane,
    pub entry: EntryIndex,
    pub change: Change,
}

impl Storages {
    /// To someone who holds on to it, the same `Arc` comes back for exactly as long as the namespace is unchanged.
    pub fn get(&self, lane: Lane, entry: EntryIndex) -> &Arc<Namespace> {
        self.written.get(&(lane, entry)).unwrap_or(&self.empty)
    }

    /// By seat.
    pub(crate) fn snapshot(&self, fixture: &Fixture) -> Vec<Arc<Namespace>> {
        fixture.entries.iter().map(|&entry| self.get(fixture.lane, entry).clone()).collect()
    }

    pub(crate) fn apply(&mut self, lane: Lane, entry: EntryIndex, change: Change) {
        Arc::make_mut(self.written.entry((lane, entry)).or_default()).apply(change);
    }
}

impl Results {
    /// Storage as the stored matches before `number` left it.
    pub fn storage_before(&self, number: MatchNumber) -> Result<Storages> {
        self.latest_writes(number, "TRUE")
    }

    /// What each seat of a match began with.
    pub(crate) fn storage_for(&self, fixture: &Fixture) -> Result<Vec<Arc<Namespace>>> {
        let seated = fixture.entries.iter().map(|entry| entry.0.to_string()).collect::<Vec<_>>().join(", ");
        let condition = format!("entry IN ({seated}) AND lane = {}", fixture.lane.0);
        Ok(self.latest_writes(fixture.number, &condition)?.snapshot(fixture))
    }

    fn latest_writes(&self, before: MatchNumber, condition: &str) -> Result<Storages> {
        let mut storages = Storages::default();
        let latest = format!(
            "SELECT lane, entry, key, value FROM writes WHERE (number, entry, key) IN (SELECT max(number), entry, key
            FROM writes WHERE number >= ? AND number < ? AND {condition} GROUP BY lane, entry, key)"
        );
        let apply = |write: Write| storages.apply(write.lane, write.entry, write.change);
        self.each_write(&latest, &(MatchNumber(0)..before), apply)?;
        Ok(storages)
    }

    /// What one match changed, by entry and key.
    pub(crate) fn writes_of(&self, number: MatchNumber) -> Result<Vec<Write>> {
        let mut writes = Vec::new();
        let sql =
            "SELECT lane, entry, key, value FROM writes WHERE number >= ? AND number < ? ORDER BY number, entry, key";
        self.each_write(sql, &(number..number.next()), |write| writes.push(write))?;
        Ok(writes)
    }

    fn each_write(&self, sql: &str, numbers: &Range<MatchNumber>, mut visit: impl FnMut(Write)) -> Result<()> {
        self.database.each_row(sql, numbers, |row| {
            let (lane, entry) = (Lane(row.get(0)?), EntryIndex(row.get::<_, u32>(1)? as usize));
            let key = String::from_utf8_lossy(row.get_ref(2)?.as_bytes()?).into();
            let value = row.get_ref(3)?.as_bytes_or_null()?.map(|value| Arc::new(value.to_vec()));
            visit(Write { lane, entry, change: (key, value) });
            Ok(())
        })
    }
}
