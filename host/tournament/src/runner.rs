//! Plays whatever a results folder still lacks, on all workers.

use crate::queue::{Job, Outcome, Queue};
use crate::results::Finished;
use crate::{Field, Fixture, ResultsWriter, Schedule, Stage, StorageScope, Terms};
use arena_play::{Error, Guard, Match, Result, Unfinished};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// Results are written this often, or when this many bytes have gathered.
const WRITE_EVERY: Duration = Duration::from_millis(100);
const WRITE_AT_SIZE: usize = 1 << 20;
/// Past this, workers wait for the disk.
const MAX_UNWRITTEN: usize = 16 << 20;

/// One part of a tournament that is split between machines.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shard {
    pub index: u32,
    pub count: u32,
}

pub struct Run<'a> {
    pub field: &'a Field,
    pub guard: Duration,
    pub shard: Option<Shard>,
    /// Once set, no more matches are started.
    pub stop: &'a AtomicBool,
    /// Told how many matches are stored, and how many are wanted.
    pub progress: &'a (dyn Fn(u64, u64) + Sync),
}

#[derive(Debug, Default)]
pub struct Ran {
    pub played: u64,
    /// Matches that stalled, or that depend on one that did.
    pub pending: u64,
    pub stalled: Vec<Stalled>,
    /// Entries whose storage made their matches wait for one another.
    pub chained: Vec<String>,
}

#[derive(Debug, serde::Serialize)]
pub struct Stalled {
    pub bot: String,
    #[serde(rename = "match")]
    pub number: u64,
    pub turn: u32,
    pub why: String,
}

impl std::str::FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Shard, Self::Err> {
        let parse = || {
            let (index, count) = text.split_once('/')?;
            Some(Shard { index: index.trim().parse().ok()?, count: count.trim().parse().ok()? })
        };
        parse().filter(|shard| shard.index < shard.count).ok_or("expected I/N, with I from 0 to N - 1")
    }
}

impl Shard {
    pub fn check(self, terms: &Terms) -> Result<()> {
        if terms.storage == StorageScope::Tournament && terms.lanes < self.count {
            let message = format!(
                "this tournament cannot be split {} ways: storage carries from match to match, in {} {}",
                self.count,
                terms.lanes,
                if terms.lanes == 1 { "lane" } else { "lanes" },
            );
            return Err(Error::input(
                message,
                format!("set `lanes = {}` or more, or `storage = \"match\"`", self.count),
            ));
        }
        Ok(())
    }

    fn has(self, terms: &Terms, lane: u32, number: u64) -> bool {
        let unit = if terms.storage == StorageScope::Match { number } else { lane.into() };
        unit % u64::from(self.count) == u64::from(self.index)
    }
}

impl Run<'_> {
    /// A shard plays its part of one stage. Otherwise this goes on until the tournament is done, stalled or stopped.
    pub fn play(&self, writer: &mut ResultsWriter) -> Result<Ran> {
        let terms = &self.field.tournament.terms;
        self.shard.map_or(Ok(()), |shard| shard.check(terms))?;
        let mut ran = Ran::default();
        loop {
            let schedule = Schedule::of(&writer.results)?;
            let Some(stage) = schedule.stages.last() else { return Ok(ran) };
            self.play_stage(stage, schedule.total, writer, &mut ran)?;
            if stage.numbers.end == schedule.total || self.shard.is_some() || ran.pending > 0 || self.stop.load(Relaxed)
            {
                return Ok(ran);
            }
        }
    }

    fn play_stage(&self, stage: &Stage, total: u64, writer: &mut ResultsWriter, ran: &mut Ran) -> Result<()> {
        let tournament = &self.field.tournament;
        let mut stored = Numbers::default();
        writer.results.each_number(&stage.numbers, |number| stored.insert(number - stage.numbers.start))?;
        let ours = |lane| {
            let is_ours =
                move |number: &u64| self.shard.is_none_or(|shard| shard.has(&tournament.terms, lane, *number));
            stage.numbers_in_lane(lane).filter(is_ours)
        };
        let is_missing = |number: &u64| !stored.contains(number - stage.numbers.start);
        let (done, wanted) = match self.shard {
            Some(_) => (0..stage.lanes())
                .flat_map(ours)
                .fold((0, 0), |(done, all), number| (done + u64::from(!is_missing(&number)), all + 1)),
            None => (stage.numbers.start + stored.count, total),
        };
        (self.progress)(done, wanted);

        let upcoming = |lane| {
            Box::new(ours(lane).filter(is_missing).map(|number| stage.fixture(number)))
                as Box<dyn Iterator<Item = Fixture> + Send>
        };
        let keeps_storage = tournament.terms.storage == StorageScope::Tournament;
        let storages = keeps_storage.then(|| writer.results.storage_before(stage.numbers.end)).transpose()?;
        let queue = Queue::new((0..stage.lanes()).map(upcoming).collect(), tournament.entries.len(), storages);
        let crew = Crew {
            run: self,
            board: Mutex::new(Board { queue, failure: None, sleepers: 0, written_at: Instant::now() }),
            changed: Condvar::new(),
            output: Mutex::new(Output { writer, done, wanted, has_failed: false }),
        };
        self.field.workers.pool.broadcast(|_| crew.work());
        crew.write(&mut lock(&crew.output));

        ran.played += lock(&crew.output).done - done;
        let Board { queue, failure, .. } = &mut *lock(&crew.board);
        ran.pending += queue.pending;
        for (fixture, stall) in queue.stalls.drain(..) {
            let bot = tournament.entries[fixture.entries[stall.seat.index()]].name.clone();
            ran.stalled.push(Stalled { bot, number: fixture.number, turn: stall.turn, why: stall.why });
        }
        ran.chained = tournament
            .entries
            .iter()
            .zip(&queue.chained)
            .filter(|(_, chained)| **chained)
            .map(|(entry, _)| entry.name.clone())
            .collect();
        failure.take().map_or(Ok(()), Err)
    }

    fn play_match(&self, Job { fixture, storage }: &Job) -> Result<Outcome> {
        let Field { tournament, table, bots, .. } = self.field;
        let entrant = |(&entry, storage): (&usize, _)| tournament.terms.entrant(&bots[entry], storage);
        let entrants = fixture.entries.iter().zip(storage.iter().cloned()).map(entrant).collect();
        let the_match = Match { table, seed: fixture.seed, entrants, guard: Guard::new(self.guard) };
        // Otherwise the other workers would wait for this match for ever.
        let played = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| the_match.play(None)));
        match played.unwrap_or_else(|_| Err(Error::failure("the arena itself has a bug, shown above").into())) {
            Ok(played) => Ok(Outcome::Finished(Finished::new(fixture.clone(), played))),
            Err(Unfinished::Stalled(stall)) => Ok(Outcome::Stalled(stall)),
            Err(Unfinished::Failed(error)) => Err(error.within(format!("match {}", fixture.number))),
        }
    }
}

