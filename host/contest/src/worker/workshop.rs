//! A worker's trials and matches, under the contest's terms.

use super::channel::{Channel, send};
use super::job::{Brief, FinalJob, LadderSeating, Outcome, Reply};
use crate::store::Finished;
use crate::{Cost, VersionId};
use arena_kit::Language;
use arena_library::{BotFile, Building, Library};
use arena_play::{
    Blob, Bot, Code, Detail, Error, Game, Guard, Loader, MatchSeed, Namespace, Played, Replay, SeatDetail, Settings,
    Unfit, Venue,
};
use arena_tournament::rulings::{self, Lifting};
use arena_tournament::{Defaults, Field, ResultsWriter, Run, Terms, Trial, TrialReport, stored_sizes};
use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

/// Past one of these, the bots that are ready to play are forgotten, and come from the disk's cache again.
const MAX_READY: usize = 512;
const MAX_READY_BYTES: usize = 128 << 20;
/// What a ladder's replay keeps for each seat, so that one noisy bot cannot crowd out everyone's replays.
const MAX_LOG: usize = 64 << 10;
const MAX_FAULTS: usize = 100;

/// A job that fails is the contest's own failure, whatever the cause, and only its message goes back.
pub type Attempt<T> = Result<T, Box<dyn std::error::Error>>;

pub struct Workshop {
    pub channel: Channel,
    /// With the fewest seats that the terms allow.
    pub venue: Venue,
    pub settings: Settings,
    terms: Terms,
    defaults: Defaults,
    trial_time: Duration,
    interpreters: HashMap<Language, Blob>,
    ready: Option<Ready>,
}

/// The ladder's bots that have been admitted already.
struct Ready {
    loader: Loader,
    /// The most seats that the loader has room for.
    room: usize,
    bots: HashMap<VersionId, Bot>,
}

impl Workshop {
    pub fn new(channel: Channel, settings: Settings) -> Attempt<Workshop> {
        let Brief { terms, plugin, guard, trial_time } = channel.receive()?;
        let (terms, defaults): (Terms, _) = serde_json::from_str(&terms)?;
        let game = Game::recall(&terms.game, plugin.as_ref(), &settings)?;
        let venue = terms.venue(&game, terms.least_entries(&game), Guard::new(guard))?;
        Ok(Workshop {
            channel,
            venue,
            settings,
            terms,
            defaults,
            trial_time,
            interpreters: HashMap::new(),
            ready: None,
        })
    }

    fn code(&mut self, name: &str, file: &BotFile) -> Attempt<Code> {
        file.code(name, name, |language| {
            if !self.interpreters.contains_key(&language) {
                self.interpreters.insert(language, self.channel.fetch(&Reply::WantsInterpreter(language))?);
            }
            Ok(self.interpreters[&language].clone())
        })
    }

    fn code_of(&mut self, name: &str, version: VersionId) -> Attempt<Code> {
        let file = self.channel.fetch(&Reply::WantsFile(version))?;
        self.code(name, &file)
    }

    pub fn try_out(&mut self, name: &str, file: &BotFile, seats: usize) -> Attempt<Result<TrialReport, Unfit>> {
        let opponents = Library::new(&self.venue.table, Default::default(), Building::Forbidden).house_bots()?;
        let trial = Trial {
            venue: self.venue.for_seats(seats)?,
            bot: self.code(name, file)?,
            opponents,
            time: self.trial_time,
        };
        match trial.run(&self.settings) {
            Err(Error::Unfit(unfit)) => Ok(Err(unfit)),
            tried => Ok(Ok(tried?)),
        }
    }

