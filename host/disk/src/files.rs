//! Whole files.

use crate::{Error, Result};
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

/// Refuses a file of more than `most` bytes, having read no more than that.
pub fn read(path: &Path, most: u64) -> Result<Vec<u8>> {
    let read = || {
        let file = File::open(path)?;
        let mut bytes = Vec::with_capacity(file.metadata()?.len().min(most) as usize + 1);
        file.take(most + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    let bytes = read().map_err(Error::unreadable(path))?;
    if bytes.len() as u64 > most { Err(Error::TooLarge { path: path.into(), most }) } else { Ok(bytes) }
}

pub fn read_text(path: &Path, most: u64) -> Result<String> {
    String::from_utf8(read(path, most)?).map_err(|_| Error::NotText(path.into()))
}

/// Writes in place, so `path` may be a device or a pipe.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    fs::write(path, bytes).map_err(Error::unwritable(path))
}

/// Writes a file so that the old one stays whole until the new one is. It does nothing if they are the same.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    if read(path, bytes.len() as u64).is_ok_and(|kept| kept == bytes) {
        return Ok(());
    }
    let write = || -> io::Result<()> {
        let partial = path.with_added_extension("partial");
        let mut file = File::create(&partial)?;
        file.write_all(bytes)?;
        file.sync_data()?;
        fs::rename(partial, path)
    };
    write().map_err(Error::unwritable(path))
}

/// Whether `folder` exists and has anything in it.
pub fn is_occupied(folder: &Path) -> bool {
    folder.read_dir().is_ok_and(|mut inside| inside.next().is_some())
}

/// The bytes that are free for this user on the disk that holds `path`.
pub fn free_space(path: &Path) -> Result<u64> {
    let disk = rustix::fs::statvfs(path).map_err(io::Error::from).map_err(Error::unreadable(path))?;
    Ok(disk.f_bavail.saturating_mul(disk.f_frsize))
}
