//! The table that each language fills in. No field has a default, so a language that leaves one out does not compile.

use crate::codegen::starter::{StarterFiles, StarterPlan};
use crate::compiler::input::{AuthorCode, BuildInput};
use crate::compiler::recipe::Recipe;
use crate::compiler::toolchain::Toolchain;
use crate::error::Error;
use arena_game_api::Schema;
use std::path::Path;

pub struct Definition {
    /// What users call the language. Stored files hold it, so it never changes.
    pub name: &'static str,
    /// Of source files, in lower case. The usual one comes first.
    pub extensions: &'static [&'static str],
    /// What starts a comment that runs to the end of the line.
    pub line_comment: &'static str,
    /// Writes a bot that plays at once.
    pub starter: fn(&StarterPlan) -> StarterFiles,
    pub implementation: Implementation,
}

pub enum Implementation {
    /// Each bot is compiled to a module of its own.
    Compiled(Compilation),
    /// A bot is a script, and one interpreter runs them all.
    Script(InterpreterSources),
}

pub struct Compilation {
    /// Every toolchain that a build may use. The language's name stands for the first.
    pub toolchains: &'static [Toolchain],
    /// Of files that hold code, but are only included by others.
    pub header_extensions: &'static [&'static str],
    /// The name of the generated file that lies beside a bot's main source.
    pub bindings_file: &'static str,
    /// That file's text: the SDK from `bot-sdk/`, and then the game's types.
    pub bindings: fn(&Schema) -> String,
    /// Whether the code needs the bindings.
    pub uses_sdk: fn(&AuthorCode) -> bool,
    /// Whether code that uses the SDK is called each turn, and is not a program with a `main`.
    pub declares_bot: fn(&AuthorCode) -> bool,
    /// The command that compiles a file or a plain folder.
    pub recipe: fn(&BuildInput) -> Result<Recipe, Error>,
    pub package_manager: Option<PackageManager>,
}

/// A tool that builds a project in place, with its dependencies, and decides for itself what is stale.
pub struct PackageManager {
    /// The file that makes a folder one of its projects.
    pub manifest: &'static str,
    /// Where a project's main file may be. The first that exists is taken.
    pub main_paths: &'static [&'static str],
    /// Builds the project, and returns its module.
    pub build: fn(&BuildInput) -> Result<Vec<u8>, Error>,
}

/// What an interpreter is built from. `bot-sdk/interpreter/steps.sh` says what the two shell scripts must do.
pub struct InterpreterSources {
    /// Fetches and compiles the language's engine.
    pub engine_script: SdkFile,
    /// Adds Arena's part to the engine.
    pub link_script: SdkFile,
    /// What those scripts read, apart from the files that all interpreters share.
    pub files: &'static [SdkFile],
}

/// A file from `bot-sdk/`. It is part of the binary, so that building needs no checkout.
pub struct SdkFile {
    /// Within `bot-sdk/`.
    pub path: &'static str,
    pub contents: &'static [u8],
}

/// The [`SdkFile`] at this path.
macro_rules! sdk_file {
    ($path:literal) => {
        $crate::definition::SdkFile {
            path: $path,
            contents: include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/../../bot-sdk/", $path)),
        }
    };
}
pub(crate) use sdk_file;

impl Definition {
    /// Whether the file has one of the language's extensions.
    pub fn owns_file(&self, path: &Path) -> bool {
        match self.implementation {
            // Compilers mind the case: to them, `bot.C` is not C.
            Implementation::Compiled(_) => {
                let name = path.file_name().and_then(|name| name.to_str());
                name.is_some_and(|name| has_extension(name, self.extensions))
            }
            Implementation::Script(_) => {
                path.extension().is_some_and(|found| self.extensions.iter().any(|own| found.eq_ignore_ascii_case(own)))
            }
        }
    }
}

/// Whether a file's name ends in one of these extensions, in the same case.
pub fn has_extension(name: &str, extensions: &[&str]) -> bool {
    name.rsplit_once('.').is_some_and(|(_, extension)| extensions.contains(&extension))
}
