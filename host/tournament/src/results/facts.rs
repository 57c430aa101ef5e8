//! What a results folder says of itself.

use super::database::{self, Database};
use crate::{Defaults, Error, Forfeits, Result, Seeding, Tournament};
use arena_play::Game;
use std::path::Path;

/// A folder is in the oldest format that can hold it, so an earlier release reads it whole or not at all.
const FIRST_FORMAT: u32 = 1;
/// It has forfeits, or a later edition of its draw.
const SECOND_FORMAT: u32 = 2;

#[derive(Clone)]
pub struct Facts {
    pub tournament: Tournament,
    pub seeding: Seeding,
    /// Whether this is a copy for publishing, with no bots and no storage.
    pub is_export: bool,
    pub forfeits: Forfeits,
    /// Which edition of the format's draw it has, from 0.
    pub edition: usize,
    /// Release 0.1.0 recorded none.
    pub(crate) defaults: Option<Defaults>,
}

impl Facts {
    pub(super) fn read(database: &Database, folder: &Path) -> Result<Facts> {
        let found = database.version()?;
        if found > SECOND_FORMAT {
            return Err(Error::LaterResults { folder: folder.into(), found });
        }
        database.check_tables()?;
        let facts = Facts {
            tournament: database.required_fact("tournament")?,
            seeding: database.required_fact("seeding")?,
            is_export: database.required_fact("is_export")?,
            forfeits: database.fact("forfeits")?.unwrap_or_default(),
            edition: database.fact("edition")?.unwrap_or(0),
            defaults: database.fact("defaults")?,
        };
        if facts.forfeits.keys().any(|entry| entry.0 >= facts.tournament.entries.len()) {
            return Err(database.unreadable("its `forfeits` is damaged: it names an entry that there is not"));
        }
        if facts.edition > facts.tournament.terms.format.latest_edition() {
            return Err(database.unreadable("its rounds were drawn in a way that this arena does not know"));
        }
        Ok(facts)
    }

    /// Writes them to a database that is new, or holds the same tournament.
    pub(super) fn write(&self, database: &Database) -> Result<()> {
        if database.version()? == 0 {
            database.run(database::SCHEMA)?;
            database.set_fact("seeding", &self.seeding)?;
            database.set_fact("is_export", &self.is_export)?;
            database.set_fact("edition", &self.edition)?;
            self.defaults.iter().try_for_each(|defaults| database.set_fact("defaults", defaults))?;
        }
        // `matches` may have changed.
        database.set_fact("tournament", &self.tournament)?;
        database.set_fact("forfeits", &self.forfeits)?;
        let format = if self.forfeits.is_empty() && self.edition == 0 { FIRST_FORMAT } else { SECOND_FORMAT };
        database.run(&format!("PRAGMA user_version = {format}"))
    }

    /// The defaults that the tournament began with.
    pub fn defaults(&self, game: &Game) -> Defaults {
        self.defaults.clone().unwrap_or_else(|| Defaults::of_first_release(game, &self.tournament.terms))
    }

    /// Why the matches of `other` would not be these, if they would not.
    pub(crate) fn difference(&self, other: &Facts) -> Option<String> {
        let other_seed = || (self.seeding != other.seeding).then(|| "the seed differs".into());
        let other_draw =
            || (self.edition != other.edition).then(|| "it was begun by a release that draws otherwise".into());
        self.tournament.difference(&other.tournament).or_else(other_seed).or_else(other_draw)
    }
}
