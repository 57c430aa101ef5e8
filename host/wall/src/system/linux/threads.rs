//! Puts every thread under a Landlock ruleset.
//!
//! Threads share their memory, so one that is left out undoes the wall. Before Linux 7.0 a thread can restrict only
//! itself and the threads that it goes on to start. So each is sent a signal, and restricts itself in the handler. Newer
//! kernels are treated the same, so that there is one way and it is the one that is tested.
#![allow(unsafe_code)]

use libc::{c_int, c_long, c_ulong, pid_t};
use std::collections::HashSet;
use std::os::fd::{AsRawFd, OwnedFd};
use std::sync::atomic::{AtomicI32, Ordering::SeqCst};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;
use std::{fs, io, mem, ptr, thread};

const THREADS: &str = "/proc/self/task";
const PAUSE: Duration = Duration::from_micros(20);
/// Half a minute or so. They are counted and not timed, as the process may be suspended meanwhile.
const MOST_PAUSES: u32 = 400_000;
const NOBODY: pid_t = 0;

/// The ruleset's descriptor, for the handler.
static RULESET: AtomicI32 = AtomicI32::new(-1);
/// The threads that have been sent the signal. Each clears its own slot.
static AWAITED: [AtomicI32; 128] = [const { AtomicI32::new(NOBODY) }; 128];
/// The error number of any handler that has failed, or 0.
static FAILURE: AtomicI32 = AtomicI32::new(0);

/// Not without `/proc`, nor if the program that started this one left the signal blocked.
pub fn can_be_reached() -> bool {
    // SAFETY: zeroes are a valid set of signals. With no new set, `pthread_sigmask` only writes the current one to it.
    let is_blocked = unsafe {
        let mut blocked = mem::zeroed();
        libc::pthread_sigmask(libc::SIG_BLOCK, ptr::null(), &mut blocked);
        libc::sigismember(&blocked, libc::SIGRTMIN()) == 1
    };
    !is_blocked && fs::read_dir(THREADS).is_ok()
}

pub fn restrict_all(ruleset: OwnedFd) -> io::Result<()> {
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _turn = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
    RULESET.store(ruleset.as_raw_fd(), SeqCst);
    let restricted = install_handler().and_then(|()| restrict_others()).and_then(|()| check(restrict_this_thread()));
    RULESET.store(-1, SeqCst);
    restricted
}

/// A thread may start another just before it gets the signal, so this goes on until the list has no new ones.
fn restrict_others() -> io::Result<()> {
    let mut seen = HashSet::from([own_id()]);
    loop {
        let mut new = Vec::new();
        for entry in fs::read_dir(THREADS)? {
            let id = entry?.file_name().to_string_lossy().parse().map_err(io::Error::other)?;
            new.extend(seen.insert(id).then_some(id));
        }
        if new.is_empty() {
            return Ok(());
        }
        new.chunks(AWAITED.len()).try_for_each(restrict_together)?;
    }
}

/// Waiting for each in turn would take milliseconds on a machine with many cores.
fn restrict_together(ids: &[pid_t]) -> io::Result<()> {
    AWAITED.iter().zip(ids).for_each(|(slot, &id)| slot.store(id, SeqCst));
    signal_awaited(libc::SIGRTMIN())?;
    for _ in 0..MOST_PAUSES {
        if AWAITED.iter().all(|slot| slot.load(SeqCst) == NOBODY) {
            return check(FAILURE.load(SeqCst));
        }
        thread::sleep(PAUSE);
        signal_awaited(0)?;
    }
    Err(io::Error::other("one of its threads does not answer"))
}

/// A thread that turns out to have ended is no longer awaited.
fn signal_awaited(signal: c_int) -> io::Result<()> {
    for slot in &AWAITED {
        let id = slot.load(SeqCst);
        if id != NOBODY {
            match send(id, signal) {
                Err(why) if why.raw_os_error() == Some(libc::ESRCH) => slot.store(NOBODY, SeqCst),
                sent => sent?,
            }
        }
    }
    Ok(())
}

fn own_id() -> pid_t {
    // SAFETY: it takes no arguments and cannot fail.
    unsafe { libc::syscall(libc::SYS_gettid) as pid_t }
}

/// Signal 0 only asks whether the thread is there.
fn send(id: pid_t, signal: c_int) -> io::Result<()> {
    let [process, id, signal] = [std::process::id() as pid_t, id, signal].map(c_long::from);
    // SAFETY: it takes no pointers, and the signal has a handler.
    let failed = unsafe { libc::syscall(libc::SYS_tgkill, process, id, signal) } != 0;
    if failed { Err(io::Error::last_os_error()) } else { Ok(()) }
}

fn install_handler() -> io::Result<()> {
    // SAFETY: zeroes are a valid action with an empty mask, and the handler only makes system calls and uses atomics.
    let failed = unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        action.sa_sigaction = on_signal as extern "C" fn(c_int) as usize;
        action.sa_flags = libc::SA_RESTART;
        libc::sigaction(libc::SIGRTMIN(), &action, ptr::null_mut()) != 0
    };
    if failed { Err(io::Error::last_os_error()) } else { Ok(()) }
}

extern "C" fn on_signal(_: c_int) {
    // SAFETY: the pointer is to this thread's own `errno`, which the interrupted code must find as it left it.
    unsafe {
        let errno = *libc::__errno_location();
        FAILURE.fetch_max(restrict_this_thread(), SeqCst);
        *libc::__errno_location() = errno;
    }
    let id = own_id();
    if let Some(slot) = AWAITED.iter().find(|slot| slot.load(SeqCst) == id) {
        slot.store(NOBODY, SeqCst);
    }
}

/// Gives an error number, or 0.
fn restrict_this_thread() -> c_int {
    let (on, none, ruleset): (c_ulong, c_ulong, c_long) = (1, 0, RULESET.load(SeqCst).into());
    // SAFETY: neither call takes a pointer, and `errno` is this thread's own.
    unsafe {
        let is_restricted = libc::prctl(libc::PR_SET_NO_NEW_PRIVS, on, none, none, none) == 0
            && libc::syscall(libc::SYS_landlock_restrict_self, ruleset, none) == 0;
        if is_restricted { 0 } else { *libc::__errno_location() }
    }
}

fn check(errno: c_int) -> io::Result<()> {
    if errno == 0 { Ok(()) } else { Err(io::Error::from_raw_os_error(errno)) }
}
