//! Finds bots' code, reading or building each once.

use crate::load::{kit_error, module, read};
use arena_kit::house;
use arena_kit::script::{self, ScriptLanguage};
use arena_play::{BotCode, Digest, Error, Game, Result, Table, did_you_mean};
use arena_tournament::{Source, Submission, Terms};
use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

pub struct Library<'a> {
    terms: &'a Terms,
    /// The smallest that the terms allow.
    pub table: Table,
    /// Building a project can run its code, so a tournament file may not unless the user says so.
    may_build: bool,
    found: HashMap<Source, BotCode>,
    interpreters: HashMap<ScriptLanguage, Arc<[u8]>>,
}

impl<'a> Library<'a> {
    pub fn new(game: &Game, terms: &'a Terms, may_build: bool) -> Result<Library<'a>> {
        let table = game.table(&terms.rules, terms.seats.unwrap_or(*game.about().seats.start()))?;
        Ok(Library { terms, table, may_build, found: HashMap::new(), interpreters: HashMap::new() })
    }

    /// Bots as they are named on the command line.
    pub fn typed(&mut self, texts: &[String]) -> Result<Vec<Submission>> {
        let sources = texts.iter().map(|text| Source::parse(text, Path::new("")));
        sources.map(|source| self.submission(source.default_name(), &source)).collect()
    }

    fn house_names(&self) -> Vec<&'static str> {
        // A plugin has house bots only if it is one of the built-in games, compiled.
        let marker = |table: &Table| table.schema().marker();
        let built_in = Game::built_in(&self.table.game.id.name).and_then(|game| game.smallest_table());
        if built_in.is_ok_and(|table| marker(&table) == marker(&self.table)) {
            house::names(&self.table.game.id.name)
        } else {
            Vec::new()
        }
    }

    pub fn house_bots(&mut self) -> Result<Vec<Submission>> {
        self.typed(&self.house_names().iter().map(|name| format!("house:{name}")).collect::<Vec<_>>())
    }

    pub fn submission(&mut self, name: String, source: &Source) -> Result<Submission> {
        if !self.found.contains_key(source) {
            let code = self.fetch(source)?;
            self.found.insert(source.clone(), code);
        }
        Ok(Submission { name, label: source.to_string(), code: self.found[source].clone() })
    }

    fn fetch(&mut self, source: &Source) -> Result<BotCode> {
        let game = &self.table.game.id.name;
        let path = match source {
            Source::Path(path) => path,
            Source::House(name) => {
                let missing = || {
                    Error::input(
                        format!("{game} has no house bot called `{name}`"),
                        did_you_mean(name, self.house_names()),
                    )
                };
                return Ok(BotCode { module: house::find(game, name).ok_or_else(missing)?.into(), script: None });
            }
        };
        if !path.exists() && path.to_str().is_some_and(|name| house::find(game, name).is_some()) {
            return Err(
                Error::unreadable(path, "there is no such file").with_help(format!("did you mean `house:{source}`?"))
            );
        }
        match ScriptLanguage::locate(path) {
            Some((language, script)) => {
                Ok(BotCode { script: Some(read(&script)?.into()), module: self.interpreter(language)? })
            }
            None => {
                Ok(BotCode { module: module(path, self.may_build, Some(self.table.schema()))?.into(), script: None })
            }
        }
    }

    fn interpreter(&mut self, language: ScriptLanguage) -> Result<Arc<[u8]>> {
        if let Some(module) = self.interpreters.get(&language) {
            return Ok(module.clone());
        }
        let name = language.name();
        let module = match (script::interpreter(language), self.terms.interpreters.get(name)) {
            (Err(arena_kit::Error::NoInterpreter(_)), Some(pinned)) => Err(not_pinned(name, pinned, None)),
            (Ok(module), Some(pinned)) if Digest::of(&module) != *pinned => {
                Err(not_pinned(name, pinned, Some(Digest::of(&module))))
            }
            (found, _) => found.map_err(kit_error),
        }?;
        Ok(self.interpreters.entry(language).or_insert(module.into()).clone())
    }
}

fn not_pinned(language: &str, pinned: &Digest, own: Option<Digest>) -> Error {
    let own = own.map_or("you have none".into(), |own| format!("yours is {own}"));
    Error::input(
        format!("this tournament's {language} interpreter is {pinned}, and {own}"),
        format!("fuel depends on the build, so get the organiser's: `arena interpreter install {language} FILE`"),
    )
}
