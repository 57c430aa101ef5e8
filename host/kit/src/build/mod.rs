//! From source to a module. Sources are copied to an empty folder and compiled there under relative names, so the
//! result depends only on what the cache's key covers, and holds no path of this machine.

mod locate;
mod read;

use crate::cache::cache_folder;
use crate::compiler::recipe::{OUTPUT, Recipe, run_compiler};
use crate::error::{Error, at};
use crate::{files, strip};
use arena_game_api::Schema;
use std::path::Path;
use std::{env, fs};

/// Whether `path` is a source file or a project that [`build`] knows. Building a project can run its code.
pub fn is_source(path: &Path) -> bool {
    locate::main_file(path).is_some()
}

/// Builds a bot for the game with this schema. A bot without bindings is lent them; one that has bindings for
/// another version of the same game has that file rewritten.
pub fn build(path: &Path, schema: &Schema) -> Result<Vec<u8>, Error> {
    compile(path, Some(schema))
}

/// Builds what needs no schema: a stdin/stdout program, a bot that holds its bindings, or a game plugin.
pub fn build_alone(path: &Path) -> Result<Vec<u8>, Error> {
    compile(path, None)
}

fn compile(path: &Path, schema: Option<&Schema>) -> Result<Vec<u8>, Error> {
    fs::metadata(path).map_err(at(path))?;
    let main = locate::main_file(path).ok_or_else(|| Error::NotSource(path.into()))?;
    let input = read::input(path, &main, schema)?;
    let module = match main.package_manager {
        Some(manager) => (manager.build)(&input)?,
        None => build_cached(&(main.compilation.recipe)(&input)?, path)?,
    };
    strip::all_but_names(&module).ok_or_else(|| Error::NoModule(path.into()))
}

fn build_cached(recipe: &Recipe, path: &Path) -> Result<Vec<u8>, Error> {
    let cached = cache_folder().join(format!("builds/{}.wasm", recipe.key()));
    if let Some(module) = fs::read(&cached).ok().as_deref().and_then(strip::all_but_names) {
        return Ok(module);
    }
    let stage = tempfile::tempdir().map_err(at(&env::temp_dir()))?;
    files::write(stage.path(), &recipe.files)?;
    run_compiler(recipe.command().current_dir(stage.path()), path)?;
    let module = fs::read(stage.path().join(OUTPUT)).ok().as_deref().and_then(strip::all_but_names);
    let module = module.ok_or_else(|| Error::NoModule(path.into()))?;
    // A cache that cannot be written only makes the next build slower.
    let _ = files::replace(&cached, &module);
    Ok(module)
}
