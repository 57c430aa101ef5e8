//! The maps that a moderator can choose from. All are read at the start, so no request ever names a file.

use crate::{Error, Result};
use arena_games::blackfriday::{Map, MapRule};
use arena_play::Unknown;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::path::Path;

/// Far more than the largest map takes.
const MAX_FILE_BYTES: u64 = 1 << 20;

pub struct Maps {
    known: BTreeMap<String, MapRule>,
    /// The name of the one that the room opens with.
    first: String,
}

#[derive(Clone)]
pub(crate) struct Choice {
    pub name: String,
    pub rule: MapRule,
}

impl Maps {
    /// The built-in maps, and first `rule`, which is a value of `rules.map`.
    pub fn new(rule: &Value) -> Result<Maps> {
        let first = Choice::of(rule.clone())?;
        let mut maps = Maps { known: BTreeMap::new(), first: first.name.clone() };
        for name in Map::built_in_names() {
            maps.add(Choice::of(name.into())?);
        }
        maps.add(first);
        Ok(maps)
    }

    /// Adds every `.map` file in `folder`.
    pub fn add_folder(&mut self, folder: &Path) -> Result<()> {
        let unreadable = |why| Error::MapFile(arena_disk::Error::unreadable(folder)(why));
        let mut is_empty = true;
        for entry in std::fs::read_dir(folder).map_err(unreadable)? {
            let path = entry.map_err(unreadable)?.path();
            if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("map")) {
                self.add(Choice::read(&path)?);
                is_empty = false;
            }
        }
        if is_empty {
            return Err(Error::NoMaps(folder.into()));
        }
        Ok(())
    }

    /// `map` is a known name, or else the path of a file.
    pub fn open_with(&mut self, map: &str) -> Result<()> {
        let first = match self.find(map) {
            Err(_) if map.contains(['.', '/']) => Choice::read(map.as_ref())?,
            found => found?,
        };
        self.first = first.name.clone();
        self.add(first);
        Ok(())
    }

    fn add(&mut self, Choice { name, rule }: Choice) {
        self.known.insert(name, rule);
    }

    pub(crate) fn first(&self) -> Choice {
        Choice { name: self.first.clone(), rule: self.known[&self.first].clone() }
    }

    pub(crate) fn names(&self) -> Vec<&str> {
        self.known.keys().map(String::as_str).collect()
    }

    pub(crate) fn find(&self, name: &str) -> Result<Choice> {
        let name = plain_name(name);
        match self.known.get(&name) {
            Some(rule) => Ok(Choice { name, rule: rule.clone() }),
            None => Err(Error::UnknownMap(Unknown::new(&name, self.names()))),
        }
    }
}

impl Choice {
    fn of(rule: Value) -> Result<Choice> {
        let name = plain_name(rule.as_str().or(rule["file"].as_str()).unwrap_or_default());
        Ok(Choice { name, rule: MapRule::try_from(rule).map_err(Error::BadMap)? })
    }

    fn read(path: &Path) -> Result<Choice> {
        let text = arena_disk::read_text(path, MAX_FILE_BYTES).map_err(Error::MapFile)?;
        Choice::of(json!({ "file": path.file_name().map(|name| name.to_string_lossy()), "text": text }))
    }
}

/// `Ikea.map` and `ikea` are one map.
fn plain_name(name: &str) -> String {
    let name = name.to_lowercase();
    name.strip_suffix(".map").unwrap_or(&name).into()
}
