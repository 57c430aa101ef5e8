//! A bot's private keys and values. A match works on a snapshot, and hands back what it changed.

use crate::descriptors::{Descriptor, Descriptors, Place};
use std::collections::BTreeMap;
use std::ops::Bound;
use std::sync::Arc;

const MAX_KEY: usize = 255;
/// Counted against the quota for each key, so that empty values are not free.
const KEY_OVERHEAD: u64 = 64;

type Key = Arc<str>;
type Value = Arc<Vec<u8>>;

/// A key with its new value, or with none if it was removed.
pub type Change = (Key, Option<Value>);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Namespace {
    values: BTreeMap<Key, Value>,
    size: u64,
}

impl Namespace {
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.values.get(key)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Key, &Value)> {
        self.values.iter()
    }

    pub fn key_after(&self, key: &str) -> Option<&Key> {
        self.values.range::<str, _>((Bound::Excluded(key), Bound::Unbounded)).next().map(|(key, _)| key)
    }

    /// What counts against the quota.
    pub fn size(&self) -> u64 {
        self.size
    }

    /// Returns the old value.
    pub fn apply(&mut self, (key, value): Change) -> Option<Value> {
        let old = self.values.remove(&key);
        self.size -= weight(&key, old.as_ref().map(|old| old.len() as u64));
        self.size += weight(&key, value.as_ref().map(|value| value.len() as u64));
        self.values.extend(value.map(|value| (key, value)));
        old
    }
}

