//! Lists the files that the kit embeds, so that adding a file is all that it takes.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    write_table("house.rs", "../../example-bots", |name, path| match name.split('/').collect::<Vec<_>>()[..] {
        [game, bot, "bot.wasm"] => {
            Some(format!("HouseBot {{ game: {game:?}, name: {bot:?}, module: include_bytes!({path:?}) }}"))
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
    let rows: Vec<_> = files(&folder)?.iter().filter_map(|(name, path)| row(name, path)).collect();
    fs::write(variable("OUT_DIR").join(table), format!("&[{}]", rows.join(",\n")))
}

/// Relative names and whole paths, in order.
fn files(folder: &Path) -> io::Result<Vec<(String, PathBuf)>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    let mut found = Vec::new();
    for path in paths {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        if path.is_dir() {
            found.extend(files(&path)?.into_iter().map(|(inner, path)| (format!("{name}/{inner}"), path)));
        } else {
            found.push((name, path));
        }
    }
    Ok(found)
}
