//! Where a bot comes from.

use std::path::{Path, PathBuf};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Origin {
    House(String),
    Path(PathBuf),
}

impl Origin {
    /// Reads `house:NAME`, or a path from `folder`.
    pub fn parse(text: &str, folder: &Path) -> Origin {
        match text.trim().split_once(':') {
            Some((prefix, name)) if prefix.eq_ignore_ascii_case("house") => Origin::House(name.trim().to_lowercase()),
            _ => Origin::Path(folder.join(text)),
        }
    }

    /// A bot as it is named on the command line.
    pub fn typed(text: &str) -> Origin {
        Origin::parse(text, Path::new(""))
    }

    /// The house bot's name, or the stem of the file or folder.
    pub fn default_name(&self) -> String {
        match self {
            Origin::House(name) => name.clone(),
            Origin::Path(path) => {
                let whole =
                    if path.file_stem().is_none() { path.canonicalize().unwrap_or_default() } else { path.clone() };
                whole.file_stem().unwrap_or_default().to_string_lossy().into_owned()
            }
        }
    }
}

impl std::fmt::Display for Origin {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Origin::House(name) => write!(f, "house:{name}"),
            Origin::Path(path) => path.display().fmt(f),
        }
    }
}
