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

    #[error("{0} is compiled, and has no interpreter")]
    NotScript(&'static str),

    #[error("the {0} interpreter could not be built")]
    InterpreterBuild(&'static str),

    /// The referee broke in a trial match.
    #[error("{0}")]
    Game(String),
}

/// Says which path an I/O error is about.
pub(crate) fn at<E: Into<io::Error>>(path: &Path) -> impl FnOnce(E) -> Error {
    move |cause| Error::Io { path: path.into(), cause: cause.into() }
}
