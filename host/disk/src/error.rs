//! What can go wrong with a path.

use std::io;
use std::path::{Path, PathBuf};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot read {}: {why}", path.display())]
    Unreadable { path: PathBuf, why: io::Error },

    #[error("cannot read {}: it is not UTF-8 text", .0.display())]
    NotText(PathBuf),

    #[error("{} is larger than the limit of {} MiB", path.display(), most >> 20)]
    TooLarge { path: PathBuf, most: u64 },

    #[error("cannot write {}: {why}", path.display())]
    Unwritable { path: PathBuf, why: io::Error },

    #[error("another arena is writing to {}", .0.display())]
    Locked(PathBuf),
}

impl Error {
    /// For `map_err`.
    pub fn unreadable(path: &Path) -> impl FnOnce(io::Error) -> Error {
        move |why| Error::Unreadable { path: path.into(), why }
    }

    /// For `map_err`.
    pub fn unwritable(path: &Path) -> impl FnOnce(io::Error) -> Error {
        move |why| Error::Unwritable { path: path.into(), why }
    }
}
