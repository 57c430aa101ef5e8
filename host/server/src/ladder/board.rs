//! The ladder's standings, worked out as a tournament's are.

use crate::refusal::Result;
use crate::store::{Listing, State, Store, VersionId};
use arena_play::{Contender, Digest};
use arena_tournament::{Entry, Row, Standings, Terms, Tournament};
use std::collections::HashMap;

pub struct Board {
    pub standings: Standings,
    /// By entry.
    pub bots: Vec<Listing>,
}

impl Board {
    /// A match counts among those of its entries that are still in play, so the standings are always of today's field:
    /// wins over a version that has since been replaced are worth nothing.
    pub fn of(store: &Store, terms: &Terms) -> Result<Board> {
        let (bots, out): (Vec<_>, Vec<_>) = store.roster()?.into_iter().partition(|bot| bot.state == State::Active);
        let places: HashMap<_, _> = bots.iter().enumerate().map(|(entry, bot)| (bot.version_id, entry)).collect();
        // The ladder has no digest, so its standings need only know who is a script.
        let entry = |bot: &Listing| {
            let (module, is_script) = (Digest([0; 32]), bot.language.script().is_some());
            let contender =
                Contender { module, script: is_script.then_some(module), limits: terms.limits_for(is_script) };
            Entry { name: bot.name.clone(), contender }
        };
        let disqualified = out.into_iter().filter(|bot| bot.state == State::Disqualified).map(|bot| bot.name).collect();
        let tournament = Tournament { terms: terms.clone(), entries: bots.iter().map(entry).collect(), disqualified };
        let mut standings = Standings::of_matches(&tournament, |visit| {
            Ok(store.each_result(|seats| {
                let in_play = |(version, result)| Some((*places.get(&version)?, result));
                let seats: Vec<_> = seats.into_iter().filter_map(in_play).collect();
                if seats.len() >= 2 {
                    visit(&seats);
                }
            })?)
        })?;
        // The ladder does not show it, and it grows with the square of the entries.
        standings.head_to_head = Vec::new();
        Ok(Board { standings, bots })
    }

    pub fn row_of(&self, version: VersionId) -> Option<&Row> {
        self.standings.standings.iter().find(|row| self.bots[row.entry].version_id == version)
    }
}
