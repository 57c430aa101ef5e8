//! Finds the bots of one game, reading or building each once.

use crate::{BotFile, Building, Error, FileKind, Interpreters, Origin, Pins, Result, house_names};
use arena_kit::house;
use arena_play::{Blob, Code, Table, Unknown};
use std::collections::HashMap;

pub struct Library<'a> {
    table: &'a Table,
    building: Building,
    interpreters: Interpreters,
    found: HashMap<Origin, BotFile>,
}

impl<'a> Library<'a> {
    /// Any table of the game will do.
    pub fn new(table: &'a Table, pins: Pins, building: Building) -> Library<'a> {
        Library { table, building, interpreters: Interpreters::pinned(pins), found: HashMap::new() }
    }

    pub fn code(&mut self, name: &str, origin: &Origin) -> Result<Code> {
        self.file(origin)?.code(name, &origin.to_string(), |language| self.interpreters.get(language))
    }

    /// A bot under the name that it has by default.
    pub fn bot(&mut self, origin: &Origin) -> Result<Code> {
        self.code(&origin.default_name(), origin)
    }

    /// Bots as they are named on the command line.
    pub fn typed(&mut self, texts: &[String]) -> Result<Vec<Code>> {
        texts.iter().map(|text| self.bot(&Origin::typed(text))).collect()
    }

    pub fn house_bots(&mut self) -> Result<Vec<Code>> {
        house_names(self.table).into_iter().map(|name| self.bot(&Origin::House(name.into()))).collect()
    }

    pub fn file(&mut self, origin: &Origin) -> Result<BotFile> {
        if let Some(file) = self.found.get(origin) {
            return Ok(file.clone());
        }
        let file = self.fetch(origin)?;
        self.found.insert(origin.clone(), file.clone());
        Ok(file)
    }

    fn fetch(&self, origin: &Origin) -> Result<BotFile> {
        let game = &self.table.game.id.name;
        match origin {
            Origin::House(name) => match house::find(game, name) {
                Some(module) => Ok(BotFile { kind: FileKind::Module, bytes: Blob::new(module) }),
                None => {
                    Err(Error::UnknownHouseBot { game: game.clone(), bot: Unknown::new(name, house_names(self.table)) })
                }
            },
            Origin::Path(path) if !path.exists() && house::find(game, &origin.to_string()).is_some() => {
                Err(Error::BareHouseName(origin.to_string()))
            }
            Origin::Path(path) => BotFile::read(path, self.building, Some(self.table.schema())),
        }
    }
}
