//! The folder that a contest lives in.

use super::DATABASE;
use arena_play::{Error, Result};
use std::fs::{self, File, Permissions, TryLockError};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

const LOCK: &str = "contest.lock";

/// Keeps other servers out for as long as the file is open, and other users for good: the folder holds the seed and
/// everyone's code.
pub fn claim(folder: &Path) -> Result<File> {
    let is_ours = [LOCK, DATABASE].iter().any(|name| folder.join(name).exists());
    if !is_ours && folder.read_dir().is_ok_and(|mut inside| inside.next().is_some()) {
        let message = format!("{} is not empty, and holds no contest", folder.display());
        return Err(Error::input(message, "choose another folder with --out"));
    }
    let make = || {
        fs::create_dir_all(folder)?;
        fs::set_permissions(folder, Permissions::from_mode(0o700))?;
        File::create(folder.join(LOCK))
    };
    let lock = make().map_err(|why| Error::unwritable(folder, why))?;
    lock.try_lock().map_err(|why| match why {
        TryLockError::WouldBlock => Error::input(
            format!("another arena is serving {}", folder.display()),
            "stop it, or choose another folder with --out",
        ),
        TryLockError::Error(why) => Error::unwritable(folder, why),
    })?;
    Ok(lock)
}
