//! Storage as the folder `/data`: each key is a file. It has no subfolders, links or times.

use super::listing::Listing;
use crate::descriptors::{Descriptor, Place};
use crate::storage::Refusal;
use crate::{SharedServices, cost};
use std::io::{IoSlice, IoSliceMut, SeekFrom};
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use wasi_common::dir::{OpenResult, ReaddirCursor, ReaddirEntity};
use wasi_common::file::{Advice, FdFlags, FileType, Filestat, OFlags};
use wasi_common::snapshots::preview_1::types::Errno;
use wasi_common::{Error, WasiDir, WasiFile};

const MAX_OPEN: usize = 64;
/// The library never reuses a descriptor's number, and does not check its counter.
const MAX_OPENED: u64 = 1 << 24;

#[derive(Clone)]
pub struct Folder {
    services: SharedServices,
    /// How many descriptors have ever been opened. Each holds a reference, so their count is how many still are.
    opened: Arc<AtomicU64>,
    listing: Arc<Mutex<Listing>>,
}

struct File {
    folder: Folder,
    descriptor: Descriptor,
    position: AtomicU64,
    appends: bool,
    is_writable: bool,
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Error {
        Error::from(if refusal == Refusal::OverQuota { Errno::Nospc } else { Errno::Nametoolong })
    }
}

/// The key that a path names, or `None` for the folder itself.
fn key_of(path: &str) -> Result<Option<&str>, Error> {
    let mut names = path.split('/').filter(|name| !matches!(*name, "" | "."));
    match (names.next(), names.next()) {
        (Some(".."), _) => Err(Errno::Perm.into()),
        (key, None) => Ok(key),
        _ => Err(Errno::Noent.into()),
    }
}

fn file_key(path: &str) -> Result<&str, Error> {
    key_of(path)?.ok_or_else(|| Errno::Isdir.into())
}

/// Programs compare these to tell whether two paths are one file.
fn inode(key: &str) -> u64 {
    blake3::hash(key.as_bytes()).as_bytes().first_chunk().copied().map_or(0, u64::from_le_bytes)
}

fn status(key: &str, filetype: FileType, size: u64) -> Filestat {
    Filestat { device_id: 1, inode: inode(key), filetype, nlink: 1, size, atim: None, mtim: None, ctim: None }
}

impl Folder {
    pub fn root(services: &SharedServices) -> Folder {
        Folder { services: services.clone(), opened: Arc::default(), listing: Arc::default() }
    }

    fn len_of(&self, key: &str) -> Option<u64> {
        self.services.lock().storage.read().get(key).map(|value| value.len() as u64)
    }
}

#[async_trait::async_trait]
impl WasiDir for Folder {
    fn as_any(&self) -> &dyn std::any::Any {
        self
    }

    async fn open_file(
        &self,
        _: bool,
        path: &str,
        open: OFlags,
        _: bool,
        is_writable: bool,
        flags: FdFlags,
    ) -> Result<OpenResult, Error> {
        if Arc::strong_count(&self.opened) > MAX_OPEN || self.opened.fetch_add(1, Relaxed) >= MAX_OPENED {
            return Err(Errno::Mfile.into());
        }
        let Some(key) = key_of(path)? else {
            return Ok(OpenResult::Dir(Box::new(Folder { listing: Arc::default(), ..self.clone() })));
        };
        match self.len_of(key) {
            None if !open.contains(OFlags::CREATE) => return Err(Errno::Noent.into()),
            _ if open.contains(OFlags::DIRECTORY) => return Err(Errno::Notdir.into()),
            Some(_) if open.contains(OFlags::CREATE | OFlags::EXCLUSIVE) => return Err(Errno::Exist.into()),
            Some(_) if !open.contains(OFlags::TRUNCATE) => {}
            _ => {
                let storage = &mut self.services.lock().storage;
                storage.check(key, 0)?;
                storage.replace(key, Some(Arc::default()));
            }
        }
        let appends = flags.contains(FdFlags::APPEND);
        let descriptor = self.services.lock().storage.open(key);
        let file = File { folder: self.clone(), descriptor, position: 0.into(), appends, is_writable };
        Ok(OpenResult::File(Box::new(file)))
    }

    async fn readdir(
        &self,
        cursor: ReaddirCursor,
    ) -> Result<Box<dyn Iterator<Item = Result<ReaddirEntity, Error>> + Send>, Error> {
        let services = self.services.clone();
        let namespace = services.lock().storage.read().clone();
        let first = namespace.key_after("").cloned();
        let keys = std::iter::successors(first, move |key| namespace.key_after(key).cloned());
        let billed = keys.inspect(move |key| services.lock().owed += cost::STORAGE_KEY + key.len() as u64 * cost::BYTE);
        let files = billed.filter(|key| key_of(key).is_ok_and(|name| name == Some(key)));
        let (listing, given) = (self.listing.clone(), u64::from(cursor));
        let last_given = listing.lock().unwrap_or_else(PoisonError::into_inner).resume_after(given);
        let rest = files.zip(1u64..).skip_while(move |(key, position)| match &last_given {
            Some(last_given) => key <= last_given,
            None => *position <= given,
        });
        let entry = move |((key, _), offset): ((Arc<str>, u64), u64)| {
            let next = given + offset;
            listing.lock().unwrap_or_else(PoisonError::into_inner).remember(next, key.clone());
            Ok(ReaddirEntity {
                next: next.into(),
                inode: inode(&key),
                name: key.to_string(),
                filetype: FileType::RegularFile,
            })
        };
        Ok(Box::new(rest.zip(1u64..).map(entry)))
    }

