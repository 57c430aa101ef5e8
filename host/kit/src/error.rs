//! Why a bot could not be started or built.

use std::io;
use std::path::{Path, PathBuf};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },

    #[error(
        "{} is not a source file or a project\n  help: give a .rs, .c, .cpp, .ts, .go or .zig file, or a folder that \
         holds a Cargo.toml or one such file named `bot` or `main`; `arena new` makes one",
        .0.display()
    )]
    NotSource(PathBuf),

    #[error("{path} uses the SDK, but has no `{file}`\n  help: name its game: `arena build {path} --game GAME`")]
    NoBindings { path: PathBuf, file: &'static str },

    #[error("{}: `{line}` is not a setting\n  help: write `// arena: stack = 64KiB`, from 1KiB to 1024MiB", path.display())]
    BadSetting { path: PathBuf, line: String },

    #[error("the {0} toolchain is not installed\n  help: run `arena build --install {0}`")]
    NoToolchain(&'static str),

    #[error("the {0} toolchain could not be installed\n  help: the lines above say why; see docs/languages.md")]
    Install(&'static str),

    #[error("{} does not compile:\n{output}", path.display())]
    Compile { path: PathBuf, output: String },

    #[error("{} did not build to one WebAssembly module\n  help: a Cargo project needs one binary or one `cdylib`", .0.display())]
    NoModule(PathBuf),

    #[error("{} already exists\n  help: choose another name, or remove it", .0.display())]
    Exists(PathBuf),

    #[error("`{0}` cannot name a project\n  help: start with a letter, and use only letters, digits, `-` and `_`")]
    BadName(String),

    #[error("the {0} interpreter has not been built\n  help: run `arena interpreter build {0}`")]
    NoInterpreter(&'static str),

    #[error("the {0} interpreter could not be built\n  help: the lines above say why; see docs/scripts.md")]
    InterpreterBuild(&'static str),

    /// The referee broke in a trial match.
    #[error("{0}")]
    Game(String),
}

/// Says which path an I/O error is about.
pub(crate) fn at(path: &Path) -> impl FnOnce(io::Error) -> Error {
    move |cause| Error::Io { path: path.into(), cause }
}
