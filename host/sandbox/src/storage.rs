//! A bot's private keys and values. A match works on a snapshot, and hands back what it changed.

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
}

impl Storage {
    pub fn new(snapshot: Arc<Namespace>, quota: u64) -> Storage {
        Storage { current: snapshot, quota, used: false, before_turn: BTreeMap::new(), before_match: BTreeMap::new() }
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
        for (key, old) in std::mem::take(&mut self.before_turn) {
            if self.before_match.entry(key.clone()).or_insert(old).is_none() && self.current.get(&key).is_none() {
                self.before_match.remove(&key);
            }
        }
    }

    pub fn discard_turn(&mut self) {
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
        let others = self.read().size - weight(key, self.current.get(key).map(|old| old.len() as u64));
        if others.saturating_add(weight(key, Some(len))) > self.quota { Err(Refusal::OverQuota) } else { Ok(()) }
    }

    /// Sets a key that has been checked, or removes any. Returns the old value.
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

    /// Resizes and edits a value in place. Returns how many bytes had to be copied or zeroed to do so.
    pub(crate) fn edit(&mut self, key: &str, len: u64, edit: impl FnOnce(&mut [u8])) -> Result<u64, Refusal> {
        self.check(key, len)?;
        let mut value = self.replace(key, None).unwrap_or_default();
        let copied = if Arc::get_mut(&mut value).is_some() { 0 } else { value.len() as u64 };
        let bytes = Arc::make_mut(&mut value);
        let zeroed = len.saturating_sub(bytes.len() as u64);
        bytes.resize(len as usize, 0);
        // Otherwise emptied files would hold memory that the quota does not see.
        bytes.shrink_to(2 * len as usize);
        edit(bytes);
        self.replace(key, Some(value));
        Ok(copied + zeroed)
    }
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
