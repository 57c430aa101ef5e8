//! The files that make an entrant's machine match the server.

use crate::charter::{Charter, PLUGIN_FILE};
use crate::log::log;
use crate::store::{Kind, Store};
use arena_kit::Language;
use arena_kit::script::ScriptLanguage;
use arena_kit::starter::{Opening, Project};
use arena_play::Result;
use axum::body::Bytes;
use std::collections::BTreeMap;

pub const TOURNAMENT_FILE: &str = "tournament.toml";
const STARTER: &str = "starter";

/// By file name.
pub type Downloads = BTreeMap<String, Bytes>;

pub fn prepare(charter: &Charter, store: &Store) -> Result<Downloads> {
    let mut downloads = Downloads::from([(TOURNAMENT_FILE.into(), charter.file.to_string().into())]);
    downloads.extend(charter.game.plugin.clone().map(|plugin| (PLUGIN_FILE.into(), Bytes::from_owner(plugin))));
    // A plugin for which no opening move can be found has no starter, and can be played all the same.
    let starters = starters(charter, &downloads).inspect_err(|why| log!("no_starters", why = why.to_string()));
    downloads.extend(starters.unwrap_or_default());
    for language in ScriptLanguage::ALL {
        downloads.extend(store.interpreter(language)?.map(|module| (interpreter_file(language.name()), module.into())));
    }
    Ok(downloads)
}

pub fn interpreter_file(language: &str) -> String {
    format!("{language}.wasm")
}

/// What `arena new` writes in each language, with `beside` added.
fn starters(charter: &Charter, beside: &Downloads) -> Result<Downloads, Box<dyn std::error::Error>> {
    let table = charter.game.smallest_table()?;
    let (schema, opening) = (table.schema(), Opening::find(&*table.setup, table.seats)?);
    let check = |bot: &str| format!("arena check {bot} --game {TOURNAMENT_FILE}");
    let compiled =
        Language::ALL.map(|language| (language.name(), Project::bot(STARTER, language, schema, &opening, &check("."))));
    let scripts = charter.accepted().filter_map(Kind::script).map(|language| {
        let play = check(&format!("bot.{}", language.extension()));
        (language.name(), Project::script(STARTER, language, schema, &opening, &play))
    });
    let pack = |(language, project): (&str, Result<Project, arena_kit::Error>)| {
        let folder = tempfile::tempdir()?;
        project?.create(folder.path())?;
        beside.iter().try_for_each(|(name, bytes)| std::fs::write(folder.path().join(name), bytes))?;
        let mut archive = tar::Builder::new(Vec::new());
        archive.mode(tar::HeaderMode::Deterministic);
        archive.append_dir_all(STARTER, folder.path())?;
        Ok((format!("{STARTER}-{language}.tar"), archive.into_inner()?.into()))
    };
    compiled.into_iter().chain(scripts).map(pack).collect()
}
