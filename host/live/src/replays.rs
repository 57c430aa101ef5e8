//! Keeps each game as a replay: when it ends, and now and then before that, in case the room is killed.

use crate::diary::Diary;
use crate::notice::Tell;
use crate::room::Room;
use crate::{Error, Notice, Result};
use std::collections::HashMap;
use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;

const SAVE_EVERY: Duration = Duration::from_secs(30);

pub struct Folder {
    path: PathBuf,
    /// The number of the last file that was claimed, by this room or another.
    files: u64,
    /// By game.
    saved: HashMap<u64, Saved>,
}

struct Saved {
    file: PathBuf,
    rounds: u32,
    is_final: bool,
}

impl Folder {
    /// Finds out now, and not after the first game, whether it can be written.
    pub fn open(path: PathBuf) -> Result<Folder> {
        let probe = path.join(format!(".probe-{}", std::process::id()));
        let written = std::fs::create_dir_all(&path).and_then(|()| File::create(&probe));
        written.and_then(|_| std::fs::remove_file(&probe)).map_err(|why| unwritable(&path, why))?;
        Ok(Folder { path, files: 0, saved: HashMap::new() })
    }

    /// Returns when the room has closed, with an error if any game could not be kept.
    pub fn keep(mut self, room: &Room, tell: Tell) -> Result<()> {
        let mut unsaved = Vec::new();
        loop {
            let mut state = room.wait(SAVE_EVERY, |state| !state.ended.is_empty());
            unsaved.append(&mut state.ended);
            let (is_closed, number, diary) = (state.is_closed, state.game.number, state.game.shop.diary().clone());
            drop(state);
            let mut troubles = Vec::new();
            // One that fails is tried again in every pass.
            unsaved.retain(|(number, diary)| {
                self.save(*number, diary, true, tell).map_err(|why| troubles.push(why)).is_err()
            });
            troubles.extend(self.save(number, &diary, is_closed || diary.is_full(), tell).err());
            let last = troubles.pop_if(|_| is_closed);
            troubles.into_iter().for_each(|trouble| tell(Notice::Trouble(trouble)));
            if is_closed {
                return last.map_or(Ok(()), Err);
            }
        }
    }

    fn save(&mut self, game: u64, diary: &Diary, is_final: bool, tell: Tell) -> Result<()> {
        if diary.rounds() == 0 {
            return Ok(());
        }
        let saved = match self.saved.remove(&game) {
            Some(saved) => saved,
            None => Saved { file: self.claim_file()?, rounds: 0, is_final: false },
        };
        let saved = self.saved.entry(game).or_insert(saved);
        if saved.rounds != diary.rounds() {
            arena_disk::replace(&saved.file, &diary.replay()?.to_bytes()).map_err(Error::ReplayFile)?;
            saved.rounds = diary.rounds();
        }
        if is_final && !std::mem::replace(&mut saved.is_final, true) {
            tell(Notice::Kept { file: &saved.file, rounds: saved.rounds, is_cut_short: diary.is_full() });
        }
        Ok(())
    }

    /// The next name that is free, so that no earlier room's game is overwritten.
    fn claim_file(&mut self) -> Result<PathBuf> {
        loop {
            self.files += 1;
            let file = self.path.join(format!("game-{}.replay", self.files));
            match File::create_new(&file) {
                Ok(_) => return Ok(file),
                Err(why) if why.kind() == ErrorKind::AlreadyExists => {}
                Err(why) => return Err(unwritable(&file, why)),
            }
        }
    }
}

fn unwritable(path: &Path, why: std::io::Error) -> Error {
    Error::ReplayFile(arena_disk::Error::unwritable(path)(why))
}
