//! Finding and installing compilers. The pinned one is preferred; one on `PATH` will do.

use crate::error::{Error, at};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fmt};

/// It holds the pinned versions, and is part of the binary so that installing needs no checkout.
const INSTALLER: &str = include_str!("../../../../scripts/install-toolchains.sh");

/// A compiler that Arena can install. Its language's module describes it.
#[derive(Clone, Copy)]
pub struct Toolchain {
    /// As the installer takes it.
    pub(crate) name: &'static str,
    /// The installer sets `PIN_version`, and installs into the folder `PIN-VERSION`.
    pub(crate) pin: &'static str,
    /// Where the compiler lies within that folder.
    pub(crate) program_folder: &'static str,
    pub(crate) program_name: &'static str,
    /// Given a program of that name, the compiler to run, or `None` if that one will not do.
    pub(crate) accept: fn(PathBuf) -> Option<PathBuf>,
}

impl Toolchain {
    pub fn name(self) -> &'static str {
        self.name
    }

    /// `$ARENA_TOOLCHAINS`, or else the user's data folder.
    pub fn folder() -> PathBuf {
        let set = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
        let data = || set("XDG_DATA_HOME").unwrap_or_else(|| dirs::home_dir().unwrap_or_default().join(".local/share"));
        let folder = set("ARENA_TOOLCHAINS").unwrap_or_else(|| data().join("arena/toolchains"));
        std::path::absolute(&folder).unwrap_or(folder)
    }

    /// Installs the pinned version, and reports on standard error.
    pub fn install(self) -> Result<(), Error> {
        let mut shell = Command::new("sh");
        shell.args(["-c", INSTALLER, "install-toolchains", self.name()]).env("ARENA_TOOLCHAINS", Self::folder());
        let status = shell.status().map_err(at(Path::new("sh")))?;
        if status.success() { Ok(()) } else { Err(Error::Install(self.name())) }
    }

    /// The compiler.
    pub fn program(self) -> Result<PathBuf, Error> {
        let pinned = Self::folder().join(format!("{}-{}", self.pin, self.pinned_version())).join(self.program_folder);
        let path = env::var_os("PATH").unwrap_or_default();
        let folders = [pinned].into_iter().chain(env::split_paths(&path).filter(|folder| folder.is_absolute()));
        let mut programs = folders.map(|folder| folder.join(self.program_name)).filter(|program| program.is_file());
        programs.find_map(self.accept).ok_or(Error::NoToolchain(self.name))
    }

    pub(crate) fn pinned_version(self) -> &'static str {
        let assignment = format!("{}_version=", self.pin);
        INSTALLER.lines().find_map(|line| line.strip_prefix(&assignment)).expect("the installer pins every toolchain")
    }
}

impl PartialEq for Toolchain {
    fn eq(&self, other: &Toolchain) -> bool {
        self.name == other.name
    }
}

impl Eq for Toolchain {}

impl fmt::Debug for Toolchain {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.name)
    }
}
