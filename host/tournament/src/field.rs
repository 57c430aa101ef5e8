//! A tournament with its entries admitted, ready to play.

use crate::{Result, Terms, Tournament, Workers};
use arena_play::{Blob, Bot, Code, Game, Guard, Settings, Venue};

pub struct Field {
    pub tournament: Tournament,
    pub venue: Venue,
    /// By entry.
    pub bots: Vec<Bot>,
    pub workers: Workers,
    /// The edition of the format's draw that new results get.
    pub edition: usize,
}

impl Field {
    /// `disqualified` names the entries that are left out.
    pub fn admit(
        terms: Terms,
        game: &Game,
        mut codes: Vec<Code>,
        disqualified: Vec<String>,
        guard: Guard,
        settings: &Settings,
        jobs: Option<usize>,
    ) -> Result<Field> {
        let tournament = Tournament::new(terms, game, &mut codes, disqualified)?;
        let venue = tournament.terms.venue(game, codes.len(), guard)?;
        let workers = Workers::new(jobs, &venue)?;
        let bots = venue.admit(&codes, settings, workers.jobs())?;
        let edition = tournament.terms.format.latest_edition();
        Ok(Field { tournament, venue, bots, workers, edition })
    }

    /// Every module and script, and the game's plugin. Some may come twice.
    pub(crate) fn blobs(&self) -> impl Iterator<Item = &Blob> {
        let of_bots = self.bots.iter().flat_map(|bot| std::iter::once(&bot.code().module).chain(&bot.code().script));
        of_bots.chain(&self.venue.table.game.plugin)
    }
}
