//! Rebuilds the committed modules, with no need for the sandbox. `scripts/build-bots.sh` runs it.

use arena_kit::{Language, bindings};
use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let outcome = match &arguments[..] {
        [flag, folder] if flag == "--bindings" => write_bindings(Path::new(folder)).map(|()| true),
        [flag, wanted @ ..] if flag == "--check" => rebuild(wanted, true),
        wanted => rebuild(wanted, false),
    };
    match outcome {
        Ok(true) => return ExitCode::SUCCESS,
        Ok(false) => {}
        Err(why) => eprintln!("error: {why}"),
    }
    ExitCode::FAILURE
}

fn write_bindings(folder: &Path) -> Result<()> {
    for game in arena_games::all() {
        let (folder, setup) = (folder.join(&game.about().name), arena_kit::default_setup(&*game)?);
        fs::create_dir_all(&folder)?;
        for language in Language::ALL {
            fs::write(folder.join(language.bindings_file()), bindings::generate(language, setup.schema()))?;
        }
    }
    Ok(())
}

/// Whether every module is now up to date.
fn rebuild(wanted: &[String], check: bool) -> Result<bool> {
    let mut bots = Vec::new();
    for game in folders(Path::new("example-bots"))? {
        bots.extend(folders(&game)?.into_iter().filter(|bot| arena_kit::is_source(bot)));
    }
    let selects = |name: &String, bot: &PathBuf| bot.starts_with(Path::new("example-bots").join(name));
    if let Some(name) = wanted.iter().find(|name| !bots.iter().any(|bot| selects(name, bot))) {
        return Err(format!("example-bots/{name} holds no bot\n  help: give GAME or GAME/BOT").into());
    }
    let mut fresh = true;
    for bot in bots.iter().filter(|bot| wanted.is_empty() || wanted.iter().any(|name| selects(name, bot))) {
        let name = bot.iter().nth(1).unwrap_or_default().to_string_lossy();
        let game = arena_games::find(&name).ok_or_else(|| format!("there is no built-in game named {name}"))?;
        let module = arena_kit::build(bot, arena_kit::default_setup(&*game)?.schema())?;
        fresh &= update(&bot.join("bot.wasm"), &module, check)?;
    }
    Ok(fresh)
}

fn update(path: &Path, module: &[u8], check: bool) -> Result<bool> {
    if fs::read(path).is_ok_and(|committed| committed == module) {
        return Ok(true);
    }
    if check {
        eprintln!("error: {} is stale\n  help: run scripts/build-bots.sh", path.display());
    } else {
        fs::write(path, module)?;
        eprintln!("built {} ({} bytes)", path.display(), module.len());
    }
    Ok(!check)
}

fn folders(parent: &Path) -> Result<Vec<PathBuf>> {
    let mut folders: Vec<_> = fs::read_dir(parent)?.flatten().map(|entry| entry.path()).collect();
    folders.retain(|path| path.is_dir());
    folders.sort();
    Ok(folders)
}
