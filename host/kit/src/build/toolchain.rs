//! Finding and installing compilers. The pinned one is preferred; one on `PATH` will do.

use crate::error::at;
use crate::{Error, Language};
use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

/// It holds the pinned versions, and is part of the binary so that installing needs no checkout.
const INSTALLER: &str = include_str!("../../../../scripts/install-toolchains.sh");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Toolchain {
    Rust,
    /// Rust's standard library for WASI, which stdin/stdout programs need.
    RustWasi,
    /// It compiles C and C++ too.
    Zig,
    AssemblyScript,
    Go,
}

impl Toolchain {
    pub const ALL: [Toolchain; 5] = [Self::Rust, Self::RustWasi, Self::Zig, Self::AssemblyScript, Self::Go];

    /// As the installer takes it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Rust => "rust",
            Self::RustWasi => "rust-wasi",
            Self::Zig => "zig",
            Self::AssemblyScript => "assemblyscript",
            Self::Go => "go",
        }
    }

    /// By its own name, or by that of a language that it compiles.
    pub fn named(name: &str) -> Option<Toolchain> {
        let compiles_it = matches!(Language::named(name), Some(Language::C | Language::Cpp)).then_some(Self::Zig);
        Self::ALL.into_iter().find(|toolchain| toolchain.name() == name).or(compiles_it)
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
        let (pin, folder, name) = match self {
            Self::Rust | Self::RustWasi => ("rust", "bin", "rustc"),
            Self::Zig => ("zig", "ziglang", "zig"),
            Self::AssemblyScript => ("assemblyscript", "node_modules/.bin", "asc"),
            Self::Go => ("go", "bin", "go"),
        };
        let pinned = Self::folder().join(format!("{pin}-{}", pinned_version(pin))).join(folder);
        let path = env::var_os("PATH").unwrap_or_default();
        let folders = [pinned].into_iter().chain(env::split_paths(&path).filter(|folder| folder.is_absolute()));
        let mut programs = folders.map(|folder| folder.join(name)).filter(|program| program.is_file());
        let is_rust = matches!(self, Self::Rust | Self::RustWasi);
        let found = if is_rust { programs.find_map(|program| self.real_rustc(&program)) } else { programs.next() };
        found.ok_or(Error::NoToolchain(self.name()))
    }

    pub(crate) fn rust_target(self) -> &'static str {
        if self == Self::RustWasi { "wasm32-wasip1" } else { "wasm32-unknown-unknown" }
    }

    /// The compiler that `program` stands for, if it has the target. rustup's proxy is one file for them all.
    fn real_rustc(self, program: &Path) -> Option<PathBuf> {
        let question = ["--print", "sysroot", "--print", "target-libdir", "--target", self.rust_target()];
        let answer = String::from_utf8(Command::new(program).args(question).output().ok()?.stdout).ok()?;
        let (sysroot, library) = answer.trim_end().split_once('\n')?;
        let real = Some(Path::new(sysroot).join("bin/rustc")).filter(|real| real.is_file());
        Path::new(library).is_dir().then(|| real.unwrap_or(program.into()))
    }
}

fn pinned_version(pin: &str) -> &'static str {
    let assignment = format!("{pin}_version=");
    INSTALLER.lines().find_map(|line| line.strip_prefix(&assignment)).expect("the installer pins every toolchain")
}
