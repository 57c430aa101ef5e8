//! The languages that are compiled to bots.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Rust,
    C,
    Cpp,
    AssemblyScript,
    Go,
    Zig,
}

impl Language {
    pub const ALL: [Language; 6] = [Self::Rust, Self::C, Self::Cpp, Self::AssemblyScript, Self::Go, Self::Zig];

    /// As `--lang` takes it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Rust => "rust",
            Self::C => "c",
            Self::Cpp => "cpp",
            Self::AssemblyScript => "assemblyscript",
            Self::Go => "go",
            Self::Zig => "zig",
        }
    }

    pub fn named(name: &str) -> Option<Language> {
        Self::ALL.into_iter().find(|language| language.name() == name)
    }

    /// The usual one first.
    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Rust => &["rs"],
            Self::C => &["c"],
            Self::Cpp => &["cpp", "cc", "cxx"],
            Self::AssemblyScript => &["ts"],
            Self::Go => &["go"],
            Self::Zig => &["zig"],
        }
    }

    pub fn of_file(name: &str) -> Option<Language> {
        let (_, extension) = name.rsplit_once('.')?;
        Self::ALL.into_iter().find(|language| language.extensions().contains(&extension))
    }

    /// The generated file that lies beside a bot's main source.
    pub fn bindings_file(self) -> &'static str {
        match self {
            Self::Rust => "arena.rs",
            Self::C | Self::Cpp => "arena.h",
            Self::AssemblyScript => "arena.ts",
            Self::Go => "arena.go",
            Self::Zig => "arena.zig",
        }
    }
}

impl fmt::Display for Language {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.name())
    }
}
