//! Scripts are bots as they stand. Each language has one interpreter, a module that serves every game.

mod interpreter;
pub mod snapshot;
mod starter;

pub use interpreter::{build_interpreter, install_interpreter, interpreter, interpreter_path};

use std::path::{Path, PathBuf};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum ScriptLanguage {
    JavaScript,
    Python,
}

impl ScriptLanguage {
    pub const ALL: [ScriptLanguage; 2] = [Self::JavaScript, Self::Python];

    /// As `--lang` and `[interpreters]` take it.
    pub fn name(self) -> &'static str {
        match self {
            Self::JavaScript => "javascript",
            Self::Python => "python",
        }
    }

    pub fn named(name: &str) -> Option<ScriptLanguage> {
        Self::ALL.into_iter().find(|language| language.name() == name)
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::JavaScript => "js",
            Self::Python => "py",
        }
    }

    /// A script, or the `bot.js` or `bot.py` in a folder that holds nothing to compile.
    pub fn locate(path: &Path) -> Option<(ScriptLanguage, PathBuf)> {
        let held = Self::ALL.map(|language| path.join("bot").with_extension(language.extension()));
        let script = held.into_iter().find(|script| script.is_file() && !crate::is_source(path)).unwrap_or(path.into());
        Some((Self::of_path(&script)?, script))
    }

    fn of_path(path: &Path) -> Option<ScriptLanguage> {
        let extension = path.extension()?;
        Self::ALL.into_iter().find(|language| extension.eq_ignore_ascii_case(language.extension()))
    }
}
