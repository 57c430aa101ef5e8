//! Compiled modules on disk. An entry is machine code that will be run, so the folder must be the user's alone. The
//! cache is only ever a short cut: whatever goes wrong with it, the module is compiled again.
//!
//! Other processes replace and evict entries at any time. A local file system keeps a removed file for whoever has it
//! open. A shared one, such as NFS, does not, and a process that has mapped the file dies at its next page fault. So
//! an entry is mapped only from a file system that is known to be local, and is otherwise read into memory.

use arena_disk::is_local;
use std::fs::{self, DirBuilder, File};
use std::io::{self, Read, Write};
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

const CAPACITY: u64 = 1 << 30;

pub struct Cache {
    folder: PathBuf,
    capacity: u64,
}

/// A compiled module that matches its checksum.
pub enum Entry {
    /// It stays as it is for as long as it is open, so it may be mapped. The checksum follows the compiled module,
    /// which wasmtime does not mind.
    File(File),
    Bytes(Vec<u8>),
}

impl Cache {
    /// `None` if the folder cannot be made, or if anybody else could read or write it.
    pub fn open(folder: &Path) -> Option<Cache> {
        DirBuilder::new().recursive(true).mode(0o700).create(folder).ok()?;
        is_private(&fs::metadata(folder).ok()?).then(|| Cache { folder: folder.into(), capacity: CAPACITY })
    }

    /// The entry, if it is whole.
    pub fn get(&self, key: &blake3::Hash) -> Option<Entry> {
        self.get_on(key, is_local)
    }

    /// The same, always in memory.
    pub fn get_bytes(&self, key: &blake3::Hash) -> Option<Vec<u8>> {
        match self.get_on(key, |_| false)? {
            Entry::Bytes(bytes) => Some(bytes),
            Entry::File(_) => None,
        }
    }

    fn get_on(&self, key: &blake3::Hash, is_local: fn(&File) -> bool) -> Option<Entry> {
        let mut file = File::open(self.folder.join(key.to_hex().as_str())).ok()?;
        // Asked of the open file, in case the folder has been swapped for another since.
        let len = file.metadata().ok().filter(is_private)?.len().checked_sub(blake3::OUT_LEN as u64)?;
        let mut found = checksum(key);
        let copy = if is_local(&file) {
            found.update_reader((&file).take(len)).ok()?;
            None
        } else {
            let mut bytes = Vec::with_capacity(len.min(self.capacity) as usize);
            (&file).take(len).read_to_end(&mut bytes).ok()?;
            found.update(&bytes);
            Some(bytes)
        };
        let mut stored = [0; blake3::OUT_LEN];
        file.read_exact(&mut stored).ok()?;
        let _ = file.set_modified(SystemTime::now());
        (found.finalize() == stored).then(|| copy.map_or(Entry::File(file), Entry::Bytes))
    }

    pub fn put(&self, key: &blake3::Hash, compiled: &[u8]) -> io::Result<()> {
        // Written aside and renamed, so that another process sees all of it or none.
        let mut file = tempfile::NamedTempFile::new_in(&self.folder)?;
        file.write_all(compiled)?;
        file.write_all(checksum(key).update(compiled).finalize().as_bytes())?;
        file.persist(self.folder.join(key.to_hex().as_str()))?;
        self.evict()
    }

    /// Removes the least recently used entries until the rest fit.
    fn evict(&self) -> io::Result<()> {
        let describe = |entry: fs::DirEntry| {
            let metadata = entry.metadata().ok()?;
            Some((metadata.modified().ok()?, metadata.len(), entry.path()))
        };
        let mut entries: Vec<_> = fs::read_dir(&self.folder)?.flatten().filter_map(describe).collect();
        entries.sort();
        let mut total = 0;
        for (_, size, path) in entries.into_iter().rev() {
            total += size;
            if total > self.capacity {
                let _ = fs::remove_file(path);
            }
        }
        Ok(())
    }
}

fn is_private(metadata: &fs::Metadata) -> bool {
    metadata.uid() == rustix::process::geteuid().as_raw() && metadata.mode() & 0o077 == 0
}

/// Keyed, so that a whole entry under the wrong name is noticed too.
fn checksum(key: &blake3::Hash) -> blake3::Hasher {
    blake3::Hasher::new_keyed(key.as_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::os::unix::fs::PermissionsExt;

    fn cache() -> (tempfile::TempDir, Cache) {
        let home = tempfile::tempdir().unwrap();
        let cache = Cache::open(&home.path().join("modules")).unwrap();
        (home, cache)
    }

    #[test]
    fn a_truncated_corrupt_or_misnamed_entry_is_a_miss() {
        let (_home, cache) = cache();
        let (key, other) = (blake3::hash(b"a"), blake3::hash(b"b"));
        cache.put(&key, &[7; 100]).unwrap();
        assert!(cache.get(&key).is_some());
        let path = cache.folder.join(key.to_hex().as_str());
        let whole = fs::read(&path).unwrap();
        fs::copy(&path, cache.folder.join(other.to_hex().as_str())).unwrap();
        assert!(cache.get(&other).is_none());
        for damaged in [&whole[..0], &whole[..20], &whole[..90], &[&[8], &whole[1..]].concat()] {
            fs::write(&path, damaged).unwrap();
            assert!(cache.get_on(&key, |_| true).is_none() && cache.get_on(&key, |_| false).is_none());
        }
    }

    #[test]
    fn an_entry_on_a_shared_file_system_is_copied_and_not_mapped() {
        let (_home, cache) = cache();
        let key = blake3::hash(b"a");
        cache.put(&key, &[7; 100]).unwrap();
        assert!(matches!(cache.get_on(&key, |_| false), Some(Entry::Bytes(bytes)) if bytes == [7; 100]));
        assert!(matches!(cache.get_on(&key, |_| true), Some(Entry::File(_))));
    }

    #[test]
    fn a_folder_that_others_can_write_is_not_used() {
        let (_home, cache) = cache();
        fs::set_permissions(&cache.folder, fs::Permissions::from_mode(0o777)).unwrap();
        assert!(Cache::open(&cache.folder).is_none());
    }

    #[test]
    fn the_least_recently_used_entry_makes_room() {
        let (_home, mut cache) = cache();
        cache.capacity = 300;
        let keys = [b"a", b"b", b"c"].map(|name| blake3::hash(name));
        for (key, age) in keys[..2].iter().zip([20, 10]) {
            cache.put(key, &[0; 100]).unwrap();
            let file = File::open(cache.folder.join(key.to_hex().as_str())).unwrap();
            file.set_modified(SystemTime::now() - std::time::Duration::from_secs(age)).unwrap();
        }
        cache.get(&keys[0]).unwrap();
        cache.put(&keys[2], &[0; 100]).unwrap();
        assert_eq!(keys.map(|key| cache.get(&key).is_some()), [true, false, true]);
    }
}
