//! How this program sets up sandboxes, confines itself, and starts children of its own.

use crate::failure::{Failure, Result};
use arena_play::{Compiler, Settings, Tuning};
use arena_tournament::Workers;
use arena_wall::Wall;
use std::path::PathBuf;

/// The arena's own children are started with a word that is no command of a user's.
pub const COMPILE_COMMAND: &str = "compile-module";
pub const HELPER_COMMAND: &str = "compile-helper";
pub const ERRAND_COMMAND: &str = "run-errand";
pub const WORKER_COMMAND: &str = "contest-worker";

/// They have room for a plugin's referee in each of `jobs` matches at once. A venue makes its own room for bots.
pub fn settings(jobs: Option<usize>) -> Result<Settings> {
    let unknown = |word| Failure::input(word, format!("list any of {}, or unset it", Tuning::WORDS.join(", ")));
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    Ok(Settings {
        // Checking a match keeps a few referees at once.
        instances: 4 * jobs.unwrap_or(cores).clamp(1, Workers::most(1)),
        cache: Some(arena_kit::cache_folder().join("compiled")),
        compiler: Compiler::Child {
            program: own_program()?,
            argument: COMPILE_COMMAND,
            helper_argument: HELPER_COMMAND,
        },
        helper: None,
        tuning: Tuning::from_environment().map_err(unknown)?,
    })
}

/// Settings with which modules can be compiled behind [their wall](Settings::wall).
pub fn with_helper(settings: Settings) -> Result<Settings> {
    settings.with_helper().map_err(Failure::failed)
}

pub fn raise(wall: Wall) -> Result<()> {
    wall.raise().map_err(Failure::failed)
}

/// Confines a command that has read all of its input, and has modules still to compile.
pub fn confine(settings: Settings) -> Result<Settings> {
    let settings = with_helper(settings)?;
    raise(settings.wall())?;
    Ok(settings)
}

/// What a confined process's helper runs.
pub fn help() -> Result<()> {
    arena_play::help_as_child(settings(Some(1))?).map_err(Failure::failed)
}

pub fn own_program() -> Result<PathBuf> {
    // This name still works if the binary is replaced during a run.
    let own = Some(PathBuf::from("/proc/self/exe")).filter(|path| path.exists());
    own.map_or_else(std::env::current_exe, Ok)
        .map_err(|why| Failure::failed(format!("cannot find this program: {why}")))
}
