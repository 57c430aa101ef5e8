//! The one way to set up a match. A tournament, a trial, a ladder and a replay that is checked all come here, so they
//! cannot differ in the limits that a bot gets, in what becomes of its storage, or in what a stall means.

use crate::{Bot, Code, Conditions, Guard, Loader, Match, MatchSeed, Result, Settings, Table};

pub struct Venue {
    pub table: Table,
    pub conditions: Conditions,
    pub guard: Guard,
}

impl Venue {
    /// The same in all but the number of seats.
    pub fn for_seats(&self, seats: usize) -> Result<Venue> {
        Ok(Venue { table: self.table.game.table(&self.table.rules, seats)?, ..*self })
    }

    /// Admits bots to a new sandbox, with room for `matches` at once. The error is that of the first one refused.
    pub fn admit(&self, codes: &[Code], settings: &Settings, matches: usize) -> Result<Vec<Bot>> {
        let mut loader = Loader::for_matches(settings, matches, self.table.seats, codes)?;
        self.admit_each(codes, &mut loader).into_iter().collect()
    }

    /// Admits or refuses each bot, in order. They stay good for the same venue with other seats.
    pub fn admit_each(&self, codes: &[Code], loader: &mut Loader) -> Vec<Result<Bot>> {
        let programs = codes.iter().zip(loader.load(codes));
        programs.map(|(code, program)| Bot::new(code, program?, &self.table, self.conditions.limits_of(code))).collect()
    }

    /// A match between `bots`, one for each seat. They have empty storage, unless it is [given](Match::with_storage).
    pub fn seat<'a>(&'a self, seed: MatchSeed, bots: impl IntoIterator<Item = &'a Bot>) -> Match<'a> {
        Match::new(&self.table, self.conditions.storage, self.guard, seed, bots.into_iter().collect())
    }
}
