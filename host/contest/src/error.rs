//! Why a contest did not do what it was asked, or did not start.

use crate::LadderNumber;
use arena_play::{Quantity, Unfit};
use jiff::Timestamp;
use std::path::PathBuf;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    /// With the text, unless it is too long. Then it may be a token in the wrong field, and errors are logged.
    #[error("{} cannot be a name", .0.as_ref().map_or("so long a text".into(), |text| format!("`{text}`")))]
    BadName(Option<String>),

    #[error("the name `{0}` is taken")]
    NameTaken(String),

    #[error("signing up needs a valid invitation code")]
    NotInvited,

    #[error("the contest has its {0} people")]
    TooManyPeople(u32),

    #[error("the contest has its {0} entries")]
    TooManyEntries(usize),

    #[error("you have your {0} bots already")]
    TooManyBots(usize),

    #[error("your bots would take more than their {}", Quantity::show_bytes(*.0))]
    TooMuchCode(u64),

    #[error("entries have closed")]
    Closed,

    #[error("entries are still open")]
    StillOpen,

    #[error("the organiser has paused the contest")]
    Paused,

    #[error("the final is over")]
    Over,

    #[error("your last upload is still on trial")]
    StillOnTrial,

    #[error("the queue of uploads is full")]
    QueueFull,

    /// Each of these three has the extensions that the contest takes.
    #[error("this contest does not take files of that kind")]
    UnknownKind(String),

    #[error("this contest has no interpreter for that language")]
    NoInterpreter(String),

    #[error("the file is not a WebAssembly module")]
    NotAModule(String),

    #[error(transparent)]
    Unfit(Unfit),

    #[error("{name} would stall the contest: {why}")]
    WouldStall { name: String, why: String },

    #[error("that bot is not yours")]
    NotYours,

    #[error("{0} is disqualified")]
    Disqualified(String),

    #[error("{0} was withdrawn")]
    Withdrawn(String),

    #[error("the owner of {0} is banned")]
    OwnerBanned(String),

    #[error("the contest has its {0} entries")]
    NoRoomToReturn(usize),

    #[error("{0} was out when the final's entries were fixed")]
    NotAFinalist(String),

    #[error("the final cannot be played: {0}")]
    Unplayable(String),

    #[error("the seed needs {0}")]
    NeedsPublicValue(String),

    #[error("this contest has no public value")]
    NoPublicValue,

    #[error("the final has begun with another public value")]
    PublicValueIsSet,

    #[error("final/results was played with the public value `{played}`, not `{given}`")]
    PlayedWithOtherValue { played: String, given: String },

    #[error("there is no {0}")]
    Missing(String),

    #[error("that version's code was dropped to make room for newer uploads")]
    CodeDropped,

    #[error("the replay of match {0} was dropped to make room for newer ones")]
    ReplayDropped(LadderNumber),

    #[error("the server is out of disk space")]
    DiskFull,

    #[error("the server lost its worker, through no fault of yours")]
    WorkerLost,

    /// It is nobody's doing but the server's. The message may name paths, and is for the organiser alone.
    #[error("{0}")]
    Failed(String),
}

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error("{} is not empty, and holds no contest", .0.display())]
    NotAContest(PathBuf),

    #[error("another arena is serving {}", .0.display())]
    AlreadyServed(PathBuf),

    #[error("{} is in format {found}, which is later than this arena's", folder.display())]
    LaterFormat { folder: PathBuf, found: u32 },

    #[error("a {0} ranks one challenger, not a contest")]
    HasChallenger(arena_tournament::Format),

    #[error(
        "{} under a commitment to other terms: `{key}` differs",
        if *has_entrants { "people have signed up" } else { "entries have closed" }
    )]
    OtherTerms { key: String, has_entrants: bool },

    #[error("`contest.deadline` has been set to {0}, which has passed")]
    DeadlinePassed(Timestamp),

    #[error("entries have closed, and moving `contest.deadline` to {0} does not open them again")]
    DeadlineReopens(Timestamp),

    #[error("`[[bots]]`: {0}")]
    HouseBot(Error),

    #[error(transparent)]
    Contest(#[from] Error),

    #[error(transparent)]
    Tournament(#[from] arena_tournament::Error),
}

impl Error {
    pub fn failed(why: impl std::fmt::Display) -> Error {
        Error::Failed(why.to_string())
    }
}

impl From<rusqlite::Error> for Error {
    fn from(why: rusqlite::Error) -> Error {
        match why.sqlite_error_code() {
            Some(rusqlite::ErrorCode::DiskFull) => Error::DiskFull,
            _ => Error::Failed(format!("the contest's database: {why}")),
        }
    }
}

impl StartError {
    /// For `map_err`, from the error of any layer below.
    pub(crate) fn below(error: impl Into<arena_tournament::Error>) -> StartError {
        StartError::Tournament(error.into())
    }
}
