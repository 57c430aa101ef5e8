//! Keeps each game as a replay: when it ends, and now and then before that, in case the room is killed.

use crate::room::Room;
use crate::{Notice, Tell};
use arena_play::{Diary, Error, Result};
use std::fs::File;
use std::io::ErrorKind;
use std::path::PathBuf;
use std::time::Duration;

const SAVE_EVERY: Duration = Duration::from_secs(30);

pub struct Folder {
    path: PathBuf,
    /// The number of the last file that was claimed, by this room or another.
    files: u64,
    latest: Option<Saved>,
}

struct Saved {
    game: u64,
    file: PathBuf,
    rounds: u32,
    is_final: bool,
}

impl Folder {
    /// Finds out now, and not after the first game, whether it can be written.
    pub fn open(path: PathBuf) -> Result<Folder> {
        let probe = path.join(format!(".probe-{}", std::process::id()));
        let written = std::fs::create_dir_all(&path).and_then(|()| File::create(&probe));
        written
            .and_then(|_| std::fs::remove_file(&probe))
            .map_err(|why| Error::unwritable(&path, why).with_help("choose another folder for replays with --out"))?;
        Ok(Folder { path, files: 0, latest: None })
    }

    /// Returns when the room has closed, with an error if its last game could not be kept.
    pub fn keep(mut self, room: &Room, tell: Tell) -> Result<()> {
        loop {
            let mut state = room.wait(SAVE_EVERY, |state| !state.ended.is_empty());
            let (ended, is_closed) = (std::mem::take(&mut state.ended), state.is_closed);
            let (number, diary) = (state.game.number, state.game.shop.diary().clone());
            drop(state);
            let trouble = |error| tell(Notice::Trouble(error));
            ended.iter().for_each(|(number, diary)| self.save(*number, diary, true, tell).unwrap_or_else(trouble));
            let saved = self.save(number, &diary, is_closed || diary.is_full(), tell);
            if is_closed {
                return saved;
            }
            saved.unwrap_or_else(trouble);
        }
    }

    fn save(&mut self, game: u64, diary: &Diary, is_final: bool, tell: Tell) -> Result<()> {
        if diary.rounds() == 0 {
            return Ok(());
        }
        let saved = match self.latest.take().filter(|saved| saved.game == game) {
            Some(saved) => saved,
            None => Saved { game, file: self.claim_file()?, rounds: 0, is_final: false },
        };
        let saved = self.latest.insert(saved);
        if saved.rounds != diary.rounds() {
            // The earlier copy stays whole until this one is.
            let draft = saved.file.with_extension("part");
            std::fs::write(&draft, diary.replay()?.to_bytes())
                .and_then(|()| std::fs::rename(&draft, &saved.file))
                .map_err(|why| Error::unwritable(&saved.file, why))?;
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
                Err(why) => return Err(Error::unwritable(&file, why)),
            }
        }
    }
}
