//! The files that make an entrant's machine match the contest's.

use crate::{Charter, Error, Result, log};
use arena_kit::Language;
use arena_kit::starter::{Opening, Project};
use arena_play::Blob;
use arena_tournament::file::spell_out;
use std::collections::BTreeMap;

pub const TOURNAMENT_FILE: &str = "tournament.toml";
const PLUGIN_FILE: &str = "game.wasm";
const STARTER: &str = "starter";

/// By file name.
pub type Downloads = BTreeMap<String, Blob>;

/// A tournament file with the contest's terms, which names no entries and holds nothing private.
pub fn tournament_file(charter: &Charter) -> Result<toml::Table> {
    spell_out(&charter.terms, &charter.game, PLUGIN_FILE, charter.guard).map_err(Error::failed)
}

/// The game's plugin, if it is one.
fn plugin(charter: &Charter) -> Option<(String, Blob)> {
    charter.game.plugin.clone().map(|plugin| (PLUGIN_FILE.into(), plugin))
}

/// The plugin and the interpreters that the [`tournament_file`] needs.
pub fn modules(charter: &Charter) -> Downloads {
    let interpreters =
        charter.interpreters.iter().map(|(language, module)| (format!("{language}.wasm"), module.clone()));
    interpreters.chain(plugin(charter)).collect()
}

pub fn prepare(charter: &Charter) -> Result<Downloads> {
    let mut downloads =
        Downloads::from([(TOURNAMENT_FILE.into(), Blob::new(tournament_file(charter)?.to_string().into_bytes()))]);
    downloads.extend(plugin(charter));
    // A plugin for which no opening move can be found has no starter, and can be played all the same.
    let starters = starters(charter, &downloads).inspect_err(|why| log!("no_starters", why = why.to_string()));
    downloads.extend(starters.unwrap_or_default());
    downloads.extend(modules(charter));
    Ok(downloads)
}

/// A starter project in each language that the contest can take, with `beside` added.
fn starters(charter: &Charter, beside: &Downloads) -> Result<Downloads, Box<dyn std::error::Error>> {
    let table = charter.game.smallest_table()?;
    let opening = Opening::find(&*table.setup, table.seats)?;
    let pack = |language: Language| {
        let bot = if language.is_script() { format!("bot.{}", language.extension()) } else { ".".into() };
        let try_it = format!("arena check {bot} --game {TOURNAMENT_FILE}");
        let folder = tempfile::tempdir()?;
        Project::bot(STARTER, language, table.schema(), &opening, &try_it)?.create(folder.path())?;
        beside.iter().try_for_each(|(name, bytes)| std::fs::write(folder.path().join(name), bytes))?;
        let mut archive = tar::Builder::new(Vec::new());
        archive.mode(tar::HeaderMode::Deterministic);
        archive.append_dir_all(STARTER, folder.path())?;
        Ok((format!("{STARTER}-{language}.tar"), Blob::new(archive.into_inner()?)))
    };
    Language::all()
        .filter(|language| !language.is_script() || charter.interpreters.contains_key(language))
        .map(pack)
        .collect()
}