    async fn create_dir(&self, path: &str) -> Result<(), Error> {
        Err(if key_of(path)?.is_none() { Errno::Exist } else { Errno::Notsup }.into())
    }

    async fn read_link(&self, _: &str) -> Result<PathBuf, Error> {
        Err(Errno::Inval.into())
    }

    async fn unlink_file(&self, path: &str) -> Result<(), Error> {
        if self.services.lock().storage.remove(file_key(path)?) { Ok(()) } else { Err(Errno::Noent.into()) }
    }

    async fn rename(&self, path: &str, _: &dyn WasiDir, new_path: &str) -> Result<(), Error> {
        let (key, new_key) = (file_key(path)?, file_key(new_path)?);
        if self.services.lock().storage.rename(key, new_key)? { Ok(()) } else { Err(Errno::Noent.into()) }
    }

    async fn get_filestat(&self) -> Result<Filestat, Error> {
        Ok(status("", FileType::Directory, 0))
    }

    async fn get_path_filestat(&self, path: &str, _: bool) -> Result<Filestat, Error> {
        match key_of(path)? {
            None => self.get_filestat().await,
            Some(key) => Ok(status(key, FileType::RegularFile, self.len_of(key).ok_or(Errno::Noent)?)),
        }
    }
}

impl File {
    fn len(&self) -> u64 {
        self.folder.services.lock().storage.contents(&self.descriptor).len() as u64
    }

    fn edit(&self, len: u64, edit: impl FnOnce(&mut [u8])) -> Result<(), Error> {
        let mut services = self.folder.services.lock();
        services.owed += cost::STORAGE_KEY;
        services.owed += services.storage.edit(&self.descriptor, len, edit)? * cost::BYTE;
        Ok(())
    }
}

#[async_trait::async_trait]
impl WasiFile for File {
    fn as_any(&self) -> &dyn std::any::Any {
        self
    }

    async fn get_filetype(&self) -> Result<FileType, Error> {
        Ok(FileType::RegularFile)
    }

    async fn get_fdflags(&self) -> Result<FdFlags, Error> {
        Ok(if self.appends { FdFlags::APPEND } else { FdFlags::empty() })
    }

    async fn set_fdflags(&mut self, flags: FdFlags) -> Result<(), Error> {
        self.appends = flags.contains(FdFlags::APPEND);
        Ok(())
    }

    async fn get_filestat(&self) -> Result<Filestat, Error> {
        let place = self.folder.services.lock().storage.place(&self.descriptor);
        Ok(match place {
            Place::Named(key) => status(&key, FileType::RegularFile, self.len()),
            Place::Unlinked(number) => {
                Filestat { inode: number, nlink: 0, ..status("", FileType::RegularFile, self.len()) }
            }
        })
    }

    async fn set_filestat_size(&self, size: u64) -> Result<(), Error> {
        // The library checks the mode for reads and writes, but not for this.
        if self.is_writable { self.edit(size, |_| {}) } else { Err(Errno::Inval.into()) }
    }

    async fn advise(&self, _: u64, _: u64, _: Advice) -> Result<(), Error> {
        Ok(())
    }

    async fn seek(&self, to: SeekFrom) -> Result<u64, Error> {
        let position = match to {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::Current(offset) => self.position.load(Relaxed).checked_add_signed(offset),
            SeekFrom::End(offset) => self.len().checked_add_signed(offset),
        };
        self.position.store(position.ok_or(Errno::Inval)?, Relaxed);
        Ok(self.position.load(Relaxed))
    }

    async fn read_vectored<'a>(&self, buffers: &mut [IoSliceMut<'a>]) -> Result<u64, Error> {
        let len = self.read_vectored_at(buffers, self.position.load(Relaxed)).await?;
        self.position.fetch_add(len, Relaxed);
        Ok(len)
    }

    async fn read_vectored_at<'a>(&self, buffers: &mut [IoSliceMut<'a>], offset: u64) -> Result<u64, Error> {
        let mut services = self.folder.services.lock();
        let mut rest = services.storage.contents(&self.descriptor).get(offset as usize..).unwrap_or_default();
        let len = std::io::Read::read_vectored(&mut rest, buffers)? as u64;
        services.owed += cost::STORAGE_KEY + len * cost::BYTE;
        Ok(len)
    }

    async fn write_vectored<'a>(&self, buffers: &[IoSlice<'a>]) -> Result<u64, Error> {
        let start = if self.appends { self.len() } else { self.position.load(Relaxed) };
        let len = self.write_vectored_at(buffers, start).await?;
        self.position.store(start + len, Relaxed);
        Ok(len)
    }

    async fn write_vectored_at<'a>(&self, buffers: &[IoSlice<'a>], offset: u64) -> Result<u64, Error> {
        let len: u64 = buffers.iter().map(|buffer| buffer.len() as u64).sum();
        self.edit(offset.saturating_add(len).max(self.len()), |bytes| {
            let mut end = offset as usize;
            for buffer in buffers {
                bytes[end..end + buffer.len()].copy_from_slice(buffer);
                end += buffer.len();
            }
        })?;
        self.folder.services.lock().owed += len * cost::BYTE;
        Ok(len)
    }
}