fn weight(key: &str, len: Option<u64>) -> u64 {
    len.map_or(0, |len| len.saturating_add(key.len() as u64 + KEY_OVERHEAD))
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Refusal {
    OverQuota,
    BadKey,
}

/// One seat's use of its namespace during one match.
#[derive(Clone, Debug, Default)]
pub struct Storage {
    current: Arc<Namespace>,
    quota: u64,
    used: bool,
    /// What the keys written in this turn held before it.
    before_turn: BTreeMap<Key, Option<Value>>,
    /// The same for the turns that have been kept.
    before_match: BTreeMap<Key, Option<Value>>,
    descriptors: Descriptors,
}

impl Storage {
    pub fn new(snapshot: Arc<Namespace>, quota: u64) -> Storage {
        Storage {
            current: snapshot,
            quota,
            used: false,
            before_turn: BTreeMap::new(),
            before_match: BTreeMap::new(),
            descriptors: Descriptors::default(),
        }
    }

    /// Whether the guest could have learnt anything of the snapshot. Even a write does, since it may be over quota.
    pub fn was_used(&self) -> bool {
        self.used
    }

    /// What counts against the quota, as the guest has left it. The host's asking does not make the storage used.
    pub fn size(&self) -> u64 {
        self.current.size()
    }

    pub fn keep_turn(&mut self) {
        self.descriptors.keep_turn();
        for (key, old) in std::mem::take(&mut self.before_turn) {
            if self.before_match.entry(key.clone()).or_insert(old).is_none() && self.current.get(&key).is_none() {
                self.before_match.remove(&key);
            }
        }
    }

    pub fn discard_turn(&mut self) {
        self.descriptors.discard_turn();
        for change in std::mem::take(&mut self.before_turn) {
            Arc::make_mut(&mut self.current).apply(change);
        }
    }

    /// How the kept turns left things different, in key order.
    pub fn changes(&self) -> Vec<Change> {
        let changed = self.before_match.iter().filter(|(key, old)| self.current.get(key) != old.as_ref());
        changed.map(|(key, _)| (key.clone(), self.current.get(key).cloned())).collect()
    }

    pub(crate) fn read(&mut self) -> &Arc<Namespace> {
        self.used = true;
        &self.current
    }

    /// Whether `key` may hold `len` bytes.
    pub(crate) fn check(&mut self, key: &str, len: u64) -> Result<(), Refusal> {
        if !(1..=MAX_KEY).contains(&key.len()) {
            return Err(Refusal::BadKey);
        }
        let old = self.read().get(key).map(|old| old.len() as u64);
        self.check_quota(weight(key, old), weight(key, Some(len)))
    }

    /// Whether `new` bytes fit in place of `old` ones. An unlinked file counts until it is closed.
    fn check_quota(&mut self, old: u64, new: u64) -> Result<(), Refusal> {
        let others = self.current.size + self.descriptors.unlinked_size() - old;
        if others.saturating_add(new) > self.quota { Err(Refusal::OverQuota) } else { Ok(()) }
    }

    /// Sets a key that has been checked, or clears any. Files that are open on it see the change. Returns the old value.
    pub(crate) fn replace(&mut self, key: &str, value: Option<Value>) -> Option<Value> {
        if self.read().get(key).is_none() && value.is_none() {
            return None;
        }
        let key = Key::from(key);
        let is_removal = value.is_none();
        let old = Arc::make_mut(&mut self.current).apply((key.clone(), value));
        // A key that was made and removed in one turn leaves no trace, or such keys could fill the host's memory.
        if self.before_turn.entry(key.clone()).or_insert_with(|| old.clone()).is_none() && is_removal {
            self.before_turn.remove(&key);
        }
        old
    }

    /// Removes a key, whose value lives on in any file that is open on it. Returns whether there was one.
    pub(crate) fn remove(&mut self, key: &str) -> bool {
        let Some(value) = self.replace(key, None) else { return false };
        self.descriptors.unlink(key, value);
        true
    }

    /// Moves a value and its open files to `new_key`, whose own value is removed. Returns whether there was one to move.
    pub(crate) fn rename(&mut self, key: &str, new_key: &str) -> Result<bool, Refusal> {
        let Some(value) = self.replace(key, None) else { return Ok(false) };
        if let Err(refusal) = self.check(new_key, value.len() as u64) {
            self.replace(key, Some(value));
            return Err(refusal);
        }
        if let Some(displaced) = self.replace(new_key, Some(value)) {
            self.descriptors.unlink(new_key, displaced);
        }
        self.descriptors.rename(key, new_key);
        Ok(true)
    }

    pub(crate) fn open(&mut self, key: &str) -> Descriptor {
        self.descriptors.open(key)
    }

    pub(crate) fn place(&self, file: &Descriptor) -> Place {
        self.descriptors.place(file)
    }

    /// An open file's bytes. A file that a discarded turn made is empty, and is made again if it is edited.
    pub(crate) fn contents(&mut self, file: &Descriptor) -> &[u8] {
        match self.place(file) {
            Place::Named(key) => self.read().get(&key).map_or(&[], |value| value.as_slice()),
            Place::Unlinked(number) => self.descriptors.unlinked_mut(number).as_slice(),
        }
    }

    /// Resizes and edits an open file in place. Returns how many bytes had to be copied or zeroed to do so.
    pub(crate) fn edit(&mut self, file: &Descriptor, len: u64, edit: impl FnOnce(&mut [u8])) -> Result<u64, Refusal> {
        match self.place(file) {
            Place::Named(key) => {
                self.check(&key, len)?;
                let mut value = self.replace(&key, None).unwrap_or_default();
                let touched = resize_and_edit(&mut value, len, edit);
                self.replace(&key, Some(value));
                Ok(touched)
            }
            Place::Unlinked(number) => {
                let old_len = self.descriptors.unlinked_mut(number).len() as u64;
                self.check_quota(old_len, len)?;
                Ok(resize_and_edit(self.descriptors.unlinked_mut(number), len, edit))
            }
        }
    }
}

/// Returns how many bytes had to be copied or zeroed.
fn resize_and_edit(value: &mut Value, len: u64, edit: impl FnOnce(&mut [u8])) -> u64 {
    let copied = if Arc::get_mut(value).is_some() { 0 } else { value.len() as u64 };
    let bytes = Arc::make_mut(value);
    let zeroed = len.saturating_sub(bytes.len() as u64);
    bytes.resize(len as usize, 0);
    // Otherwise emptied files would hold memory that the quota does not see.
    bytes.shrink_to(2 * len as usize);
    edit(bytes);
    copied + zeroed
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_size_follows_the_guests_writes_and_asking_for_it_is_not_a_use() {
        let mut snapshot = Namespace::default();
        snapshot.apply(("a".into(), Some(Arc::new(vec![0; 10]))));
        let mut storage = Storage::new(Arc::new(snapshot), 1_000);
        assert_eq!(storage.size(), 75);
        assert!(!storage.was_used());

        storage.replace("bc", Some(Arc::new(vec![0; 4])));
        assert_eq!(storage.size(), 75 + 70);
        storage.discard_turn();
        assert_eq!(storage.size(), 75);
    }
}
