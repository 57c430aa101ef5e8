//! The system calls that may be made. They are listed, so whatever a later kernel adds is forbidden too.
//!
//! Any other fails with `ENOSYS`, as on a kernel without it. The C library then falls back from a call that a filter
//! cannot look into, such as `clone3`, to one that it can.

use crate::Wall;
use libc::*;
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};
use std::collections::BTreeMap;
use std::{io, thread};

#[rustfmt::skip]
const ALWAYS: &[c_long] = &[
    // Memory.
    SYS_brk, SYS_madvise, SYS_membarrier, SYS_memfd_create, SYS_mmap, SYS_mprotect, SYS_mremap, SYS_munmap,
    // Its own threads and signals, and the ends of children that were started before the wall.
    SYS_exit, SYS_exit_group, SYS_futex, SYS_getpid, SYS_gettid, SYS_restart_syscall, SYS_rseq, SYS_rt_sigaction,
    SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_sched_getaffinity, SYS_sched_yield, SYS_set_robust_list, SYS_sigaltstack,
    SYS_wait4,
    // Time, chance, and facts about itself.
    SYS_clock_getres, SYS_clock_gettime, SYS_clock_nanosleep, SYS_getcpu, SYS_getcwd, SYS_geteuid, SYS_getrandom,
    SYS_gettimeofday, SYS_getuid, SYS_nanosleep,
    // Descriptors that it has.
    SYS_close, SYS_fdatasync, SYS_flock, SYS_fstat, SYS_fstatfs, SYS_fsync, SYS_ftruncate, SYS_getdents64, SYS_lseek,
    SYS_ppoll, SYS_pread64, SYS_pwrite64, SYS_read, SYS_readv, SYS_recvfrom, SYS_write, SYS_writev,
    // What any path is, but not what it holds.
    SYS_faccessat, SYS_faccessat2, SYS_newfstatat, SYS_readlinkat, SYS_statfs, SYS_statx,
    // Landlock decides these.
    SYS_mkdirat, SYS_renameat, SYS_renameat2, SYS_unlinkat,
];

/// The older forms of some of those, which the C library still uses.
#[cfg(target_arch = "x86_64")]
const OLDER: &[c_long] =
    &[SYS_access, SYS_lstat, SYS_mkdir, SYS_poll, SYS_readlink, SYS_rename, SYS_rmdir, SYS_stat, SYS_unlink];
#[cfg(target_arch = "aarch64")]
const OLDER: &[c_long] = &[];

#[rustfmt::skip]
const ACCEPTING: &[c_long] = &[
    SYS_accept4, SYS_epoll_ctl, SYS_epoll_pwait, SYS_getpeername, SYS_getsockname, SYS_getsockopt, SYS_setsockopt,
    SYS_shutdown,
    #[cfg(target_arch = "x86_64")]
    SYS_epoll_wait,
];

/// Asks which pages have been written, so that wasmtime need wipe only those.
const PAGEMAP_SCAN: u32 = 0xc060_6610;

/// `PR_GET_AUXV`, which asks for what the kernel told the process when it started.
const GET_AUXV: u32 = 0x4155_5856;

pub fn is_supported() -> bool {
    let try_alone = || filter(&Wall::default()).is_ok_and(|filter| seccompiler::apply_filter(&filter).is_ok());
    thread::Builder::new().spawn(try_alone).is_ok_and(|trial| trial.join().unwrap_or(false))
}

pub fn restrict(wall: &Wall) -> io::Result<()> {
    seccompiler::apply_filter_all_threads(&filter(wall).map_err(io::Error::other)?).map_err(io::Error::other)
}

fn filter(wall: &Wall) -> Result<BpfProgram, BackendError> {
    let accepting = if wall.accepts { ACCEPTING } else { &[] };
    let mut rules: BTreeMap<_, _> = ALWAYS.iter().chain(OLDER).chain(accepting).map(|&call| (call, vec![])).collect();
    rules.extend(with_some_arguments()?);
    let (forbid, processor) = (SeccompAction::Errno(ENOSYS as u32), std::env::consts::ARCH.try_into()?);
    SeccompFilter::new(rules, forbid, SeccompAction::Allow, processor)?.try_into()
}

/// Each call is allowed if any of its rules holds.
fn with_some_arguments() -> Result<Vec<(c_long, Vec<SeccompRule>)>, BackendError> {
    let commands =
        [F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_DUPFD_CLOEXEC, F_GETLK, F_SETLK, F_SETLKW, F_ADD_SEALS, F_GET_SEALS];
    let requests = [TCGETS as u32, TCGETS2 as u32, TIOCGWINSZ as u32, FIONBIO as u32, PAGEMAP_SCAN];
    let is_null = SeccompCondition::new(1, SeccompCmpArgLen::Qword, SeccompCmpOp::Eq, 0)?;
    Ok(vec![
        // Threads, but not processes.
        (SYS_clone, vec![masked(0, CLONE_THREAD, CLONE_THREAD)?]),
        // Signals and limits for itself alone.
        (SYS_tgkill, one_of(0, &[std::process::id()])?),
        (SYS_prlimit64, one_of(0, &[0])?),
        (SYS_prctl, one_of(0, &[PR_SET_NAME as u32, PR_GET_NAME as u32, GET_AUXV])?),
        // Not `F_SETOWN`, which has signals sent to another process.
        (SYS_fcntl, one_of(1, &commands.map(c_int::cast_unsigned))?),
        // Not `TIOCSTI`, which types into the terminal.
        (SYS_ioctl, one_of(1, &requests)?),
        // Not `MSG_FASTOPEN`, which connects.
        (SYS_sendto, vec![masked(3, MSG_FASTOPEN, 0)?]),
        // The times of an open file, by which the cache knows what is in use, but not of any path.
        (SYS_utimensat, vec![SeccompRule::new(vec![is_null])?]),
        (SYS_openat, opening(2)?),
        #[cfg(target_arch = "x86_64")]
        (SYS_open, opening(1)?),
    ])
}

/// Before Linux 6.2, Landlock lets a file that may only be read be emptied by opening it with `O_TRUNC`.
fn opening(flags: u8) -> Result<Vec<SeccompRule>, BackendError> {
    Ok(vec![masked(flags, O_TRUNC, 0)?, masked(flags, O_ACCMODE, O_WRONLY)?, masked(flags, O_ACCMODE, O_RDWR)?])
}

fn one_of(argument: u8, values: &[u32]) -> Result<Vec<SeccompRule>, BackendError> {
    values.iter().map(|&value| rule(argument, SeccompCmpOp::Eq, value)).collect()
}

fn masked(argument: u8, mask: c_int, value: c_int) -> Result<SeccompRule, BackendError> {
    rule(argument, SeccompCmpOp::MaskedEq(mask.cast_unsigned().into()), value.cast_unsigned())
}

fn rule(argument: u8, comparison: SeccompCmpOp, value: u32) -> Result<SeccompRule, BackendError> {
    SeccompRule::new(vec![SeccompCondition::new(argument, SeccompCmpArgLen::Dword, comparison, value.into())?])
}
