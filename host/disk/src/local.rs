//! Tells this machine's own disks from file systems that others may share, where mapping a file is not safe.

use std::fs::File;

#[cfg(target_os = "linux")]
pub fn is_local(file: &File) -> bool {
    const EXT4: u32 = 0xef53;
    const XFS: u32 = 0x5846_5342;
    const BTRFS: u32 = 0x9123_683e;
    const F2FS: u32 = 0xf2f5_2010;
    const ZFS: u32 = 0x2fc1_2fc1;
    const TMPFS: u32 = 0x0102_1994;
    const OVERLAY: u32 = 0x794c_7630;
    rustix::fs::fstatfs(file)
        .is_ok_and(|system| matches!(system.f_type as u32, EXT4 | XFS | BTRFS | F2FS | ZFS | TMPFS | OVERLAY))
}

#[cfg(target_os = "macos")]
pub fn is_local(file: &File) -> bool {
    const MNT_LOCAL: u32 = 0x1000;
    rustix::fs::fstatfs(file).is_ok_and(|system| system.f_flags & MNT_LOCAL != 0)
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
pub fn is_local(_: &File) -> bool {
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[cfg(target_os = "linux")]
    fn a_file_system_that_is_not_listed_is_taken_to_be_shared() {
        assert!(!is_local(&File::open("/proc/self/status").unwrap()));
    }
}
