//! Rebuilds the committed modules, with no need for the sandbox. `scripts/build-bots.sh` runs it.

use arena_game_api::{Rulebook, Schema};
use arena_kit::bindings::{self, Bindings};
use arena_kit::starter::{Opening, Project, standalone_manifest};
use arena_kit::{Language, files};
use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

type Result<T> = std::result::Result<T, Box<dyn Error>>;
/// Files to commit, and what they should hold.
type Built = Vec<(PathBuf, Vec<u8>)>;

const BOTS: &str = "example-bots";
const GAMES: &str = "example-games";
/// The features of `example-games/builtin` whose modules are committed.
const BUILT_IN_PLUGINS: [&str; 2] = ["duel", "paint"];

fn main() -> ExitCode {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let outcome = match &arguments[..] {
        [flag, folder] if flag == "--bindings" => write_bindings(Path::new(folder)),
        [flag, folder] if flag == "--starters" => write_starters(Path::new(folder)),
        [flag, wanted @ ..] if flag == "--check" => rebuild(wanted, true),
        wanted => rebuild(wanted, false),
    };
    let Err(why) = outcome else { return ExitCode::SUCCESS };
    eprintln!("error: {why}");
    if let Some(arena_kit::Error::NoToolchain(name)) = why.downcast_ref() {
        eprintln!("  help: run scripts/install-toolchains.sh {name}");
    }
    ExitCode::FAILURE
}

fn write_bindings(folder: &Path) -> Result<()> {
    for game in arena_games::all() {
        let schema = schema(&*game)?;
        let files = all_bindings(&schema).map(|bindings| (bindings.file_name.into(), bindings.text.into())).collect();
        files::write(&folder.join(&schema.game), &files)?;
    }
    Ok(())
}

fn write_starters(folder: &Path) -> Result<()> {
    for game in arena_games::all() {
        let seats = *game.about().seats.start();
        let setup = game.setup(&Default::default(), seats)?;
        let (schema, opening) = (setup.schema(), Opening::find(&*setup, seats)?);
        for language in Language::all().filter(|language| !language.is_script()) {
            let starter = Project::bot("starter", language, schema, &opening, "arena play")?;
            starter.create(&folder.join(&schema.game).join(language.name()))?;
        }
    }
    Ok(Project::plugin("starter")?.create(&folder.join("plugin"))?)
}

fn rebuild(wanted: &[String], check: bool) -> Result<()> {
    let mut projects = Vec::new();
    for parent in folders(Path::new(BOTS))?.into_iter().chain([GAMES.into()]) {
        projects.extend(folders(&parent)?.into_iter().filter(|project| arena_kit::is_source(project)));
    }
    let selects =
        |name: &String, project: &PathBuf| project.starts_with(name) || project.starts_with(Path::new(BOTS).join(name));
    if let Some(name) = wanted.iter().find(|name| !projects.iter().any(|project| selects(name, project))) {
        return Err(format!("there is nothing to build in `{name}`\n  help: give GAME, GAME/BOT or {GAMES}").into());
    }
    projects.retain(|project| wanted.is_empty() || wanted.iter().any(|name| selects(name, project)));

    let mut stale = Vec::new();
    for project in projects {
        let built = if project.starts_with(BOTS) { build_bot(&project)? } else { build_game(&project)? };
        for (path, bytes) in built.into_iter().filter(|(path, bytes)| fs::read(path).ok().as_ref() != Some(bytes)) {
            if check {
                stale.push(path.display().to_string());
            } else {
                fs::write(&path, &bytes)?;
                eprintln!("built {} ({} bytes)", path.display(), bytes.len());
            }
        }
    }
    if stale.is_empty() {
        Ok(())
    } else {
        Err(format!("stale: {}\n  help: run scripts/build-bots.sh", stale.join(", ")).into())
    }
}

fn build_bot(bot: &Path) -> Result<Built> {
    let name = bot.iter().nth(1).unwrap_or_default().to_string_lossy();
    let schema = schema(&*arena_games::find(&name).ok_or(format!("there is no built-in game called `{name}`"))?)?;
    // Building would refresh a committed copy of the bindings, and hide that it was stale.
    let copy = tempfile::tempdir()?;
    let (mut sources, mut built) = (files::read(bot)?, Built::new());
    for bindings in all_bindings(&schema) {
        if sources.remove(bindings.file_name).is_some() {
            built.push((bot.join(bindings.file_name), bindings.text.into()));
        }
    }
    files::write(&copy.path().join(bot), &sources)?;
    built.push((bot.join("bot.wasm"), arena_kit::build(&copy.path().join(bot), &schema)?));
    Ok(built)
}

/// Cargo mixes the whole path of any crate outside a project into its symbols, so the host's crates are copied in.
fn build_game(game: &Path) -> Result<Built> {
    let name = game.file_name().unwrap_or_default().to_string_lossy();
    let stage = arena_kit::cache_folder().join(game);
    if stage.exists() {
        fs::remove_dir_all(&stage)?;
    }
    for host in ["host/game-api", "host/games"].map(Path::new) {
        let mut sources = files::read(host)?;
        sources.insert("Cargo.toml".into(), standalone_manifest(&fs::read_to_string(host.join("Cargo.toml"))?).into());
        files::write(&stage.join(host), &sources)?;
    }
    files::write(&stage, &files::read(game)?)?;
    let manifest = fs::read_to_string(game.join("Cargo.toml"))?.replace("../../host/", "host/");

    let mut built = Built::new();
    for module in if name == "builtin" { BUILT_IN_PLUGINS.to_vec() } else { vec![&*name] } {
        let feature = format!("default = [{module:?}]");
        fs::write(stage.join("Cargo.toml"), manifest.replace("default = [\"paint\"]", &feature))?;
        built.push((game.join(module).with_extension("wasm"), arena_kit::build_alone(&stage)?));
    }
    built.push((game.join("Cargo.lock"), fs::read(stage.join("Cargo.lock"))?));
    Ok(built)
}

fn all_bindings(schema: &Schema) -> impl Iterator<Item = Bindings> {
    Language::all().filter_map(|language| bindings::generate(language, schema))
}

fn schema(game: &dyn Rulebook) -> Result<Schema> {
    Ok(game.setup(&Default::default(), *game.about().seats.start())?.schema().clone())
}

fn folders(parent: &Path) -> Result<Vec<PathBuf>> {
    let mut folders: Vec<_> = fs::read_dir(parent)?.flatten().map(|entry| entry.path()).collect();
    folders.retain(|path| path.is_dir());
    folders.sort();
    Ok(folders)
}
