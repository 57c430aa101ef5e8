//! Where built modules and interpreters are kept.

use std::env;
use std::path::PathBuf;

/// `$ARENA_CACHE`, or else the user's cache.
pub fn cache_folder() -> PathBuf {
    let default = || dirs::cache_dir().unwrap_or_else(env::temp_dir).join("arena");
    let folder = env::var_os("ARENA_CACHE").filter(|folder| !folder.is_empty()).map_or_else(default, PathBuf::from);
    std::path::absolute(&folder).unwrap_or(folder)
}
