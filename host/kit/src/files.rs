//! A folder's worth of files, in memory.

use crate::error::{Error, at};
use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};
use std::path::Path;
use walkdir::{DirEntry, WalkDir};

/// Contents by relative path, written with `/`.
pub type Files = BTreeMap<String, Vec<u8>>;

const LEFT_BY_TOOLS: [&str; 6] = ["__pycache__", "node_modules", "results", "target", "venv", "zig-out"];
const WRITTEN_BY_ARENA: [&str; 3] = [".wasm", ".replay", ".html"];

/// Everything under `folder` but hidden files and what tools leave behind. Links are followed.
pub fn read(folder: &Path) -> Result<Files, Error> {
    let is_wanted = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_output = LEFT_BY_TOOLS.contains(&&*name) || WRITTEN_BY_ARENA.iter().any(|end| name.ends_with(end));
        !is_output && !name.starts_with('.')
    };
    let mut files = Files::new();
    for entry in WalkDir::new(folder).min_depth(1).follow_links(true).into_iter().filter_entry(is_wanted) {
        match entry {
            Ok(entry) if entry.file_type().is_file() => {
                let name = entry.path().strip_prefix(folder).unwrap_or(entry.path()).to_string_lossy();
                files.insert(name.into(), fs::read(entry.path()).map_err(at(entry.path()))?);
            }
            // A link that leads nowhere or in a circle, as an editor's lock file may, holds no source.
            Err(why) if !why.path().is_some_and(Path::is_symlink) => return Err(at(folder)(why)),
            _ => {}
        }
    }
    Ok(files)
}

/// Writes a file so that another process sees the old one or the new, whole.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(bytes)?;
    Ok(file.persist(path).map(drop)?)
}

pub fn write(folder: &Path, files: &Files) -> Result<(), Error> {
    files.iter().try_for_each(|(name, bytes)| {
        let path = folder.join(name);
        path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&path, bytes)).map_err(at(&path))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn outputs_and_links_that_lead_nowhere_are_left_out() {
        let folder = tempfile::tempdir().unwrap();
        let names = ["bot.c", "lib/util.h", "match.replay", "venv/big.py", ".git/config"];
        write(folder.path(), &names.map(|name| (name.into(), Vec::new())).into()).unwrap();
        for (target, link) in [(".", "a"), (".", "b"), ("absent", "c"), ("lib/util.h", "linked.h")] {
            std::os::unix::fs::symlink(target, folder.path().join(link)).unwrap();
        }
        assert_eq!(read(folder.path()).unwrap().into_keys().collect::<Vec<_>>(), ["bot.c", "lib/util.h", "linked.h"]);
    }
}
