//! A game that has been found and checked, whether it is built in or a plugin.

use crate::plugin::Plugin;
use crate::{Digest, Error, Result, did_you_mean};
use arena_game_api::{About, RuleValues, Rulebook, Schema, Setup};
use arena_sandbox::Settings;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Which rules a result was played under.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameId {
    pub name: String,
    pub version: u32,
    /// The hash of the module, unless the game is built in.
    pub plugin: Option<Digest>,
}

#[derive(Clone)]
pub struct Game {
    rulebook: Arc<dyn Rulebook>,
    pub id: GameId,
    pub plugin: Option<Arc<[u8]>>,
}

/// A game under chosen rules, for a number of seats.
pub struct Table {
    pub game: Game,
    /// Every rule, in the game's order.
    pub rules: RuleValues,
    pub seats: usize,
    pub setup: Box<dyn Setup>,
    pub(crate) schema_json: Arc<[u8]>,
    pub(crate) digest: Digest,
}

impl Game {
    pub fn new(rulebook: Box<dyn Rulebook>, plugin: Option<Arc<[u8]>>) -> Game {
        let About { name, version, .. } = rulebook.about().clone();
        Game {
            id: GameId { name, version, plugin: plugin.as_deref().map(Digest::of) },
            rulebook: rulebook.into(),
            plugin,
        }
    }

    pub fn all_built_in() -> Vec<Game> {
        arena_games::all().into_iter().map(|rulebook| Game::new(rulebook, None)).collect()
    }

    pub fn built_in(name: &str) -> Result<Game> {
        let games = Game::all_built_in();
        games.iter().find(|game| game.id.name.eq_ignore_ascii_case(name.trim())).cloned().ok_or_else(|| {
            let help = did_you_mean(name, games.iter().map(|game| game.id.name.as_str()));
            Error::input(
                format!("there is no built-in game called `{name}`"),
                format!("{help} (A plugin is given by its path.)"),
            )
        })
    }

    /// `settings.instances` is how many matches may be played at once. `name` is for messages.
    pub fn plugin(name: &str, module: &[u8], settings: &Settings) -> Result<Game> {
        let wasm = arena_sandbox::binary_form(module).map_err(|error| Error::loading(name, error))?;
        Ok(Game::new(Box::new(Plugin::load(name, &wasm, settings)?), Some(wasm.into())))
    }

    /// The game that a stored result was played under. `plugin` is the module that was stored with it, if any.
    pub fn recall(id: &GameId, plugin: Option<&[u8]>, settings: &Settings) -> Result<Game> {
        let game = plugin
            .map_or_else(|| Game::built_in(&id.name), |module| Game::plugin("the game's plugin", module, settings))?;
        if game.id.plugin != id.plugin {
            return Err(Error::failure("the game's plugin is not the one that the results were played with"));
        }
        if game.id != *id {
            let message = format!(
                "this was played under version {} of {}, and this arena has version {}",
                id.version, id.name, game.id.version
            );
            return Err(Error::input(message, "use the release of arena that played it"));
        }
        Ok(game)
    }

    pub fn about(&self) -> &About {
        self.rulebook.about()
    }

    /// Rules that are not `given` take their defaults.
    pub fn table(&self, given: &RuleValues, seats: usize) -> Result<Table> {
        let About { name, rules: known, seats: allowed, .. } = self.about();
        if let Some(key) = given.keys().find(|key| known.iter().all(|rule| rule.name != **key)) {
            let help = did_you_mean(key, known.iter().map(|rule| rule.name.as_str()));
            return Err(Error::input(format!("{name} has no rule `{key}`"), help));
        }
        if !allowed.contains(&seats) {
            let help = if seats < *allowed.start() { "add more bots" } else { "seat fewer bots in each match" };
            return Err(Error::input(format!("{name} is for {} players, not {seats}", self.players()), help));
        }
        let rules = known
            .iter()
            .map(|rule| (rule.name.clone(), given.get(&rule.name).unwrap_or(&rule.default).clone()))
            .collect();
        let help = || format!("`arena games {}` lists the rules", if self.plugin.is_some() { "PLUGIN" } else { name });
        let setup = self.rulebook.setup(&rules, seats).map_err(|why| Error::input(why, help()))?;
        let schema_json = serde_json::to_vec(setup.schema()).expect("plain data").into();
        let digest =
            Digest::of_value("arena table", &(&self.id, serde_json::to_string(&rules).expect("plain data"), seats));
        Ok(Table { game: self.clone(), rules, seats, setup, schema_json, digest })
    }

    /// The game under its default rules with the fewest players, for whatever depends on neither, as bindings do.
    pub fn smallest_table(&self) -> Result<Table> {
        self.table(&RuleValues::new(), *self.about().seats.start())
    }

    /// How many can play, in words.
    pub fn players(&self) -> String {
        let (fewest, most) = self.about().seats.clone().into_inner();
        if fewest == most { fewest.to_string() } else { format!("{fewest} to {most}") }
    }
}

impl Table {
    pub fn schema(&self) -> &Schema {
        self.setup.schema()
    }
}
