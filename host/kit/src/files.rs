//! A folder's worth of files, in memory.

use crate::Error;
use crate::error::at;
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

/// Contents by relative path, written with `/`.
pub type Files = BTreeMap<String, Vec<u8>>;

/// Everything under `folder` but hidden files and what tools leave behind. Links are followed.
pub fn read(folder: &Path) -> Result<Files, Error> {
    let mut files = Files::new();
    for entry in fs::read_dir(folder).map_err(at(folder))? {
        let entry = entry.map_err(at(folder))?;
        let (path, name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
        let is_output = name.ends_with(".wasm") || ["node_modules", "results", "target", "zig-out"].contains(&&*name);
        if is_output || name.starts_with('.') {
            continue;
        }
        if path.is_dir() {
            files.extend(read(&path)?.into_iter().map(|(inner, bytes)| (format!("{name}/{inner}"), bytes)));
        } else if path.is_file() {
            files.insert(name, fs::read(&path).map_err(at(&path))?);
        }
    }
    Ok(files)
}

pub fn write(folder: &Path, files: &Files) -> Result<(), Error> {
    files.iter().try_for_each(|(name, bytes)| {
        let path = folder.join(name);
        path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&path, bytes)).map_err(at(&path))
    })
}
