//! The functions that a guest imports. wasi-common cannot see fuel and trusts sizes, so every call reaches it through
//! [`enter`].

use super::context::{self, Context};
use crate::host::{self, Host, charge};
use crate::{Stop, cost};
use arena_game_api::{FaultKind, Fuel};
use std::task::{self, Poll, Waker};
use wasi_common::snapshots::preview_1::types::Errno;
use wasi_common::snapshots::preview_1::wasi_snapshot_preview1 as library;
use wasmtime::{Linker, Result};
use wiggle::GuestMemory;

type Caller<'a> = wasmtime::Caller<'a, Host>;

pub const MODULE: &str = "wasi_snapshot_preview1";

const MAX_VECTORS: u32 = 1_024;
const MAX_SUBSCRIPTIONS: u32 = 64;
const MAX_PATH: u32 = 1_024;

/// What a call's arguments cost beyond the call itself, or why they are refused.
type Price = std::result::Result<u64, Errno>;

fn items(count: i32, most: u32) -> Price {
    if count as u32 > most { Err(Errno::Inval) } else { Ok(count as u64 * cost::ITEM) }
}

fn paths<const N: usize>(lens: [i32; N]) -> Price {
    let price = |len: i32| if len as u32 > MAX_PATH { Err(Errno::Nametoolong) } else { Ok(len as u64 * cost::BYTE) };
    lens.into_iter().map(|len| Ok(price(len)? + cost::STORAGE_KEY)).sum()
}

/// Defines a function for each call that goes straight to the library, with the price of its arguments.
macro_rules! calls {
    (
        linked { $($name:ident($($parameter:ident: $ty:ty),*) $(=> $price:expr)?;)+ }
        wrapped { $($wrapped:ident)+ }
        refused { $($refused:ident($($refused_ty:ty),*);)+ }
    ) => {
        pub const NAMES: &[&str] = &[$(stringify!($name),)+ $(stringify!($wrapped),)+ $(stringify!($refused),)+];

        $(#[allow(clippy::too_many_arguments)]
        fn $name(caller: &mut Caller, $($parameter: $ty),*) -> Result<i32> {
            let price: Price = [Ok(0) $(, $price)?].into_iter().sum();
            enter(caller, stringify!($name), price, |wasi, memory| {
                at_once(library::$name(wasi, memory, $($parameter),*))
            })
        })+

        fn link_all(linker: &mut Linker<Host>) -> Result<()> {
            $(linker.func_wrap(MODULE, stringify!($name), |mut caller: Caller, $($parameter: $ty),*| {
                $name(&mut caller, $($parameter),*)
            })?;)+
            $(linker.func_wrap(MODULE, stringify!($wrapped), $wrapped)?;)+
            $(linker.func_wrap(MODULE, stringify!($refused), |caller: Caller, $(_: $refused_ty),*| -> Result<i32> {
                charge(caller, cost::HOST_CALL)?;
                Ok(Errno::Nosys as i32)
            })?;)+
            Ok(())
        }
    };
}

