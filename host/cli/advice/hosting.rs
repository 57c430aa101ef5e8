//! Errors in starting a contest or a live room.

use crate::failure::Failure;
use arena_contest::{Name, StartError};

const OTHER_ADDRESS: &str = "choose another address with --listen";

impl From<arena_server::Error> for Failure {
    fn from(error: arena_server::Error) -> Failure {
        match error {
            arena_server::Error::Listen { .. } => Failure::input(error, OTHER_ADDRESS),
            arena_server::Error::Runtime(_) => Failure::failed(error),
            arena_server::Error::Contest(error) => error.into(),
        }
    }
}

impl From<StartError> for Failure {
    fn from(error: StartError) -> Failure {
        let help = match error {
            StartError::Tournament(error) => return error.into(),
            StartError::Contest(error) => return Failure::failed(error),
            StartError::NotAContest(_) => "choose another folder with --out",
            StartError::AlreadyServed(_) => "stop it, or choose another folder with --out",
            StartError::LaterFormat { .. } => "upgrade arena",
            StartError::HasChallenger(_) => "choose another `format`",
            StartError::OtherTerms { .. } => "put it back as it was, or start another contest with --out",
            StartError::DeadlinePassed(_) => "correct it; to close entries now, use the organiser's page",
            StartError::DeadlineReopens(_) => "put it back or remove it, or start another contest with --out",
            StartError::HouseBot(_) => &format!("give it a `name` of {}", Name::RULE),
        };
        Failure::input(error, help)
    }
}

impl From<arena_live::Error> for Failure {
    fn from(error: arena_live::Error) -> Failure {
        use arena_live::Error;
        match error {
            Error::Listen { .. } => Failure::input(error, OTHER_ADDRESS),
            Error::TooManyBots { .. } => Failure::input(error, "leave some out"),
            Error::NoMaps(_) => Failure::input(error, "check the path"),
            Error::UnknownMap(ref map) => Failure::input(&error, map.suggestion()),
            Error::BadMap(_) => Failure::input(error, "docs/games/blackfriday.md describes maps"),
            Error::Runtime(_) => Failure::failed(error),
            Error::ReplayFile(_) => Failure::failed(error).with_help("choose another folder for replays with --out"),
            Error::BotLeft { bot, why } => Failure::from(why).within(format!("{bot} has left the room")),
            Error::MapFile(error) => error.into(),
            Error::Play(error) => error.into(),
        }
    }
}
