//! Why a bot could not be started or built.

use std::io;
use std::path::{Path, PathBuf};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },

    #[error("{} is not a source file or a project", .0.display())]
    NotSource(PathBuf),

    #[error("{} uses the SDK, but has no `{file}`", path.display())]
    NoBindings { path: PathBuf, file: &'static str },

    #[error("{} has the bindings for {held}, not for {wanted}", path.display())]
    OtherGame { path: PathBuf, held: String, wanted: String },

    #[error("{}: `{line}` is not a setting", path.display())]
    BadSetting { path: PathBuf, line: String },

    #[error("the {0} toolchain is not installed")]
    NoToolchain(&'static str),

    #[error("the {0} toolchain could not be installed")]
    Install(&'static str),

    #[error("{} does not compile:\n{output}", path.display())]
    Compile { path: PathBuf, output: String },

    #[error("{} did not build to one WebAssembly module", .0.display())]
    NoModule(PathBuf),

    #[error("{} already exists", .0.display())]
    Exists(PathBuf),

    #[error("`{0}` cannot name a project")]
    BadName(String),

    #[error("the {0} interpreter has not been built")]
    NoInterpreter(&'static str),

    #[error("the {0} interpreter could not be built")]
    InterpreterBuild(&'static str),

    /// The referee broke in a trial match.
    #[error("{0}")]
    Game(String),
}

impl Error {
    /// What to do.
    pub fn help(&self) -> Option<String> {
        Some(match self {
            Error::NotSource(_) => {
                "give a .rs, .c, .cpp, .ts, .go or .zig file, or a folder that holds a Cargo.toml or \
                one such file named `bot` or `main`; `arena new` makes one"
                    .into()
            }
            Error::NoBindings { path, .. } => format!("name its game: `arena build {} --game GAME`", path.display()),
            Error::OtherGame { held, .. } => {
                format!("play {held} with it, or remove the bindings to be given new ones")
            }
            Error::BadSetting { .. } => "write `// arena: stack = 64KiB`, from 1KiB to 1024MiB".into(),
            Error::NoToolchain(name) => format!("run `arena build --install {name}`"),
            Error::Install(_) => "the lines above say why; see docs/languages.md".into(),
            Error::Compile { path, .. } if path.is_file() => {
                "a file is built alone; if it needs others beside it, give their folder".into()
            }
            Error::NoModule(_) => "a Cargo project needs one binary or one `cdylib`".into(),
            Error::Exists(_) => "choose another name, or remove it".into(),
            Error::BadName(_) => "start with a letter, and use only letters, digits, `-` and `_`".into(),
            Error::NoInterpreter(name) => format!("run `arena interpreter build {name}`"),
            Error::InterpreterBuild(_) => "the lines above say why; see docs/scripts.md".into(),
            Error::Io { .. } | Error::Compile { .. } | Error::Game(_) => return None,
        })
    }
}

/// Says which path an I/O error is about.
pub(crate) fn at<E: Into<io::Error>>(path: &Path) -> impl FnOnce(E) -> Error {
    move |cause| Error::Io { path: path.into(), cause: cause.into() }
}
