//! From `[[bots]]` to the names and origins of the entries.

use super::keys::BotKeys;
use super::{Mistake, Problem};
use crate::tournament::tidy_name;
use crate::{Format, Invalid, MAX_ENTRIES};
use arena_library::Origin;
use std::collections::BTreeSet;
use std::path::Path;

/// Who a file enters, with globs and copies spelt out.
pub struct Roll {
    /// Each one's name and origin. The file's first comes first.
    pub playing: Vec<(String, Origin)>,
    /// The names of those that are left out.
    pub disqualified: Vec<String>,
    /// The names of those among the playing that keep their seats, but are not called.
    pub forfeiting: Vec<String>,
}

impl Roll {
    pub(super) fn of<'a>(
        blocks: impl IntoIterator<Item = (usize, &'a BotKeys)>,
        format: Format,
        folder: &Path,
    ) -> Result<Roll, Mistake> {
        let (mut playing, mut disqualified, mut challenger) = (Vec::new(), BTreeSet::new(), None);
        let mut forfeiting = Vec::new();
        for (number, block) in blocks {
            let in_block = |problem| Mistake::new(&["bots", &number.to_string()], problem);
            let entries = entries_of(block, folder).map_err(in_block)?;
            challenger = challenger.or_else(|| entries.first().map(|(name, _)| name.clone()));
            if block.disqualified {
                disqualified.extend(entries.into_iter().map(|(name, _)| name));
            } else if block.forfeits {
                forfeiting.extend(entries);
            } else {
                playing.extend(entries);
            }
            if playing.len().max(forfeiting.len()) + disqualified.len() > MAX_ENTRIES {
                return Err(in_block(Invalid::TooManyEntries.into()));
            }
        }
        if format.has_challenger() && challenger.as_ref().is_some_and(|name| disqualified.contains(name)) {
            return Err(Mistake::new(&["bots", "0"], Problem::NoChallenger));
        }
        // A block that rules on one of a glob's entries repeats its name.
        playing.retain(|(name, _)| forfeiting.iter().all(|(other, _)| other != name));
        playing.extend(forfeiting.iter().cloned());
        playing.retain(|(name, _)| !disqualified.contains(name));
        playing.sort_by_key(|(name, _)| Some(name) != challenger.as_ref());
        let forfeiting =
            forfeiting.into_iter().map(|(name, _)| name).filter(|name| !disqualified.contains(name)).collect();
        Ok(Roll { playing, disqualified: disqualified.into_iter().collect(), forfeiting })
    }
}

pub(super) fn entries_of(block: &BotKeys, folder: &Path) -> Result<Vec<(String, Origin)>, Problem> {
    let origins = expand(&block.path, folder)?;
    if origins.len() * block.copies > MAX_ENTRIES {
        return Err(Invalid::TooManyEntries.into());
    }
    let mut entries = Vec::new();
    for origin in origins {
        // It is never read, so a slip in its path would leave the bot that was meant in play.
        if let (Origin::Path(path), true, None) = (&origin, block.disqualified, &block.name) {
            path.metadata().map_err(arena_disk::Error::unreadable(path))?;
        }
        let name = tidy_name(&block.name.clone().unwrap_or_else(|| origin.default_name()));
        let numbered =
            |copy| if block.copies == 1 || name.is_empty() { name.clone() } else { format!("{name}-{copy}") };
        entries.extend((1..=block.copies).map(|copy| (numbered(copy), origin.clone())));
    }
    Ok(entries)
}

fn expand(text: &str, folder: &Path) -> Result<Vec<Origin>, Problem> {
    let origin = Origin::parse(text, folder);
    if !matches!(&origin, Origin::Path(path) if !path.exists() && text.contains(['*', '?', '['])) {
        return Ok(vec![origin]);
    }
    let pattern = Path::new(&glob::Pattern::escape(&folder.to_string_lossy())).join(text);
    let bad = |why: String| Problem::Pattern { pattern: text.into(), why };
    let options =
        glob::MatchOptions { case_sensitive: false, require_literal_leading_dot: true, ..glob::MatchOptions::new() };
    let found =
        glob::glob_with(&pattern.to_string_lossy(), options).map_err(|why| bad(format!("is malformed: {why}")))?;
    let paths: Vec<_> = found.collect::<Result<_, _>>().map_err(|why| bad(format!("cannot be followed: {why}")))?;
    if paths.is_empty() {
        return Err(bad("matches no file".into()));
    }
    Ok(paths.into_iter().map(Origin::Path).collect())
}