/// The workers of one stage. They take turns at writing, so `--jobs 1` is one core.
struct Crew<'a> {
    run: &'a Run<'a>,
    board: Mutex<Board<'a>>,
    changed: Condvar,
    /// Locked before the board, and held while results are taken from it, so that they are written in order.
    output: Mutex<Output<'a>>,
}

struct Board<'a> {
    queue: Queue<'a>,
    failure: Option<Error>,
    sleepers: usize,
    written_at: Instant,
}

struct Output<'a> {
    writer: &'a mut ResultsWriter,
    done: u64,
    wanted: u64,
    has_failed: bool,
}

impl Crew<'_> {
    fn work(&self) {
        let mut board = lock(&self.board);
        while board.failure.is_none() && !self.run.stop.load(Relaxed) {
            let Some(job) = board.queue.take() else {
                if board.queue.is_idle() {
                    break;
                }
                board.sleepers += 1;
                board = self.changed.wait(board).unwrap_or_else(PoisonError::into_inner);
                board.sleepers -= 1;
                continue;
            };
            let unwritten = board.queue.kept_size;
            let is_due = unwritten > WRITE_AT_SIZE || (unwritten > 0 && board.written_at.elapsed() > WRITE_EVERY);
            drop(board);
            if unwritten > MAX_UNWRITTEN {
                self.write(&mut lock(&self.output));
            } else if is_due && let Ok(mut output) = self.output.try_lock() {
                self.write(&mut output);
            }
            let outcome = self.run.play_match(&job);
            board = lock(&self.board);
            match outcome {
                Ok(outcome) => board.queue.give(job, outcome),
                Err(error) => _ = board.failure.get_or_insert(error),
            }
            if board.sleepers > 0 {
                self.changed.notify_all();
            }
        }
        self.changed.notify_all();
    }

    fn write(&self, output: &mut Output) {
        let finished = {
            let mut board = lock(&self.board);
            (board.written_at, board.queue.kept_size) = (Instant::now(), 0);
            std::mem::take(&mut board.queue.kept)
        };
        // Later results may rest on the storage of those that were lost, so after one failure nothing more is written.
        if output.has_failed {
            return;
        }
        match output.writer.add(&finished) {
            Ok(()) => {
                output.done += finished.len() as u64;
                (self.run.progress)(output.done, output.wanted);
            }
            Err(error) => {
                output.has_failed = true;
                lock(&self.board).failure = Some(error);
            }
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A set of small numbers, at a bit each.
#[derive(Default)]
struct Numbers {
    words: Vec<u64>,
    count: u64,
}

impl Numbers {
    fn insert(&mut self, number: u64) {
        let word = (number / 64) as usize;
        self.words.resize(self.words.len().max(word + 1), 0);
        self.words[word] |= 1 << (number % 64);
        self.count += 1;
    }

    fn contains(&self, number: u64) -> bool {
        self.words.get((number / 64) as usize).is_some_and(|word| word >> (number % 64) & 1 == 1)
    }
}
