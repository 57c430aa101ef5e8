//! Plays whatever a results folder still lacks, stage by stage.

use crate::queue::{Assignment, Kept, Outcome, Queue, Upcoming};
use crate::results::Finished;
use crate::stage::Stage;
use crate::{
    Cause, EntryIndex, Error, Field, Lane, MatchNumber, Result, ResultsWriter, Schedule, Shard, Storages, crew,
};
use arena_play::{Stall, Unfinished};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub struct Run<'a> {
    pub field: &'a Field,
    pub shard: Option<Shard>,
    /// Once set, no more matches are started.
    pub stop: &'a AtomicBool,
    /// Told how many matches are stored, and how many are wanted.
    pub progress: &'a (dyn Fn(u64, u64) + Sync),
}

#[derive(Debug, Default)]
pub struct Ran {
    pub played: u64,
    /// Entries whose storage made their matches wait for one another.
    pub chained: Vec<String>,
}

impl Run<'_> {
    /// A shard plays its part of one stage. Otherwise this goes on until the tournament is done or stopped.
    pub fn play(&self, writer: &mut ResultsWriter) -> Result<Ran> {
        let (mut ran, mut schedule) = (Ran::default(), Schedule::of(&writer.results)?);
        let mut storages = writer.results.storage_before(MatchNumber(schedule.drawn()))?;
        while let Some(stage) = schedule.stages.last() {
            storages = self.play_stage(stage, storages, writer, &mut ran)?;
            if schedule.drawn() == schedule.total || self.shard.is_some() || self.stop.load(Relaxed) {
                break;
            }
            schedule.catch_up(&writer.results)?;
        }
        Ok(ran)
    }

    /// Gives `storages` back as the stage leaves them.
    fn play_stage(
        &self,
        stage: &Stage,
        storages: Storages,
        writer: &mut ResultsWriter,
        ran: &mut Ran,
    ) -> Result<Storages> {
        let tournament = &self.field.tournament;
        let mut stored = BitSet::default();
        writer.results.each_number(&stage.numbers, |number| stored.insert(stage.index_of(number)))?;
        let is_missing = |number: &MatchNumber| !stored.contains(stage.index_of(*number));
        let ours = |lane| {
            let is_ours =
                move |number: &MatchNumber| self.shard.is_none_or(|shard| shard.has(&tournament.terms, lane, *number));
            stage.numbers_in(lane).filter(is_ours)
        };
        let (mut done, wanted) = match self.shard {
            Some(_) => {
                let all_ours = || Lane::all(stage.lanes).flat_map(ours);
                (all_ours().filter(|number| !is_missing(number)).count() as u64, all_ours().count() as u64)
            }
            None => (stage.numbers.start.0 + stored.count, tournament.total_matches()),
        };
        (self.progress)(done, wanted);

        let upcoming =
            |lane| -> Upcoming { Box::new(ours(lane).filter(is_missing).map(|number| stage.fixture(number))) };
        let has_forfeited =
            EntryIndex::all(tournament.entries.len()).map(|entry| writer.results.forfeits.contains_key(&entry));
        let queue = Queue::new(Lane::all(stage.lanes).map(upcoming).collect(), storages, has_forfeited.collect());
        let guard_ms = self.field.venue.guard.grace().as_millis() as u64;
        let forfeit =
            |(entry, number, Stall { turn, why, .. })| (entry, Cause::Stalled { number, turn, why, guard_ms });
        let mut write = |Kept { matches, stalls, .. }| {
            writer.add(&matches, stalls.into_iter().map(forfeit).collect())?;
            done += matches.len() as u64;
            ran.played += matches.len() as u64;
            (self.progress)(done, wanted);
            Ok(())
        };
        let queue = crew::work_through(
            queue,
            &self.field.workers,
            self.stop,
            &|assignment| self.play_match(assignment),
            &mut write,
        )?;

        let chained = tournament.entries.iter().zip(queue.chained).filter(|(_, is_chained)| *is_chained);
        ran.chained = chained.map(|(entry, _)| entry.name.clone()).collect();
        queue.failure.map_or(Ok(queue.storages), |(number, why)| Err(Error::InMatch { number, why }))
    }

    fn play_match(&self, Assignment { fixture, storage, absent }: &Assignment) -> Outcome {
        let Field { venue, bots, .. } = self.field;
        let the_match = venue
            .seat(fixture.seed, fixture.entries.iter().map(|&entry| &bots[entry]))
            .with_storage(storage)
            .without(absent);
        // Otherwise the other workers would wait for this match for ever.
        let played = catch_unwind(AssertUnwindSafe(|| the_match.play_with_second_chance(None))).unwrap_or_else(|_| {
            let error = arena_play::Error::Host("the arena itself has a bug, shown above".into());
            Err(Unfinished { error, used_storage: vec![true; storage.len()] })
        });
        played.map(|played| Finished::new(fixture.clone(), absent, played))
    }
}

/// A set of small numbers, at a bit each.
#[derive(Default)]
struct BitSet {
    words: Vec<u64>,
    count: u64,
}

impl BitSet {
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
