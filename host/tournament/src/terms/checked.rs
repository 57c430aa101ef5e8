//! Terms that can be played. There is no other way to have any, so nothing unplayable is ever committed to.

use super::{Draft, frozen};
use crate::format::Scale;
use crate::invalid::{MAX_LANES, MAX_MATCHES, MAX_ROUNDS};
use crate::{Invalid, MAX_ENTRIES};
use arena_game_api::{Placing, RankBy, Seat};
use arena_play::{Digest, Game, Guard, Seed, Table, Venue};
use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;

/// It reads as the [`Draft`] that it was made from. Stored terms are checked too, as far as they can be without the game.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "Draft")]
pub struct Terms(Draft);

impl Terms {
    pub fn new(draft: Draft, game: &Game) -> Result<Terms, Invalid> {
        let terms = Terms::try_from(draft)?;
        terms.table(game, terms.least_entries(game))?;
        Ok(terms)
    }

    /// The fewest entries that fill a table.
    pub fn least_entries(&self, game: &Game) -> usize {
        self.fixed_seats().unwrap_or(*game.about().seats.start()).max(2)
    }

    /// The most entries that can play. Any number from the least to this one can.
    pub fn most_entries(&self, game: &Game) -> usize {
        let least = self.least_entries(game);
        // A table of a fixed size was tried when the terms were made.
        let fits = |entries: &usize| {
            self.check_field(game, *entries).is_ok()
                && (self.fixed_seats().is_some() || self.table(game, *entries).is_ok())
        };
        (least..).take_while(fits).last().unwrap_or(least)
    }

    /// Whether so many entries can be scheduled, with nobody left out.
    pub fn check_field(&self, game: &Game, entries: usize) -> Result<(), Invalid> {
        let needed = self.least_entries(game);
        if entries < needed {
            return Err(Invalid::TooFewEntries { game: game.id.name.clone(), needed, entries });
        }
        self.check_size(entries)?;
        let scale = self.scale(entries);
        let least = (self.format.scheme().least_matches)(&scale);
        if self.matches < least { Err(Invalid::TooFewMatches { entries, seats: scale.seats, least }) } else { Ok(()) }
    }

    /// The part of [`check_field`](Self::check_field) that stored results must pass too.
    pub(crate) fn check_size(&self, entries: usize) -> Result<(), Invalid> {
        if entries > MAX_ENTRIES {
            return Err(Invalid::TooManyEntries);
        }
        if !(2..=entries).contains(&self.seats_for(entries)) {
            return Err(Invalid::OutOfRange("seats"));
        }
        let total = self.total_matches(entries);
        if total > MAX_MATCHES { Err(Invalid::TooManyMatches(total)) } else { Ok(()) }
    }

    /// Where a field of so many entries plays.
    pub fn venue(&self, game: &Game, entries: usize, guard: Guard) -> Result<Venue, Invalid> {
        Ok(Venue { table: self.table(game, entries)?, conditions: self.conditions, guard })
    }

    fn table(&self, game: &Game, entries: usize) -> Result<Table, Invalid> {
        game.table(&self.rules, self.seats_for(entries)).map_err(|why| Invalid::of_table(why, self.format))
    }

    pub(crate) fn scale(&self, entries: usize) -> Scale {
        Scale { entries, seats: self.seats_for(entries), rounds: self.rounds }
    }

    pub fn total_matches(&self, entries: usize) -> u64 {
        self.matches.saturating_mul((self.format.scheme().matches_per_repetition)(&self.scale(entries)))
    }

    /// What one match adds to an entry's standing under the game's own rule.
    pub fn merit(&self, placing: &Placing) -> f64 {
        match self.rank_by {
            RankBy::Score => placing.score as f64,
            _ if placing.won => 1.0,
            RankBy::Points if placing.rank == 1 => 0.5,
            _ => 0.0,
        }
    }

    /// What an organiser publishes before entries close. It binds them to the seed and these terms, and reveals neither.
    /// `None` unless the seed is a generated one, since any other could be guessed from it.
    pub fn commitment(&self, secret: &Seed) -> Option<Digest> {
        let terms = frozen::terms(self).to_string();
        secret.is_generated().then(|| Digest::of_value("arena commitment", &(secret, terms)))
    }

    /// Their frozen form, as far as it decides any one match. `matches` is left out where raising it only appends.
    pub(crate) fn essence(&self) -> Value {
        let matches = if self.format.has_rounds() { self.matches } else { 0 };
        frozen::terms(&Draft { matches, ..self.0.clone() })
    }

    /// The first key in which `other` differs.
    pub fn difference(&self, other: &Terms) -> Option<String> {
        frozen::first_difference(&frozen::terms(self), &frozen::terms(other))
    }
}

impl TryFrom<Draft> for Terms {
    type Error = Invalid;

    fn try_from(draft: Draft) -> Result<Terms, Invalid> {
        let format = draft.format;
        if draft.seats.is_some() && format.is_paired() {
            return Err(Invalid::Misapplied { key: "seats", format });
        }
        if draft.rounds.is_some() && !format.takes_rounds() {
            return Err(Invalid::Misapplied { key: "rounds", format });
        }
        if draft.seats == Some(1) {
            return Err(Invalid::OneSeat);
        }
        let ranges = [
            ("matches", (1..=MAX_MATCHES).contains(&draft.matches)),
            ("seats", draft.seats.is_none_or(|seats| (2..=Seat::MAX_COUNT).contains(&seats))),
            ("rounds", draft.rounds.is_none_or(|rounds| (1..=MAX_ROUNDS).contains(&rounds))),
            ("lanes", (1..=MAX_LANES).contains(&draft.lanes)),
        ];
        match ranges.into_iter().find(|(_, is_in_range)| !is_in_range) {
            Some((key, _)) => Err(Invalid::OutOfRange(key)),
            None => Ok(Terms(draft)),
        }
    }
}

impl std::ops::Deref for Terms {
    type Target = Draft;

    fn deref(&self) -> &Draft {
        &self.0
    }
}

impl Serialize for Terms {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        frozen::terms(self).serialize(serializer)
    }
}