calls! {
    linked {
        args_get(pointers: i32, text: i32);
        args_sizes_get(count: i32, size: i32);
        environ_get(pointers: i32, text: i32);
        environ_sizes_get(count: i32, size: i32);
        fd_advise(fd: i32, offset: i64, len: i64, advice: i32);
        fd_close(fd: i32);
        fd_datasync(fd: i32);
        fd_fdstat_get(fd: i32, out: i32);
        fd_fdstat_set_flags(fd: i32, flags: i32);
        fd_fdstat_set_rights(fd: i32, base: i64, inheriting: i64);
        fd_filestat_get(fd: i32, out: i32);
        fd_filestat_set_size(fd: i32, size: i64);
        fd_pread(fd: i32, vectors: i32, count: i32, offset: i64, out: i32) => items(count, MAX_VECTORS);
        fd_prestat_dir_name(fd: i32, path: i32, len: i32);
        fd_prestat_get(fd: i32, out: i32);
        fd_pwrite(fd: i32, vectors: i32, count: i32, offset: i64, out: i32) => items(count, MAX_VECTORS);
        fd_read(fd: i32, vectors: i32, count: i32, out: i32) => items(count, MAX_VECTORS);
        fd_renumber(from: i32, to: i32);
        fd_seek(fd: i32, offset: i64, whence: i32, out: i32);
        fd_sync(fd: i32);
        fd_tell(fd: i32, out: i32);
        fd_write(fd: i32, vectors: i32, count: i32, out: i32) => items(count, MAX_VECTORS);
        path_create_directory(fd: i32, path: i32, len: i32) => paths([len]);
        path_filestat_get(fd: i32, flags: i32, path: i32, len: i32, out: i32) => paths([len]);
        path_open(fd: i32, lookup: i32, path: i32, len: i32, open: i32, base: i64, inheriting: i64, flags: i32, out: i32)
            => paths([len]);
        path_readlink(fd: i32, path: i32, len: i32, buffer: i32, capacity: i32, out: i32) => paths([len]);
        path_rename(fd: i32, path: i32, len: i32, new_fd: i32, new_path: i32, new_len: i32) => paths([len, new_len]);
        path_unlink_file(fd: i32, path: i32, len: i32) => paths([len]);
        poll_oneoff(subscriptions: i32, events: i32, count: i32, out: i32) => items(count, MAX_SUBSCRIPTIONS);
        random_get(buffer: i32, len: i32) => Ok(u64::from(len as u32) * cost::BYTE);
        sched_yield();
    }
    wrapped { clock_res_get clock_time_get fd_readdir proc_exit }
    refused {
        fd_allocate(i32, i64, i64);
        fd_filestat_set_times(i32, i64, i64, i32);
        path_filestat_set_times(i32, i32, i32, i32, i64, i64, i32);
        path_link(i32, i32, i32, i32, i32, i32, i32);
        path_remove_directory(i32, i32, i32);
        path_symlink(i32, i32, i32, i32, i32);
        proc_raise(i32);
        sock_accept(i32, i32, i32);
        sock_recv(i32, i32, i32, i32, i32, i32);
        sock_send(i32, i32, i32, i32, i32);
        sock_shutdown(i32, i32);
    }
}

/// With `pauses`, reading and writing hand control back to the host, as a command needs.
pub fn link(linker: &mut Linker<Host>, pauses: bool) -> Result<()> {
    link_all(linker)?;
    if pauses {
        linker.allow_shadowing(true);
        linker.func_wrap_async(MODULE, "fd_read", |mut caller: Caller, (fd, vectors, count, out)| {
            Box::new(async move {
                loop {
                    let errno = fd_read(&mut caller, fd, vectors, count, out)?;
                    if !pause_if_due(&mut caller).await? {
                        return Ok(errno);
                    }
                }
            })
        })?;
        linker.func_wrap_async(MODULE, "fd_write", |mut caller: Caller, (fd, vectors, count, out)| {
            Box::new(async move {
                let errno = fd_write(&mut caller, fd, vectors, count, out)?;
                pause_if_due(&mut caller).await?;
                Ok(errno)
            })
        })?;
    }
    Ok(())
}

/// Ends the turn here if the guest has replied or run out of input, and waits for the next.
async fn pause_if_due(caller: &mut Caller<'_>) -> Result<bool> {
    let Some(pause) = caller.data_mut().pause.take() else { return Ok(false) };
    let spent = host::end(&mut *caller)?;
    {
        let work = caller.data_mut().take_work();
        let mut services = caller.data().services.lock();
        services.pipes.paused = Some((pause, spent));
        // The time that its reply takes to read is about to be weighed against this.
        services.guard.credit(work);
    }
    let mut resumed = false;
    std::future::poll_fn(|_| if std::mem::replace(&mut resumed, true) { Poll::Ready(()) } else { Poll::Pending }).await;
    let allowance = caller.data().services.lock().pipes.allowance;
    host::begin(caller, allowance);
    Ok(true)
}

