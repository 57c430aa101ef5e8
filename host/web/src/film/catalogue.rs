//! Values that recur, each kept once and known by a number.

use serde::{Serialize, Serializer};
use std::collections::HashMap;
use std::hash::Hash;

/// Serialises as an array, in order of number.
pub struct Catalogue<T> {
    numbers: HashMap<T, i64>,
    size: usize,
}

impl<T> Default for Catalogue<T> {
    fn default() -> Self {
        Catalogue { numbers: HashMap::new(), size: 0 }
    }
}

impl<T: Eq + Hash + Serialize> Catalogue<T> {
    pub fn number(&mut self, value: T) -> i64 {
        let next = self.numbers.len() as i64;
        *self.numbers.entry(value).or_insert_with_key(|value| {
            self.size += serde_json::to_vec(value).expect("plain data").len();
            next
        })
    }

    /// Its bytes as JSON.
    pub fn size(&self) -> usize {
        self.size
    }
}

impl<T: Serialize> Serialize for Catalogue<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut values: Vec<_> = self.numbers.iter().collect();
        values.sort_unstable_by_key(|(_, number)| **number);
        serializer.collect_seq(values.into_iter().map(|(value, _)| value))
    }
}
