//! Checks that every script ran on the one interpreter of its language. An organiser who could swap that could make
//! any script play as they liked.

use crate::{Discrepancy, Entry, Result, Results, Tournament};
use arena_kit::Language;
use arena_library::Pins;
use std::collections::BTreeMap;

/// Gives the interpreters of the languages that have no pin, as far as the folder holds them.
pub fn check(results: &Results, is_committed: bool) -> Result<Pins> {
    let pins = &results.tournament.terms.interpreters;
    let scripts = results.tournament.entries.iter().rev().filter(|entry| entry.fingerprint.script.is_some());
    let mut others: BTreeMap<_, _> = scripts.map(|entry| (entry.fingerprint.module, entry.name.clone())).collect();
    others.retain(|module, _| pins.values().all(|pin| pin != module));

    let mut unpinned = Pins::new();
    let open_languages = Language::scripts().filter(|language| !pins.contains_key(language.name())).count();
    for (position, (used, entry)) in others.into_iter().enumerate() {
        if results.is_export && !results.blob_path(used).exists() {
            // It may be for a language that has no pin. That is no proof that the pins were kept.
            if position >= open_languages || (is_committed && !pins.is_empty()) {
                return Err(Discrepancy::UnpinnedInterpreter { entry, used }.into());
            }
            continue;
        }
        let module = results.blob(used, &entry)?;
        let language = match module.interprets()[..] {
            [language] if Language::named(language).is_some_and(Language::is_script) => language.to_string(),
            _ => return Err(Discrepancy::NoInterpreter { entry, used }.into()),
        };
        if let Some(&expected) = pins.get(&language).or(unpinned.get(&language)) {
            return Err(Discrepancy::Interpreter { entry, language, used, expected }.into());
        }
        unpinned.insert(language, used);
    }
    Ok(unpinned)
}

/// A script's hash does not say what language it is in, so people must check that it ran as the one that was entered.
pub fn languages(tournament: &Tournament, unpinned: &Pins) -> BTreeMap<String, String> {
    let known = || tournament.terms.interpreters.iter().chain(unpinned);
    let language_of = |entry: &Entry| {
        let (language, _) = known().find(|(_, module)| **module == entry.fingerprint.module)?;
        Some((entry.name.clone(), language.clone()))
    };
    tournament.entries.iter().filter(|entry| entry.fingerprint.script.is_some()).filter_map(language_of).collect()
}
