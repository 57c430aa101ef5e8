//! Users' files and folders, read within a limit and written whole. Every error names its path.

mod error;
mod files;
mod folder;
mod local;

pub use error::{Error, Result};
pub use files::{free_space, is_occupied, read, read_text, replace, write};
pub use folder::{Access, LockedFolder};
pub use local::is_local;
