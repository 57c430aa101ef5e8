//! From source to a module. Sources are copied to an empty folder and compiled there under relative names, so the
//! result depends only on what the cache's key covers, and holds no path of this machine.

mod cargo;
mod recipe;
mod source;
pub(crate) mod strip;
mod toolchain;

pub use toolchain::Toolchain;

use crate::error::at;
use crate::{Error, files};
use arena_game_api::Schema;
use recipe::Recipe;
use source::Source;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// Whether `path` is a source file or a project that [`build`] knows. Building a project can run its code.
pub fn is_source(path: &Path) -> bool {
    source::locate(path).is_some()
}

/// Builds a bot for the game with this schema. A bot without bindings is lent them; one that has bindings for
/// another version of the same game has that file rewritten.
pub fn build(path: &Path, schema: &Schema) -> Result<Vec<u8>, Error> {
    compile(Source::read(path, Some(schema))?)
}

/// Builds what needs no schema: a stdin/stdout program, a bot that holds its bindings, or a game plugin.
pub fn build_alone(path: &Path) -> Result<Vec<u8>, Error> {
    compile(Source::read(path, None)?)
}

/// `$ARENA_CACHE`, or else the user's cache.
pub fn cache_folder() -> PathBuf {
    let default = || dirs::cache_dir().unwrap_or_else(env::temp_dir).join("arena");
    let folder = env::var_os("ARENA_CACHE").filter(|folder| !folder.is_empty()).map_or_else(default, PathBuf::from);
    std::path::absolute(&folder).unwrap_or(folder)
}

fn compile(source: Source) -> Result<Vec<u8>, Error> {
    let module = if source.is_cargo { cargo::build(&source)? } else { build_cached(&source)? };
    strip::all_but_names(&module).ok_or(Error::NoModule(source.path))
}

fn build_cached(source: &Source) -> Result<Vec<u8>, Error> {
    let recipe = Recipe::new(source)?;
    let cached = cache_folder().join(format!("builds/{}.wasm", recipe.key()));
    if let Some(module) = fs::read(&cached).ok().as_deref().and_then(strip::all_but_names) {
        return Ok(module);
    }
    let stage = tempfile::tempdir().map_err(at(&env::temp_dir()))?;
    files::write(stage.path(), &recipe.files)?;
    run(recipe.command().current_dir(stage.path()), &source.path)?;
    let module = fs::read(stage.path().join(recipe::OUTPUT)).ok().as_deref().and_then(strip::all_but_names);
    let module = module.ok_or_else(|| Error::NoModule(source.path.clone()))?;
    // A cache that cannot be written only makes the next build slower.
    let _ = files::replace(&cached, &module);
    Ok(module)
}

/// Runs a compiler on the source at `path`, and returns its standard output.
fn run(command: &mut Command, path: &Path) -> Result<Vec<u8>, Error> {
    let output = command.output().map_err(at(Path::new(command.get_program())))?;
    if output.status.success() {
        return Ok(output.stdout);
    }
    Err(Error::Compile { path: path.into(), output: String::from_utf8_lossy(&output.stderr).trim_end().into() })
}
