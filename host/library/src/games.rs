//! Finds a game by its name or path.

use crate::modules::read_or_build;
use crate::{Building, Result};
use arena_kit::house;
use arena_play::{Game, Settings, Table};
use std::path::Path;

/// A built-in game's name, or the path from `folder` of a plugin or its project. `settings` is for a plugin.
pub fn find_game(name: &str, folder: &Path, building: Building, settings: &Settings) -> Result<Game> {
    let path = folder.join(name);
    match Game::built_in(name) {
        Err(_) if name.contains(['.', '/']) || arena_kit::is_source(&path) => {
            Ok(Game::plugin(&path.display().to_string(), &read_or_build(&path, building, None)?, settings)?)
        }
        found => Ok(found?),
    }
}

/// The house bots that can play at a table. A plugin has some only if it is one of the built-in games, compiled.
pub fn house_names(table: &Table) -> Vec<&'static str> {
    let name = &table.game.id.name;
    let is_built_in_compiled = || {
        let built_in = Game::built_in(name).and_then(|game| game.smallest_table());
        built_in.is_ok_and(|built_in| built_in.schema().marker() == table.schema().marker())
    };
    if table.game.plugin.is_none() || is_built_in_compiled() { house::names(name) } else { Vec::new() }
}
