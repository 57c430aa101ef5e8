//! One table of a tournament file, read key by key. Values are taken however people spell them, and every mistake
//! carries the key that it is about.

use super::place::KeyPath;
use super::{Mistake, Problem};
use arena_play::{Quantity, Unknown};
use std::ops::RangeInclusive;
use std::time::Duration;
use toml::{Table, Value};

/// Keys that are often added at the end of a file, where they fall into its last table.
pub(super) const TOP_KEYS: [&str; 6] = ["game", "format", "matches", "seats", "lanes", "public_value"];

/// Each reader gives `None` if the key is absent.
type Read<T> = Result<Option<T>, Mistake>;

pub struct Section {
    path: KeyPath,
    unread: Table,
    /// The keys that have been asked for, which are the ones that it may have.
    known: Vec<&'static str>,
}

impl Section {
    pub(super) fn new(path: KeyPath, table: Table) -> Section {
        Section { path, unread: table, known: Vec::new() }
    }

    pub fn mistake(&self, key: &str, problem: impl Into<Problem>) -> Mistake {
        Mistake { key: self.path_of(key), problem: Box::new(problem.into()) }
    }

    /// For a key that it should have, and so has no line of its own.
    pub(super) fn lacks(&self, key: &'static str) -> Mistake {
        Mistake { key: self.path.clone(), problem: Box::new(Problem::Missing(key)) }
    }

    /// Refuses any key that has not been asked for.
    pub fn finish(&self) -> Result<(), Mistake> {
        let Some(key) = self.unread.keys().next() else { return Ok(()) };
        if TOP_KEYS.contains(&key.as_str()) {
            return Err(self.mistake(key, Problem::Misplaced(key.clone())));
        }
        Err(self.mistake(key, Problem::UnknownKey(Unknown::new(key, &self.known))))
    }

    /// Any value, as text. The error of `parse` says what was expected.
    pub fn parsed<T, E: Into<String>>(
        &mut self,
        key: &'static str,
        parse: impl FnOnce(&str) -> Result<T, E>,
    ) -> Read<T> {
        self.converted(key, |value| parse(text_of(value).trim()))
    }

    /// A list, with each item as [`parsed`](Self::parsed) would give it.
    pub fn list<T>(&mut self, key: &'static str, parse: impl Fn(&str) -> Result<T, &'static str>) -> Read<Vec<T>> {
        self.converted(key, |value| {
            let items = value.as_array().ok_or("a list in square brackets")?;
            items.iter().map(|item| parse(text_of(item).trim())).collect()
        })
    }

    pub fn text(&mut self, key: &'static str) -> Read<String> {
        self.converted(key, |value| value.as_str().map(String::from).ok_or("text in quotes"))
    }

    pub fn flag(&mut self, key: &'static str) -> Read<bool> {
        self.converted(key, |value| value.as_bool().ok_or("true or false"))
    }

    /// A whole number, such as `2000`, `2e3` or `"2000"`.
    pub fn count<T>(&mut self, key: &'static str, range: RangeInclusive<T>) -> Read<T>
    where
        T: TryFrom<u64> + PartialOrd + std::fmt::Display,
    {
        self.parsed(key, |text| {
            let whole = text.parse::<f64>().ok().filter(|number| number.fract() == 0.0 && *number >= 0.0);
            let count = whole.and_then(|number| T::try_from(number as u64).ok()).filter(|count| range.contains(count));
            count.ok_or_else(|| format!("a whole number from {} to {}", range.start(), range.end()))
        })
    }

    pub fn duration(&mut self, key: &'static str) -> Read<Duration> {
        self.parsed(key, |text| Quantity::MILLISECONDS.parse(text).map(Duration::from_millis))
    }

    /// One of `choices`, by its name in any case and with any spacing.
    pub fn choice<T>(&mut self, key: &'static str, choices: impl IntoIterator<Item = (&'static str, T)>) -> Read<T> {
        let Some(value) = self.take(key) else { return Ok(None) };
        let word = text_of(&value).trim().to_lowercase().replace([' ', '_'], "-");
        let mut choices: Vec<_> = choices.into_iter().collect();
        match choices.iter().position(|(name, _)| *name == word) {
            Some(position) => Ok(Some(choices.swap_remove(position).1)),
            None => {
                Err(self.mistake(key, Problem::UnknownValue(Unknown::new(&word, choices.iter().map(|(name, _)| name)))))
            }
        }
    }

    /// A table as it stands, for keys that are not known here.
    pub fn table(&mut self, key: &'static str) -> Read<Table> {
        self.converted(key, |value| value.as_table().cloned().ok_or("a table"))
    }

    /// A table within this one. If it is absent, it reads as an empty one.
    pub fn section(&mut self, key: &'static str) -> Result<Section, Mistake> {
        Ok(Section::new(self.path_of(key), self.table(key)?.unwrap_or_default()))
    }

    /// The blocks of a list of tables, such as `[[bots]]`.
    pub(super) fn sections(&mut self, key: &'static str) -> Result<Vec<Section>, Mistake> {
        if self.unread.get(key).is_some_and(Value::is_table) {
            return Err(self.mistake(key, Problem::NotAList(key)));
        }
        let tables = self.converted(key, |value| value.clone().try_into::<Vec<Table>>().or(Err("a list of tables")))?;
        let block = |(number, table): (usize, Table)| {
            Section::new([self.path_of(key), vec![number.to_string()]].concat(), table)
        };
        Ok(tables.into_iter().flatten().enumerate().map(block).collect())
    }

    pub(super) fn has(&self, key: &str) -> bool {
        self.unread.contains_key(key)
    }

    fn converted<T, E: Into<String>>(
        &mut self,
        key: &'static str,
        convert: impl FnOnce(&Value) -> Result<T, E>,
    ) -> Read<T> {
        let Some(value) = self.take(key) else { return Ok(None) };
        let unexpected = |expected: E| Problem::Unexpected { expected: expected.into(), found: text_of(&value) };
        convert(&value).map(Some).map_err(|expected| self.mistake(key, unexpected(expected)))
    }

    fn take(&mut self, key: &'static str) -> Option<Value> {
        self.known.push(key);
        self.unread.remove(key)
    }

    fn path_of(&self, key: &str) -> KeyPath {
        [self.path.as_slice(), &[key.into()]].concat()
    }
}

fn text_of(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Datetime(moment) => moment.to_string(),
        other => other.to_string(),
    }
}
