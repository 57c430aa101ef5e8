//! The ladder's standings, worked out as a tournament's are.

use crate::store::Store;
use crate::{Board, Charter, Listing, Result, State};
use arena_tournament::{EntryIndex, Row, Standings};
use std::collections::HashMap;

/// A match counts among those of its entries that are still in play, so the standings are always of today's field:
/// wins over a version that has since been replaced are worth nothing.
pub fn board(store: &Store, charter: &Charter) -> Result<Board> {
    let (bots, out): (Vec<_>, Vec<_>) = store.roster()?.into_iter().partition(|bot| bot.state == State::Active);
    let entries = || EntryIndex::all(bots.len()).zip(&bots);
    let row = |(entry, bot): (_, &Listing)| Row::new(entry, &bot.name, bot.language.is_script());
    let in_play: HashMap<_, _> = entries().map(|(entry, bot)| (bot.version_id, entry)).collect();
    // It has no row, so it is struck from its matches.
    let replaced = EntryIndex(bots.len());
    let mut standings = Standings::of_matches(&charter.terms, entries().map(row).collect(), |visit| {
        store.each_result(|seats| {
            let seated = |(version, result)| (in_play.get(&version).copied().unwrap_or(replaced), result);
            visit(&seats.into_iter().map(seated).collect::<Vec<_>>());
        })
    })?;
    // The ladder does not show it, and it grows with the square of the entries.
    standings.head_to_head = Vec::new();
    standings.disqualified =
        out.into_iter().filter(|bot| bot.state == State::Disqualified).map(|bot| bot.name).collect();
    Ok(Board { standings, bots, life: store.life()?.under(charter.settings.deadline) })
}
