//! Lists the files that the kit embeds, so that adding a file is all that it takes.

use std::path::{Path, PathBuf};
use std::{env, fs, io};
use walkdir::WalkDir;

fn main() -> io::Result<()> {
    write_table("house.rs", "../../example-bots", |name, path| match name.split('/').collect::<Vec<_>>()[..] {
        [game, bot, "bot.wasm"] => {
            Some(format!("EmbeddedModule {{ game: {game:?}, name: {bot:?}, module: include_bytes!({path:?}) }}"))
        }
        _ => None,
    })?;
    write_table("game_api.rs", "../game-api/src", |name, path| Some(format!("({name:?}, include_bytes!({path:?}))")))
}

/// Writes a slice with a row for each file under `folder` that `row` wants.
fn write_table(table: &str, folder: &str, row: impl Fn(&str, &Path) -> Option<String>) -> io::Result<()> {
    let variable = |name| PathBuf::from(env::var_os(name).expect("Cargo sets it"));
    let folder = variable("CARGO_MANIFEST_DIR").join(folder);
    println!("cargo::rerun-if-changed={}", folder.display());
    let mut rows = Vec::new();
    for entry in WalkDir::new(&folder).sort_by_file_name() {
        let path = entry?.into_path();
        let name = path.strip_prefix(&folder).unwrap_or(&path).to_string_lossy();
        rows.extend(row(&name, &path).filter(|_| path.is_file()));
    }
    fs::write(variable("OUT_DIR").join(table), format!("&[{}]", rows.join(",\n")))
}
