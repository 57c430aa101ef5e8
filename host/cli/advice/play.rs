//! Errors of one match, and of the disk.

use crate::failure::Failure;
use arena_play::Error;

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        let input = |help: &str| Failure::input(&error, help);
        match &error {
            Error::UnknownGame(game) => input(&format!("{} (A plugin is given by its path.)", game.suggestion())),
            Error::LaterGame { .. } | Error::LaterReplay { .. } => input("upgrade arena"),
            Error::UnknownRule { rule, .. } => input(&rule.suggestion()),
            Error::BadRule { .. } => input("`arena games GAME` lists the rules"),
            Error::Seats { allowed, seats, .. } if seats < allowed.start() => input("add more bots"),
            Error::Seats { .. } => input("seat fewer bots in each match"),
            Error::Unfit(unfit) => input(unfit.flaw.remedy()),
            Error::NotAReplay => input("`arena play --replay FILE` and `arena replay` write them"),
            Error::PlayedLive => input("leave the bots out, to check its moves against the rules"),
            Error::NeedsStorage => input("verify its results folder, or leave the bots out"),
            Error::OtherBotCount { names, .. } => input(&format!("give the bots of {}", names.join(", "))),
            Error::OtherCostTable { .. } => input("use the release of arena that played them"),
            Error::Stalled(_) => {
                Failure::failed(&error).with_help("nothing was scored; to wait longer, raise `limits.guard`")
            }
            Error::Referee(_) | Error::Nonconforming(_) => {
                Failure::failed(&error).with_help("no bot is to blame; the game needs mending")
            }
            Error::Host(_) | Error::DamagedReplay(_) | Error::Mismatch(_) => Failure::failed(&error),
        }
    }
}

impl From<arena_disk::Error> for Failure {
    fn from(error: arena_disk::Error) -> Failure {
        use arena_disk::Error;
        match error {
            Error::Unreadable { .. } | Error::TooLarge { .. } => Failure::input(error, "check the path"),
            Error::NotText(_) => Failure::input(error, "save it as UTF-8"),
            Error::Locked(_) => Failure::input(error, "wait for it, or choose another folder with --out"),
            Error::Unwritable { .. } => Failure::failed(error),
        }
    }
}
