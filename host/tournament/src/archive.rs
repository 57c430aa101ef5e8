//! A results folder with its game, from which any match can be had as a replay, or played again.

use crate::results::Recorded;
use crate::{Discrepancy, EntryIndex, Error, Fixture, MatchNumber, Result, Results, Schedule};
use arena_play::{Bot, Detail, Game, Guard, Namespace, Replay, Settings, Venue, audit, cost};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

pub struct Archive {
    pub results: Results,
    pub schedule: Schedule,
    pub venue: Venue,
    settings: Settings,
}

impl Archive {
    /// For playing matches again. It is generous, as they did finish once.
    pub const USUAL_GUARD: Duration = Duration::from_secs(60);

    /// `settings.instances` is how many of a plugin's referees may be at work at once.
    pub fn open(folder: &Path, settings: &Settings, guard: Duration) -> Result<Archive> {
        let results = Results::open(folder)?;
        let terms = &results.tournament.terms;
        let game = Game::recall(&terms.game, results.plugin()?.as_ref(), settings)?;
        let venue = terms.venue(&game, results.tournament.entries.len(), Guard::new(guard))?;
        Ok(Archive { schedule: Schedule::of(&results)?, results, venue, settings: settings.clone() })
    }

    /// Refuses if this folder's bots cannot be run as they were.
    pub fn check_can_play(&self) -> Result<()> {
        self.results.check_has_bots()?;
        match self.results.tournament.terms.cost_version {
            cost::VERSION => Ok(()),
            played_under => Err(arena_play::Error::OtherCostTable { played_under }.into()),
        }
    }

    /// Refuses a match that is not there.
    pub fn check_has(&self, number: MatchNumber) -> Result<()> {
        self.find(number).map(drop)
    }

    /// With `detail`, the match is played again for its logs and its fuel by turn. That needs the bots, and a thread
    /// with a stack of [`THREAD_STACK`](arena_play::THREAD_STACK) bytes.
    pub fn replay(&self, number: MatchNumber, detail: bool) -> Result<Replay> {
        let (fixture, recorded) = self.find(number)?;
        let tournament = &self.results.tournament;
        let storage = self.results.storage_for(&fixture)?;
        let mut found = Detail::default();
        if detail {
            self.check_can_play()?;
            let bots = self.admit(&fixture.entries, 1)?;
            play_again(&self.venue, &fixture, &recorded, &bots, &storage, Some(&mut found))
                .map_err(Error::in_match(number))?;
        }
        let names = fixture.entries.iter().map(|&entry| tournament.entries[entry].name.clone()).collect();
        let fingerprints = tournament.fingerprints(&fixture.entries, &recorded.absent);
        Ok(Replay {
            cost_version: tournament.terms.cost_version,
            digest: recorded.digest,
            needs_storage: storage.iter().any(|namespace| namespace.size() > 0),
            detail: found.seats,
            ..Replay::new(&self.venue.table, fixture.seed, names, fingerprints, recorded.record)
        })
    }

    pub(crate) fn find(&self, number: MatchNumber) -> Result<(Fixture, Recorded)> {
        if number.0 >= self.schedule.total {
            return Err(Error::NoSuchMatch { number, total: self.schedule.total });
        }
        let found = self.schedule.fixture(number).zip(self.results.recorded(number)?);
        let (fixture, recorded) =
            found.ok_or_else(|| Error::NotPlayed { number, folder: self.results.folder.clone() })?;
        if fixture.entries != recorded.entries {
            return Err(Discrepancy::Seating(number).into());
        }
        Ok((fixture, recorded))
    }

    /// With room for so many `matches` at once.
    pub(crate) fn admit(&self, entries: &[EntryIndex], matches: usize) -> Result<Vec<Bot>> {
        Ok(self.venue.admit(&self.results.codes(entries)?, &self.settings, matches)?)
    }
}

/// Plays a recorded match again, and refuses if it goes otherwise. `bots` and `storage` are by seat.
pub(crate) fn play_again<'a>(
    venue: &'a Venue,
    fixture: &Fixture,
    recorded: &'a Recorded,
    bots: impl IntoIterator<Item = &'a Bot>,
    storage: &'a [Arc<Namespace>],
    detail: Option<&mut Detail>,
) -> arena_play::Result<()> {
    let again = venue.seat(fixture.seed, bots).with_storage(storage).without(&recorded.absent).play(detail)?;
    audit::compare(&recorded.record, &again.record, &venue.table, &fixture.seed)
}