/// Bills a call, sets the clock, lets the library answer, and bills the work that it turned out to be.
#[inline]
fn enter(
    caller: &mut Caller,
    name: &str,
    price: Price,
    call: impl FnOnce(&mut Context, &mut GuestMemory) -> anyhow::Result<i32>,
) -> Result<i32> {
    let left = charge(&mut *caller, cost::HOST_CALL + price.unwrap_or(0))?;
    if let Err(errno) = price {
        return Ok(errno as i32);
    }
    let (memory, host) = host::memory(caller);
    let now = host.clock(left);
    host.services.lock().now = now;
    let wasi = host.wasi.get_or_insert_with(|| context::create(&host.services));
    let answer = call(wasi, &mut GuestMemory::Unshared(memory));
    let (owed, slept) = {
        let mut services = host.services.lock();
        host.pause = services.pipes.due.take();
        (std::mem::take(&mut services.owed), services.now - now)
    };
    if slept > Fuel(0) {
        host.note_sleep(left, slept);
    }
    if owed > 0 {
        charge(caller, owed)?;
    }
    answer
        .map_err(|why| Stop::fault(FaultKind::Trap, format!("it called `{name}` wrongly: {}", why.root_cause())).into())
}

/// Nothing behind the library ever waits, so its futures are ready at the first poll.
#[inline]
fn at_once(call: impl Future<Output = anyhow::Result<i32>>) -> anyhow::Result<i32> {
    match std::pin::pin!(call).poll(&mut task::Context::from_waker(Waker::noop())) {
        Poll::Ready(answer) => answer,
        Poll::Pending => Ok(Errno::Again as i32),
    }
}

/// The library has no process or thread clock. Here they are the same as the monotonic one.
fn known_clock(id: i32) -> i32 {
    if matches!(id, 2 | 3) { 1 } else { id }
}

fn clock_res_get(mut caller: Caller, id: i32, out: i32) -> Result<i32> {
    enter(&mut caller, "clock_res_get", Ok(0), |wasi, memory| {
        at_once(library::clock_res_get(wasi, memory, known_clock(id), out))
    })
}

fn clock_time_get(mut caller: Caller, id: i32, precision: i64, out: i32) -> Result<i32> {
    enter(&mut caller, "clock_time_get", Ok(0), |wasi, memory| {
        at_once(library::clock_time_get(wasi, memory, known_clock(id), precision, out))
    })
}

/// The library copies three bytes of the host's uninitialised padding with each entry. They are wiped here.
fn fd_readdir(mut caller: Caller, fd: i32, buffer: i32, capacity: i32, cookie: i64, out: i32) -> Result<i32> {
    const NAME_LEN: std::ops::Range<usize> = 16..20;
    const PADDING: usize = 21;
    const HEADER: usize = 24;
    let (start, out_at) = (buffer as u32 as usize, out as u32 as usize);
    let memory_len = host::memory(&mut caller).0.len();
    let within = |at: usize, len: usize| at + len <= memory_len;
    // Checked first, and apart, so that no entry is written without being wiped.
    if !within(start, capacity as u32 as usize) || !within(out_at, 4) {
        return Err(host::bad_pointer("fd_readdir"));
    }
    let mut used = 0;
    let errno = enter(&mut caller, "fd_readdir", Ok(cost::STORAGE_KEY), |wasi, memory| {
        use library::WasiSnapshotPreview1 as _;
        let listing = wasi.fd_readdir(
            memory,
            (fd as u32).into(),
            wiggle::GuestPtr::new(buffer as u32),
            capacity as u32,
            cookie as u64,
        );
        at_once(async {
            match listing.await {
                Ok(len) => used = len,
                Err(error) => return Ok(error.downcast()? as i32),
            }
            Ok(Errno::Success as i32)
        })
    })?;
    let memory = host::memory(&mut caller).0;
    let mut entries = &mut memory[start..start + used as usize];
    while entries.len() > PADDING {
        let name_len = entries[NAME_LEN].try_into().map_or(0, u32::from_le_bytes) as usize;
        let len = entries.len();
        entries[PADDING..HEADER.min(len)].fill(0);
        entries = &mut entries[(HEADER + name_len).min(len)..];
    }
    memory[out_at..out_at + 4].copy_from_slice(&used.to_le_bytes());
    Ok(errno)
}

fn proc_exit(mut caller: Caller, status: i32) -> Result<()> {
    charge(&mut caller, cost::HOST_CALL)?;
    caller.data().services.lock().pipes.exit_status = status;
    Err(Stop::fault(FaultKind::Exited, format!("it exited with status {status}")).into())
}
