//! Scripts are bots as they stand. Each language has one interpreter, a module that serves every game.

mod interpreter;
pub mod snapshot;

pub use interpreter::{build_interpreter, install_interpreter, interpreter, interpreter_path};

use crate::build::is_source;
use crate::language::Language;
use std::path::{Path, PathBuf};

/// A script, or the one named `bot` in a folder that holds nothing to compile.
pub fn locate(path: &Path) -> Option<(Language, PathBuf)> {
    let mut held = Language::scripts().map(|language| path.join("bot").with_extension(language.extension()));
    let script = held.find(|script| script.is_file() && !is_source(path)).unwrap_or(path.into());
    let language = Language::of_file(&script).filter(|language| language.is_script())?;
    Some((language, script))
}
