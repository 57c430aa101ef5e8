//! The files that may be opened. Landlock also hides other processes' memory and descriptors, as `/proc` shows them.

use super::threads;
use crate::Wall;
use landlock::{
    ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetError, make_bitflags, path_beneath_rules,
};
use std::io;
use std::os::fd::OwnedFd;

/// What a process reads to learn its share of the cores and the memory, how to read the clock quickly, and which of its
/// pages have been written. SQLite seeds its generator from the last.
const ALWAYS_READABLE: [&str; 8] = [
    "/proc/meminfo",
    "/proc/self/auxv",
    "/proc/self/cgroup",
    "/proc/self/mountinfo",
    "/proc/self/pagemap",
    "/sys/devices/system/cpu/online",
    "/sys/fs/cgroup",
    "/dev/urandom",
];

pub fn is_supported() -> bool {
    matches!(ruleset(&Wall::default()), Ok(Some(_))) && threads::can_be_reached()
}

pub fn restrict(wall: &Wall) -> io::Result<()> {
    threads::restrict_all(ruleset(wall).map_err(io::Error::other)?.ok_or(io::ErrorKind::Unsupported)?)
}

/// `None` if the kernel has no Landlock. The rights that an older one does not know are withheld by the filter of system
/// calls, as is the network.
fn ruleset(wall: &Wall) -> Result<Option<OwnedFd>, RulesetError> {
    let writing = make_bitflags!(AccessFs::{
        ReadFile | ReadDir | WriteFile | Truncate | MakeReg | MakeDir | RemoveFile | RemoveDir
    });
    let ruleset = Ruleset::default()
        .handle_access(AccessFs::from_all(ABI::V5))?
        .create()?
        .add_rules(path_beneath_rules(ALWAYS_READABLE, AccessFs::ReadFile))?
        .add_rules(path_beneath_rules(&wall.readable, AccessFs::ReadFile))?
        .add_rules(path_beneath_rules(&wall.writable, writing))?;
    Ok(ruleset.into())
}
