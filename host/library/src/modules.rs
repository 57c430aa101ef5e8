//! From a path to a module, by reading it or by building it.

use crate::{Error, Result};
use arena_game_api::Schema;
use arena_play::{Blob, MAX_MODULE_SIZE};
use std::path::Path;

/// Building a project can run its code, so what a stranger may have named is not built unless the user says so.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Building {
    Allowed,
    Forbidden,
}

/// A module or a script, as it stands.
pub fn read_code(path: &Path) -> Result<Blob> {
    match arena_disk::read(path, MAX_MODULE_SIZE as u64) {
        Err(arena_disk::Error::TooLarge { path, .. }) => Err(Error::TooLarge(path)),
        read => Ok(Blob::new(read?)),
    }
}

/// The module in its binary form. With a `schema`, source that lacks its game's bindings is lent them.
pub(crate) fn read_or_build(path: &Path, building: Building, schema: Option<&Schema>) -> Result<Blob> {
    if !arena_kit::is_source(path) {
        return Ok(read_code(path)?.assembled(&path.display().to_string())?);
    }
    match (building, schema) {
        (Building::Forbidden, _) => Err(Error::MayNotBuild(path.into())),
        (Building::Allowed, Some(schema)) => Ok(Blob::new(arena_kit::build(path, schema)?)),
        (Building::Allowed, None) => Ok(Blob::new(arena_kit::build_alone(path)?)),
    }
}
