//! What a worker is for. That decides its wall, which cannot be changed once it is up.

use crate::{Error, Result};
use arena_disk::Access;
use arena_play::Settings;
use arena_tournament::Results;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Duty {
    /// Trials, and playing and showing the ladder's matches. It can open nothing in the contest's folder.
    Practice,
    /// It can write this results folder.
    PlayFinal(PathBuf),
    /// It can read this results folder. That holds the seed, so it is only for a final that is over.
    ShowFinal(PathBuf),
}

impl Duty {
    /// Raises the wall around this process, and gives the settings that work behind it.
    pub fn confine(&self, settings: Settings) -> Result<Settings> {
        let settings = settings.with_helper().map_err(Error::failed)?;
        let wall = match self {
            Duty::Practice => settings.wall(),
            Duty::PlayFinal(results) => {
                Access::Owner
                    .make_folder(results)
                    .map_err(arena_disk::Error::unwritable(results))
                    .map_err(Error::failed)?;
                settings.wall().writing(results)
            }
            Duty::ShowFinal(results) => {
                Results::settle(results);
                settings.wall().reading(results)
            }
        };
        wall.raise().map_err(Error::failed)?;
        Ok(settings)
    }
}
