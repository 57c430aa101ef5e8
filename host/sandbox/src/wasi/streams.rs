//! The three standard descriptors, which lead to the seat's pipes and its log.

use crate::{Log, Services, SharedServices, cost};
use std::io::{IoSlice, IoSliceMut, SeekFrom};
use wasi_common::file::FileType;
use wasi_common::{Error, ErrorExt, WasiFile};

/// The most that one write can add. It is told how much was taken, as with a real pipe.
const MAX_WRITE: usize = 65_536;

pub enum Stream {
    Input(SharedServices),
    Output(SharedServices),
    Log(SharedServices),
}

/// Hands up to `most` bytes to `take`, and bills them. Returns how many that was.
fn drain(services: &mut Services, buffers: &[IoSlice], most: usize, take: impl Fn(&mut Services, &[u8], bool)) -> u64 {
    let mut taken = 0;
    for buffer in buffers {
        let len = buffer.len().min(most - taken);
        take(services, &buffer[..len], len == buffer.len());
        taken += len;
        if len < buffer.len() {
            break;
        }
    }
    services.owed += taken as u64 * cost::BYTE;
    taken as u64
}

#[async_trait::async_trait]
impl WasiFile for Stream {
    fn as_any(&self) -> &dyn std::any::Any {
        self
    }

    /// C's library sends each line at once only to a terminal. To a pipe, a bot that never flushes would go silent.
    async fn get_filetype(&self) -> Result<FileType, Error> {
        Ok(FileType::CharacterDevice)
    }

    async fn seek(&self, _: SeekFrom) -> Result<u64, Error> {
        Err(Error::seek_pipe())
    }

    async fn read_vectored<'a>(&self, buffers: &mut [IoSliceMut<'a>]) -> Result<u64, Error> {
        match (self, buffers.first_mut()) {
            (Stream::Input(services), Some(buffer)) => Ok(services.lock().pipes.read(buffer) as u64),
            _ => Err(Error::badf()),
        }
    }

    async fn write_vectored<'a>(&self, buffers: &[IoSlice<'a>]) -> Result<u64, Error> {
        let (Stream::Output(services) | Stream::Log(services)) = self else { return Err(Error::badf()) };
        let services = &mut services.lock();
        if matches!(self, Stream::Output(_)) && services.pipes.carries_replies() {
            return Ok(drain(services, buffers, MAX_WRITE, |services, bytes, _| services.pipes.write(bytes)));
        }
        drain(services, buffers, Log::MAX_WRITE, |services, bytes, whole| services.log.write(bytes, whole));
        // What is cut from a log counts as written, or the guest would send it again.
        Ok(buffers.iter().map(|buffer| buffer.len() as u64).sum::<u64>().min(i32::MAX as u64))
    }
}
