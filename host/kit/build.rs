//! Lists every `example-bots/GAME/BOT/bot.wasm` for `house.rs` to embed, so that adding a folder adds a house bot.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let variable = |name| PathBuf::from(env::var_os(name).expect("Cargo sets it"));
    let examples = variable("CARGO_MANIFEST_DIR").join("../../example-bots");
    println!("cargo::rerun-if-changed={}", examples.display());

    let mut table = String::new();
    for (game, folder) in children(&examples)?.into_iter().filter(|(_, path)| path.is_dir()) {
        for (name, bot) in children(&folder)? {
            let module = bot.join("bot.wasm");
            if module.is_file() {
                table +=
                    &format!("HouseBot {{ game: {game:?}, name: {name:?}, module: include_bytes!({module:?}) }},\n");
            }
        }
    }
    fs::write(variable("OUT_DIR").join("house.rs"), format!("&[\n{table}]"))
}

/// Names and paths, sorted.
fn children(folder: &Path) -> io::Result<Vec<(String, PathBuf)>> {
    let named = |entry: fs::DirEntry| (entry.file_name().to_string_lossy().into_owned(), entry.path());
    let mut children = fs::read_dir(folder)?.map(|entry| entry.map(named)).collect::<io::Result<Vec<_>>>()?;
    children.sort();
    Ok(children)
}
