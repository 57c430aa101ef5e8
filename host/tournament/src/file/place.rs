//! Where a key was given.

use std::fmt;

#[derive(Clone, Debug, PartialEq)]
pub enum Place {
    /// The file of this name, as a whole.
    File(String),
    Line {
        file: String,
        line: usize,
    },
    /// A `KEY=VALUE` that was given on top of the file.
    Override(String),
}

/// The steps from the top of the file to a key. A block of a list is a step too, by its number.
pub type KeyPath = Vec<String>;

/// A tournament file's text, with what was given on top of it.
pub struct Document {
    pub name: String,
    pub text: String,
    pub overrides: Vec<String>,
}

/// The path and the value of a `KEY=VALUE`.
pub fn split_override(text: &str) -> Option<(KeyPath, &str)> {
    let (path, value) = text.split_once('=')?;
    Some((path.split('.').map(|key| key.trim().into()).collect(), value.trim()))
}

impl Document {
    pub fn place_of(&self, key: &[String]) -> Place {
        let last_override = |applies: &dyn Fn(&[String]) -> bool| {
            let found =
                self.overrides.iter().rfind(|text| split_override(text).is_some_and(|(path, _)| applies(&path)));
            found.cloned().map(Place::Override)
        };
        last_override(&|path| key.starts_with(path))
            .or_else(|| self.offset_of(key).map(|offset| self.place_at(offset)))
            // A table that only an override has made.
            .or_else(|| last_override(&|path| !key.is_empty() && path.starts_with(key)))
            .unwrap_or_else(|| Place::File(self.name.clone()))
    }

    pub fn place_at(&self, offset: usize) -> Place {
        let line = 1 + self.text.bytes().take(offset).filter(|byte| *byte == b'\n').count();
        Place::Line { file: self.name.clone(), line }
    }

    fn offset_of(&self, key: &[String]) -> Option<usize> {
        let root = toml::de::DeValue::Table(toml::de::DeTable::parse(&self.text).ok()?.into_inner());
        let (mut value, mut offset) = (&root, None);
        for step in key {
            let found =
                if value.is_array() { value.get(step.parse::<usize>().ok()?) } else { value.get(step.as_str()) }?;
            (value, offset) = (found.get_ref(), Some(found.span().start));
        }
        offset
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Place::File(text) | Place::Override(text) => f.write_str(text),
            Place::Line { file, line } => write!(f, "{file}, line {line}"),
        }
    }
}
