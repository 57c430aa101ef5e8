//! From paths to modules and games, and how the sandbox for them is set up.

use arena_game_api::Schema;
use arena_play::{Compiler, Error, Game, MAX_MODULE_SIZE, Result, Settings, Tuning};
use arena_tournament::Workers;
use std::io::Read;
use std::path::{Path, PathBuf};

pub const COMPILE_COMMAND: &str = "compile-module";

/// How sandboxes are set up, with room for `instances` guests.
pub fn settings(instances: usize) -> Result<Settings> {
    let tuning = Tuning::from_environment().map_err(|unknown| {
        Error::input(unknown.to_string(), format!("list any of {}, or unset it", Tuning::WORDS.join(", ")))
    })?;
    let program = own_program()?;
    let cache = Some(arena_kit::cache_folder().join("compiled"));
    Ok(Settings { instances, cache, compiler: Compiler::Child { program, argument: COMPILE_COMMAND }, tuning })
}

pub fn own_program() -> Result<PathBuf> {
    // This name still works if the binary is replaced during a run.
    let own = Some(PathBuf::from("/proc/self/exe")).filter(|path| path.exists());
    own.map_or_else(std::env::current_exe, Ok).map_err(|why| Error::failure(format!("cannot find this program: {why}")))
}

/// Settings with room for a plugin's referee in every match that may be played at once.
pub fn referee_settings(jobs: Option<usize>) -> Result<Settings> {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    // Checking a match keeps a few referees at once.
    settings(4 * jobs.unwrap_or(cores).clamp(1, Workers::most(1)))
}

pub fn kit_error(error: arena_kit::Error) -> Error {
    let is_input = !matches!(error, arena_kit::Error::Install(_) | arena_kit::Error::InterpreterBuild(_));
    Error { message: error.to_string(), help: error.help(), is_input }
}

/// A built-in game's name, or the path from `folder` of a plugin or, with `may_build`, of its project.
pub fn game(name: &str, folder: &Path, may_build: bool, jobs: Option<usize>) -> Result<Game> {
    let path = folder.join(name);
    match Game::built_in(name) {
        Err(_) if name.contains(['.', '/']) || arena_kit::is_source(&path) => {
            let module = module(&path, may_build, None)?;
            Game::plugin(&path.display().to_string(), &module, &referee_settings(jobs)?)
        }
        found => found,
    }
}

pub fn module(path: &Path, may_build: bool, schema: Option<&Schema>) -> Result<Vec<u8>> {
    if !arena_kit::is_source(path) {
        return read(path);
    }
    if !may_build {
        let message = format!("{} is source code, and building it could run it outside the sandbox", path.display());
        return Err(Error::input(
            message,
            "name its `.wasm` instead; if you trust it, `arena build` makes that, or `arena run --build`",
        ));
    }
    schema.map_or_else(|| arena_kit::build_alone(path), |schema| arena_kit::build(path, schema)).map_err(kit_error)
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let most = MAX_MODULE_SIZE as u64;
    std::fs::File::open(path)
        .and_then(|file| file.take(most + 1).read_to_end(&mut bytes))
        .map_err(|why| Error::unreadable(path, why))?;
    if bytes.len() > MAX_MODULE_SIZE {
        let message = format!("{} is larger than the limit of {} MiB", path.display(), most >> 20);
        return Err(Error::input(message, "build with optimisation, and strip debug information"));
    }
    Ok(bytes)
}
