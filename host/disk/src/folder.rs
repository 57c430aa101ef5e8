//! A folder with one writer. Until the writer says that it has begun, all that it makes there is provisional, so a
//! command that is refused leaves nothing behind.

use crate::{Error, Result};
use std::fs::{self, DirBuilder, File, TryLockError};
use std::io;
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};

/// Who may look at what is made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Access {
    Owner,
    Anyone,
}

pub struct LockedFolder {
    path: PathBuf,
    access: Access,
    /// What was not there before, and is removed on drop.
    provisional: Vec<PathBuf>,
    /// The folder itself and its parents, as far as they are provisional too. Innermost first.
    provisional_parents: Vec<PathBuf>,
    _lock: File,
}

impl Access {
    fn folder_mode(self) -> u32 {
        if self == Access::Owner { 0o700 } else { 0o777 }
    }

    fn open(self, path: &Path) -> io::Result<File> {
        File::options().append(true).create(true).mode(self.folder_mode() & 0o666).open(path)
    }

    /// Makes a folder and its parents, unless they are there.
    pub fn make_folder(self, path: &Path) -> io::Result<()> {
        DirBuilder::new().recursive(true).mode(self.folder_mode()).create(path)
    }
}

impl LockedFolder {
    /// Makes the folder if need be, and locks the file called `lock_name` in it.
    pub fn claim(path: &Path, lock_name: &str, access: Access) -> Result<LockedFolder> {
        let is_missing = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.exists();
        let provisional_parents = path.ancestors().take_while(is_missing).map(PathBuf::from).collect();
        let lock_path = path.join(lock_name);
        let provisional = if lock_path.exists() { Vec::new() } else { vec![lock_path.clone()] };
        let make = || {
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            access.make_folder(path)?;
            access.open(&lock_path)
        };
        let lock = make().map_err(Error::unwritable(path))?;
        match lock.try_lock() {
            Ok(()) => Ok(LockedFolder { path: path.into(), access, provisional, provisional_parents, _lock: lock }),
            Err(TryLockError::WouldBlock) => Err(Error::Locked(path.into())),
            Err(TryLockError::Error(why)) => Err(Error::unwritable(path)(why)),
        }
    }

    /// Keeps other users out, even of a folder that was there before.
    pub fn make_private(&self) -> Result<()> {
        let private = fs::Permissions::from_mode(Access::Owner.folder_mode());
        fs::set_permissions(&self.path, private).map_err(Error::unwritable(&self.path))
    }

    /// Makes an empty file, unless there is one of that name.
    pub fn add_file(&mut self, name: &str) -> Result<()> {
        self.add(name, |access, path| access.open(path).map(drop))
    }

    /// Makes an empty folder, unless there is one of that name.
    pub fn add_folder(&mut self, name: &str) -> Result<()> {
        self.add(name, Access::make_folder)
    }

    fn add(&mut self, name: &str, make: fn(Access, &Path) -> io::Result<()>) -> Result<()> {
        let path = self.path.join(name);
        if !path.exists() {
            make(self.access, &path).map_err(Error::unwritable(&path))?;
            self.provisional.push(path);
        }
        Ok(())
    }

    /// What has been made so far is there to stay.
    pub fn keep(&mut self) {
        self.provisional.clear();
        self.provisional_parents.clear();
    }
}

impl Drop for LockedFolder {
    fn drop(&mut self) {
        for path in self.provisional.iter().rev() {
            let _ = if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) };
        }
        // Only if empty, as someone else may have put something there meanwhile.
        let _ = self.provisional_parents.iter().try_for_each(fs::remove_dir);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fill(path: &Path) -> LockedFolder {
        let mut folder = LockedFolder::claim(path, "lock", Access::Owner).unwrap();
        for name in ["old", "new"] {
            folder.add_file(name).unwrap();
        }
        folder.add_folder("inner").unwrap();
        fs::write(path.join("inner/file"), "").unwrap();
        folder
    }

    fn names(path: &Path) -> Vec<String> {
        let name = |file: io::Result<fs::DirEntry>| file.unwrap().file_name().into_string().unwrap();
        let mut names: Vec<_> = path.read_dir().unwrap().map(name).collect();
        names.sort();
        names
    }

    #[test]
    fn only_what_was_there_before_outlasts_a_writer_that_never_began() {
        let root = tempfile::tempdir().unwrap();
        fs::write(root.path().join("old"), "mine").unwrap();
        drop(fill(root.path()));
        drop(fill(&root.path().join("deep/deeper")));
        assert_eq!(names(root.path()), ["old"]);
        assert_eq!(fs::read(root.path().join("old")).unwrap(), b"mine");
    }

    #[test]
    fn a_second_writer_is_refused_and_removes_nothing() {
        let root = tempfile::tempdir().unwrap();
        let mut first = fill(root.path());
        assert!(matches!(LockedFolder::claim(root.path(), "lock", Access::Owner), Err(Error::Locked(_))));
        first.keep();
        drop(first);
        assert_eq!(names(root.path()), ["inner", "lock", "new", "old"]);
    }
}
