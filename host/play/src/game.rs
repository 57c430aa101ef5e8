//! A game that has been found and checked, whether it is built in or a plugin.

use crate::error::in_words;
use crate::plugin::Plugin;
use crate::{Blob, Digest, Error, Mismatch, Result, Unknown};
use arena_game_api::{About, Budgets, RuleValues, Rulebook, Schema, Setup};
use arena_games::history;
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
    pub plugin: Option<Blob>,
}

/// A game under chosen rules, for a number of seats.
pub struct Table {
    pub game: Game,
    pub rules: RuleValues,
    pub seats: usize,
    pub setup: Box<dyn Setup>,
    pub(crate) schema_json: Arc<[u8]>,
    pub(crate) digest: Digest,
}

impl Game {
    pub fn new(rulebook: Box<dyn Rulebook>, plugin: Option<Blob>) -> Game {
        let About { name, version, .. } = rulebook.about().clone();
        let id = GameId { name, version, plugin: plugin.as_ref().map(Blob::digest) };
        Game { id, rulebook: rulebook.into(), plugin }
    }

    pub fn all_built_in() -> Vec<Game> {
        arena_games::all().into_iter().map(|rulebook| Game::new(rulebook, None)).collect()
    }

    pub fn built_in(name: &str) -> Result<Game> {
        let games = Game::all_built_in();
        let found = games.iter().find(|game| game.id.name.eq_ignore_ascii_case(name.trim()));
        found.cloned().ok_or_else(|| Error::UnknownGame(Unknown::new(name, games.iter().map(|game| &game.id.name))))
    }

    /// `settings.instances` is how many referees may be at work at once. `label` is for messages.
    pub fn plugin(label: &str, module: &Blob, settings: &Settings) -> Result<Game> {
        let module = module.assembled(label)?;
        Ok(Game::new(Box::new(Plugin::load(label, &module, settings)?), Some(module)))
    }

    /// The game that a stored result was played under. `plugin` is the module that was stored with it, if any.
    pub fn recall(id: &GameId, plugin: Option<&Blob>, settings: &Settings) -> Result<Game> {
        if plugin.map(Blob::digest) != id.plugin {
            return Err(Mismatch::Plugin.into());
        }
        let Some(module) = plugin else { return Game::recall_built_in(id, history::rulebook_of) };
        let game = Game::plugin("the game's plugin", module, settings)?;
        if game.id == *id { Ok(game) } else { Err(Mismatch::Plugin.into()) }
    }

    /// The game that plays back what was played live.
    pub fn recall_live(id: &GameId) -> Result<Game> {
        Game::recall_built_in(id, history::live_rulebook_of)
    }

    /// The game keeps the recorded `id`, which its digests cover, even if later rules stand in for it.
    fn recall_built_in(id: &GameId, find: fn(&str, u32) -> Option<Box<dyn Rulebook>>) -> Result<Game> {
        match find(&id.name, id.version) {
            Some(rulebook) => Ok(Game { rulebook: rulebook.into(), id: id.clone(), plugin: None }),
            None => Game::built_in(&id.name).and(Err(Error::LaterGame { game: id.name.clone(), version: id.version })),
        }
    }

    pub fn about(&self) -> &About {
        self.rulebook.about()
    }

    /// Every rule at its default, in the game's order.
    pub fn default_rules(&self) -> RuleValues {
        self.about().rules.iter().map(|rule| (rule.name.clone(), rule.default.clone())).collect()
    }

    /// Its default budgets as they were in release 0.1.0. A plugin's cannot have changed, since its hash has not.
    pub fn first_budgets(&self) -> Budgets {
        history::first_budgets(&self.id.name).filter(|_| self.plugin.is_none()).unwrap_or(self.about().budgets)
    }

    /// Digests cover `rules` exactly as given. One that is left out plays at its default, so a rule that the game
    /// gains later changes no old digest.
    pub fn table(&self, rules: &RuleValues, seats: usize) -> Result<Table> {
        let About { name, rules: known, seats: allowed, .. } = self.about();
        if let Some(key) = rules.keys().find(|key| known.iter().all(|rule| rule.name != **key)) {
            let rule = Unknown::new(key, known.iter().map(|rule| &rule.name));
            return Err(Error::UnknownRule { game: name.clone(), rule });
        }
        if !allowed.contains(&seats) {
            return Err(Error::Seats { game: name.clone(), allowed: allowed.clone(), seats });
        }
        let refused = |why: String| Error::BadRule { rule: self.rule_to_blame(rules, seats, &why), why };
        let setup = self.rulebook.setup(rules, seats).map_err(refused)?;
        let schema_json = serde_json::to_vec(setup.schema()).expect("plain data").into();
        let rules_json = serde_json::to_string(rules).expect("plain data");
        let digest = Digest::of_value("arena table", &(&self.id, rules_json, seats));
        Ok(Table { game: self.clone(), rules: rules.clone(), seats, setup, schema_json, digest })
    }

    /// A game gives its `complaint` only in words. The rule to blame is the first without which it has another, or none.
    fn rule_to_blame(&self, rules: &RuleValues, seats: usize, complaint: &str) -> Option<String> {
        let changes_the_answer = |rule: &&String| {
            let mut others = rules.clone();
            others.remove(*rule);
            self.rulebook.setup(&others, seats).err().is_none_or(|other| other != complaint)
        };
        rules.keys().find(changes_the_answer).cloned()
    }

    /// The game under its default rules with the fewest players, for whatever depends on neither, as bindings do.
    pub fn smallest_table(&self) -> Result<Table> {
        self.table(&self.default_rules(), *self.about().seats.start())
    }

    /// How many can play, in words.
    pub fn players(&self) -> String {
        in_words(&self.about().seats)
    }
}

impl Table {
    pub fn schema(&self) -> &Schema {
        self.setup.schema()
    }
}
