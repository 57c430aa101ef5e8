//! What a confined process may still do.

use std::path::PathBuf;

/// By default it allows nothing. A path stands for a file, or for all that is beneath a folder. It must exist when the
/// wall is raised, or it allows nothing.
#[derive(Clone, Debug, Default)]
#[must_use = "a wall does nothing until it is raised"]
pub struct Wall {
    pub(crate) readable: Vec<PathBuf>,
    pub(crate) writable: Vec<PathBuf>,
    pub(crate) accepts: bool,
}

impl Wall {
    /// Files may be read there by name. Folders cannot be listed.
    pub fn reading(mut self, path: impl Into<PathBuf>) -> Wall {
        self.readable.push(path.into());
        self
    }

    /// Plain files and folders may be read, listed, made, changed and removed there.
    pub fn writing(mut self, path: impl Into<PathBuf>) -> Wall {
        self.writable.push(path.into());
        self
    }

    /// Connections may be accepted on a socket that is listening already.
    pub fn accepting(self) -> Wall {
        Wall { accepts: true, ..self }
    }
}
