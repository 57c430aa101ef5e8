//! From `[[bots]]` to a list of named entries.

use super::syntax::BotKeys;
use crate::Entry;
use arena_play::{Error, Result};
use std::path::{Path, PathBuf};

/// Where a bot comes from.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    House(String),
    Path(PathBuf),
}

#[derive(Clone, Debug)]
pub struct Listed {
    pub name: String,
    pub source: Source,
    pub disqualified: bool,
}

impl Source {
    /// Reads `house:NAME`, or a path from `folder`.
    pub fn parse(text: &str, folder: &Path) -> Source {
        match text.trim().split_once(':') {
            Some((prefix, name)) if prefix.eq_ignore_ascii_case("house") => Source::House(name.trim().to_lowercase()),
            _ => Source::Path(folder.join(text)),
        }
    }

    pub fn default_name(&self) -> String {
        match self {
            Source::House(name) => name.clone(),
            Source::Path(path) => {
                let whole =
                    if path.file_stem().is_none() { path.canonicalize().unwrap_or_default() } else { path.clone() };
                whole.file_stem().unwrap_or_default().to_string_lossy().into_owned()
            }
        }
    }
}

impl std::fmt::Display for Source {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Source::House(name) => write!(f, "house:{name}"),
            Source::Path(path) => path.display().fmt(f),
        }
    }
}

pub fn list(bots: &[BotKeys], folder: &Path) -> Result<Vec<Listed>> {
    let mut listed = Vec::new();
    for bot in bots {
        for source in expand(&bot.path, folder)? {
            let name = Entry::tidy_name(&bot.name.clone().unwrap_or_else(|| source.default_name()));
            // It is never read, so a slip in its path would leave the bot that was meant in play.
            if let (Source::Path(path), true, None) = (&source, bot.disqualified, &bot.name) {
                path.metadata().map_err(|why| Error::unreadable(path, why))?;
            }
            let copies = bot.copies.map_or(1, |copies| copies.0);
            listed.extend((1..=copies).map(|copy| Listed {
                name: if copies == 1 || name.is_empty() { name.clone() } else { format!("{name}-{copy}") },
                source: source.clone(),
                disqualified: bot.disqualified,
            }));
            crate::field::check_count(listed.len())?;
        }
    }
    // A block that disqualifies one of a glob's entries repeats its name.
    let (mut out, mut playing): (Vec<_>, Vec<_>) = listed.into_iter().partition(|entry| entry.disqualified);
    out.sort_by(|a, b| a.name.cmp(&b.name));
    out.dedup_by(|a, b| a.name == b.name);
    playing.retain(|entry| out.iter().all(|other| other.name != entry.name));
    Ok([playing, out].concat())
}

fn expand(text: &str, folder: &Path) -> Result<Vec<Source>> {
    let source = Source::parse(text, folder);
    if !matches!(&source, Source::Path(path) if !path.exists() && text.contains(['*', '?', '['])) {
        return Ok(vec![source]);
    }
    let pattern = Path::new(&glob::Pattern::escape(&folder.to_string_lossy())).join(text);
    let bad = |why: &dyn std::fmt::Display| {
        Error::input(format!("the pattern `{text}` {why}"), "paths are relative to the tournament file")
    };
    let options = glob::MatchOptions { require_literal_leading_dot: true, ..glob::MatchOptions::new() };
    let found =
        glob::glob_with(&pattern.to_string_lossy(), options).map_err(|why| bad(&format!("is malformed: {why}")))?;
    let paths: Vec<_> = found.collect::<Result<_, _>>().map_err(|why| bad(&format!("cannot be followed: {why}")))?;
    if paths.is_empty() {
        return Err(bad(&"matches no file"));
    }
    Ok(paths.into_iter().map(Source::Path).collect())
}
