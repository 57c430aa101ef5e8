//! A results folder with its game, from which any match can be had as a replay, or played again.

use crate::{Fixture, Recorded, Results, Schedule, Submission, Tournament, load_bots};
use arena_play::{Bot, Detail, Error, Game, Guard, Match, Namespace, Record, Replay, Result, Settings, Table, cost};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

pub struct Archive {
    pub results: Results,
    pub schedule: Schedule,
    pub table: Table,
    /// For playing matches again. It is generous, as they did finish once.
    pub guard: Duration,
    pub(crate) settings: Settings,
}

impl Archive {
    /// `settings.instances` is how many matches may be played at once.
    pub fn open(folder: &Path, settings: &Settings) -> Result<Archive> {
        let results = Results::open(folder)?;
        let terms = &results.tournament.terms;
        let table = Game::recall(&terms.game, results.plugin()?.as_deref(), settings)?
            .table(&terms.rules, results.tournament.seats())?;
        Ok(Archive {
            schedule: Schedule::of(&results)?,
            results,
            table,
            guard: Duration::from_secs(60),
            settings: settings.clone(),
        })
    }

    /// Why this folder's bots cannot be run, if they cannot.
    pub fn why_no_bots(&self) -> Option<String> {
        let played_under = self.results.tournament.terms.cost_version;
        if self.results.is_export {
            Some("this is an export, which has no bots".into())
        } else {
            (played_under != cost::VERSION)
                .then(|| format!("it was played under cost table {played_under}, and this arena has {}", cost::VERSION))
        }
    }

    /// With `detail`, the match is played again for its logs and its fuel by turn. That needs the bots, and a thread
    /// with a stack of [`THREAD_STACK`](arena_play::THREAD_STACK) bytes.
    pub fn replay(&self, number: u64, detail: bool) -> Result<Replay> {
        let (fixture, recorded) = self.find(number)?;
        let tournament = &self.results.tournament;
        let names = fixture.entries.iter().map(|&entry| tournament.entries[entry].name.clone()).collect();
        let storage = self.results.storage_for(&fixture)?;
        let mut replay = Replay {
            cost_version: tournament.terms.cost_version,
            digest: recorded.digest,
            needs_storage: storage.iter().any(|namespace| namespace.size() > 0),
            ..Replay::new(&self.table, fixture.seed, names, tournament.contenders(&fixture.entries), recorded.record)
        };
        if detail {
            if let Some(why) = self.why_no_bots() {
                return Err(Error::input(
                    format!("the match cannot be played again for its detail: {why}"),
                    "ask for it without detail",
                ));
            }
            let bots =
                self.load(&fixture.entries, &Settings { instances: self.table.seats, ..self.settings.clone() })?;
            let mut detail = Detail::default();
            let again =
                play_again(tournament, &self.table, self.guard, &fixture, bots.iter(), storage, Some(&mut detail));
            again
                .and_then(|again| replay.record.compare(&again, &self.table, &fixture.seed))
                .map_err(|error| error.within(format!("match {number}")))?;
            replay.detail = detail.seats;
        }
        Ok(replay)
    }

    pub(crate) fn find(&self, number: u64) -> Result<(Fixture, Recorded)> {
        if number >= self.schedule.total {
            return Err(Error::input(
                format!("there is no match {number}"),
                format!("the matches are 0 to {}", self.schedule.total - 1),
            ));
        }
        let found = self.schedule.fixture(number).zip(self.results.recorded(number)?);
        let (fixture, recorded) = found.ok_or_else(|| {
            Error::failure(format!("match {number} is not in {}", self.results.folder.display()))
                .with_help("if the tournament is not finished, run it again to resume")
        })?;
        if fixture.entries != recorded.entries {
            return Err(Error::failure(format!(
                "match {number}: the recorded entries are not the ones that the schedule seats"
            )));
        }
        Ok((fixture, recorded))
    }

    pub(crate) fn load(&self, entries: &[usize], settings: &Settings) -> Result<Vec<Bot>> {
        let tournament = &self.results.tournament;
        let submission = |(&entry, code): (&usize, _)| {
            let name = tournament.entries[entry].name.clone();
            Submission { label: name.clone(), name, code }
        };
        let submissions: Vec<_> = entries.iter().zip(self.results.codes(entries)?).map(submission).collect();
        load_bots(&submissions, &self.table, &tournament.terms, settings, false)
    }
}

/// `bots` and `storage` are by seat.
pub(crate) fn play_again<'a>(
    tournament: &Tournament,
    table: &'a Table,
    guard: Duration,
    fixture: &Fixture,
    bots: impl Iterator<Item = &'a Bot>,
    storage: Vec<Arc<Namespace>>,
    detail: Option<&mut Detail>,
) -> Result<Record> {
    let entrant = |(bot, storage)| tournament.terms.entrant(bot, storage);
    let the_match = Match {
        table,
        seed: fixture.seed,
        entrants: bots.zip(storage).map(entrant).collect(),
        guard: Guard::new(guard),
    };
    let played = the_match
        .play(detail)
        .map_err(|unfinished| unfinished.into_error(|seat| &tournament.entries[fixture.entries[seat.index()]].name));
    Ok(played?.record)
}