    pub fn play(&mut self, seed: MatchSeed, seats: Vec<LadderSeating>) -> Attempt<Outcome> {
        let (bots, venue) = (self.admit(&seats)?, self.venue.for_seats(seats.len())?);
        let storage: Vec<_> = seats.into_iter().map(|seat| Arc::new(namespace_of(seat))).collect();
        let the_match = venue.seat(seed, &bots).with_storage(&storage);
        let (mut detail, started) = (Detail::default(), Instant::now());
        let played = match the_match.play_with_second_chance(Some(&mut detail)).map_err(Error::from) {
            Err(Error::Stalled(stall)) => return Ok(Outcome::Stalled(stall, started.elapsed())),
            played => played?,
        };
        let costs = costs_of(&played, &detail.times, started.elapsed());
        detail.seats.iter_mut().for_each(shorten);
        let replay = Replay { plugin: None, ..Replay::of(&the_match, played.record, detail.seats) };
        Ok(Outcome::Finished(
            Finished {
                digest: played.digest,
                changes: played.storage.into_iter().map(|stored| stored.changes).collect(),
                replay: Blob::new(replay.to_bytes()),
                seats: replay.record.seats,
            },
            costs,
        ))
    }

    fn admit(&mut self, seats: &[LadderSeating]) -> Attempt<Vec<Bot>> {
        let mut ready = match self.ready.take().filter(|ready| ready.room >= seats.len() && !ready.is_full()) {
            Some(ready) => ready,
            None => {
                let room = seats.len().next_power_of_two();
                Ready { loader: Loader::new(&self.settings, room)?, room, bots: HashMap::new() }
            }
        };
        let new: Vec<_> = seats.iter().filter(|seat| !ready.bots.contains_key(&seat.version)).collect();
        let codes = new.iter().map(|seat| self.code_of(&seat.name, seat.version)).collect::<Attempt<Vec<_>>>()?;
        for (seat, bot) in new.into_iter().zip(self.venue.admit_each(&codes, &mut ready.loader)) {
            ready.bots.insert(seat.version, bot?);
        }
        let ready = self.ready.insert(ready);
        Ok(seats.iter().map(|seat| ready.bots[&seat.version].clone()).collect())
    }

    /// Whatever the results folder already holds is kept, whether it was played here or elsewhere.
    pub fn play_final(&mut self, job: FinalJob) -> Attempt<()> {
        let codes = job.entries.iter().map(|(name, version)| self.code_of(name, *version)).collect::<Attempt<_>>()?;
        let (terms, game) = (self.terms.clone(), &self.venue.table.game);
        let mut field = Field::admit(terms, game, codes, job.left_out, self.venue.guard, &self.settings, job.jobs)?;
        field.edition = job.edition.unwrap_or(field.edition);
        let mut writer = ResultsWriter::for_field(&job.folder, &field, job.seeding, self.defaults.clone(), None)?;
        rulings::apply(&mut writer, &field, &job.forfeiting, Lifting::Allowed)?;
        let progress = |done, wanted| send(&Reply::<()>::Progress { done, wanted });
        Run { field: &field, shard: None, stop: &AtomicBool::new(false), progress: &progress }.play(&mut writer)?;
        Ok(())
    }
}

impl Ready {
    fn is_full(&self) -> bool {
        let size = |bot: &Bot| bot.code().script.as_ref().unwrap_or(&bot.code().module).len();
        self.bots.len() > MAX_READY || self.bots.values().map(size).sum::<usize>() > MAX_READY_BYTES
    }
}

/// Each seat's own time and bytes, with an equal share of what no one seat accounts for.
fn costs_of(played: &Played, times: &[Duration], elapsed: Duration) -> Vec<Cost> {
    let (common_bytes, own_bytes) = stored_sizes(played);
    // The seats' times are samples, so in any one match they may add up to more than the whole.
    let seconds = elapsed.as_secs_f64() - times.iter().sum::<Duration>().as_secs_f64();
    let share = Cost { seconds, bytes: common_bytes as f64 }.times(1.0 / times.len() as f64);
    times
        .iter()
        .zip(own_bytes)
        .map(|(time, bytes)| share.plus(Cost { seconds: time.as_secs_f64(), bytes: bytes as f64 }))
        .collect()
}

fn namespace_of(seat: LadderSeating) -> Namespace {
    let mut namespace = Namespace::default();
    seat.storage.into_iter().for_each(|change| _ = namespace.apply(change));
    namespace
}

fn shorten(detail: &mut SeatDetail) {
    detail.faults.truncate(MAX_FAULTS);
    if detail.log.len() > MAX_LOG {
        detail.log.truncate(MAX_LOG);
        detail.log.extend_from_slice(b"\n[log cut]\n");
    }
}
