//! Writes the final out as a tournament that can be played anywhere. All of it comes from the database, so a contest
//! that is restored from that alone gets it back.

use super::entries::Lineup;
use crate::downloads::{self, TOURNAMENT_FILE};
use crate::store::Store;
use crate::{Charter, Error, Result};
use std::path::{Path, PathBuf};

pub fn folder_in(contest_folder: &Path) -> PathBuf {
    contest_folder.join("final")
}

pub fn results_in(contest_folder: &Path) -> PathBuf {
    folder_in(contest_folder).join("results")
}

pub fn write(folder: &Path, charter: &Charter, store: &Store, Lineup { finalists, forfeiting }: &Lineup) -> Result<()> {
    let write = |name: &str, bytes: &[u8]| {
        let path = folder.join(name);
        let parent = path.parent().unwrap_or(folder);
        let made = std::fs::create_dir_all(parent).map_err(arena_disk::Error::unwritable(parent));
        made.and_then(|()| arena_disk::replace(&path, bytes)).map_err(Error::failed)
    };
    let mut bots = Vec::new();
    for finalist in &finalists.playing {
        let file = store.file(finalist.version)?;
        let (name, path) = (finalist.name.as_str(), format!("bots/{}.{}", finalist.name, file.kind.extension()));
        write(&path, &file.bytes)?;
        let mut block = toml::toml! { name = name path = path };
        block.extend(forfeiting.contains(&finalist.name).then(|| ("forfeits".into(), true.into())));
        bots.push(block);
    }
    for name in finalists.left_out.iter().map(String::as_str) {
        bots.push(toml::toml! { name = name path = "none" disqualified = true });
    }
    downloads::modules(charter).iter().try_for_each(|(name, module)| write(name, module))?;
    write("seed", format!("{}\n", charter.secret.reveal()).as_bytes())?;
    let mut file = downloads::tournament_file(charter)?;
    file.insert("bots".into(), bots.into());
    write(TOURNAMENT_FILE, file.to_string().as_bytes())
}
