//! Why a game, a bot or an interpreter could not be had.

use arena_kit::Language;
use arena_play::{Digest, MAX_MODULE_SIZE, Unknown};
use std::path::PathBuf;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{game} has no house bot called `{}`", bot.name)]
    UnknownHouseBot { game: String, bot: Unknown },

    /// A house bot's name, given as if it were a path.
    #[error("cannot read {0}: there is no such file")]
    BareHouseName(String),

    #[error("{} is larger than the limit of {} MiB", .0.display(), MAX_MODULE_SIZE >> 20)]
    TooLarge(PathBuf),

    #[error("{} is source code, and building it could run it outside the sandbox", .0.display())]
    MayNotBuild(PathBuf),

    #[error("the {0} interpreter has not been built")]
    NoInterpreter(Language),

    #[error(
        "this tournament's {language} interpreter is {pinned}, and {}",
        own.map_or("you have none".into(), |own| format!("yours is {own}"))
    )]
    OtherInterpreter { language: Language, pinned: Digest, own: Option<Digest> },

    #[error("{label} is not a {language} interpreter")]
    NotAnInterpreter { label: String, language: Language },

    #[error("the new interpreter does not start: {0}")]
    InterpreterFails(String),

    #[error(transparent)]
    Disk(#[from] arena_disk::Error),

    #[error(transparent)]
    Kit(#[from] arena_kit::Error),

    #[error(transparent)]
    Play(#[from] arena_play::Error),
}
