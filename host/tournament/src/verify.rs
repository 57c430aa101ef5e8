//! Checks a results folder, and names the first match that is not what it should be.
//!
//! Every match is checked against the schedule, its digest and the stored history of storage. That history makes the
//! matches independent, so any of them can then be checked against the rules or played again, in parallel.

use crate::archive::play_again;
use crate::{Archive, Fixture, Recorded, StorageScope, Storages, Workers};
use arena_game_api::Random;
use arena_play::{Bot, Change, Error, Namespace, Result, Seed, Stored};
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::sync::Arc;

const BATCH_MATCHES: usize = 4_096;
const BATCH_BYTES: usize = 32 << 20;

#[derive(Debug, serde::Serialize)]
pub struct Verified {
    /// Matches checked against the schedule and their digests: all of them.
    pub matches: u64,
    /// Of those, how many were checked against the rules.
    pub sampled: u64,
    /// Whether those were also played again by the bots.
    pub with_bots: bool,
}

struct Case {
    fixture: Fixture,
    recorded: Recorded,
    storage: Vec<Arc<Namespace>>,
    is_sampled: bool,
}

impl Archive {
    /// With `sample`, so many matches are drawn afresh from the system's randomness, which no organiser can foresee.
    pub fn verify(&self, sample: Option<u64>, jobs: Option<usize>, progress: &dyn Fn(u64, u64)) -> Result<Verified> {
        let tournament = &self.results.tournament;
        if let Some(entry) = tournament
            .entries
            .iter()
            .find(|entry| entry.contender.limits != tournament.terms.limits_for(entry.contender.script.is_some()))
        {
            return Err(Error::failure(format!("`{}` was given other limits than the tournament's", entry.name)));
        }
        let scripts = tournament.entries.iter().filter(|entry| entry.contender.script.is_some());
        let pins = tournament.terms.interpreters.values().copied();
        // There is one interpreter for each of the two languages.
        if scripts.map(|entry| entry.contender.module).chain(pins).collect::<BTreeSet<_>>().len() > 2 {
            return Err(Error::failure("scripts were run on other interpreters than the pinned ones"));
        }
        if tournament.terms.rank_by != self.table.game.about().rank_by {
            return Err(Error::failure("the standings are not ranked by the game's own rule"));
        }
        let workers = Workers::new(jobs, self.table.seats, &tournament.terms)?;
        let everyone: Vec<_> = (0..tournament.entries.len()).collect();
        let bots =
            self.why_no_bots().is_none().then(|| self.load(&everyone, &workers.fit(&self.settings))).transpose()?;

        let total = self.schedule.total;
        let sampled = sample.map_or(total, |sample| sample.min(total));
        let mut random = Random::new(Seed::generate()?.for_match(0).for_game());
        let (mut storages, mut still_wanted) = (Storages::default(), sampled);
        let (mut batch, mut batch_bytes) = (Vec::new(), 0);
        for number in 0..total {
            // Selection sampling (Knuth's algorithm S).
            let is_sampled = u64::from(random.below((total - number) as u32)) < still_wanted;
            still_wanted -= u64::from(is_sampled);
            let case = self.read_case(number, is_sampled, &mut storages);
            let is_last = case.is_err() || number + 1 == total;
            batch_bytes += case.as_ref().map_or(0, |case| {
                case.recorded.record.replies.len() + case.storage.iter().map(|held| held.size() as usize).sum::<usize>()
            });
            batch.push(case);
            if is_last || batch.len() == BATCH_MATCHES || batch_bytes > BATCH_BYTES {
                self.check_batch(&workers, std::mem::take(&mut batch), bots.as_deref())?;
                batch_bytes = 0;
                progress(number + 1, total);
            }
        }
        Ok(Verified { matches: total, sampled, with_bots: bots.is_some() })
    }

    /// Reads a match, and checks and applies its changes to storage.
    fn read_case(&self, number: u64, is_sampled: bool, storages: &mut Storages) -> Result<Case> {
        let (fixture, recorded) = self.find(number)?;
        let tournament = &self.results.tournament;
        let storage = storages.snapshot(fixture.lane, &fixture.entries);
        if tournament.terms.storage == StorageScope::Tournament && !self.results.is_export {
            let writes = self.results.writes_of(number)?;
            if writes.iter().any(|(lane, entry, _)| *lane != fixture.lane || !fixture.entries.contains(entry)) {
                return Err(Error::failure(format!(
                    "match {number}: storage is recorded for an entry or lane that was not in it"
                )));
            }
            for (&entry, result) in fixture.entries.iter().zip(&recorded.record.seats) {
                let changes: Vec<Change> =
                    writes.iter().filter(|write| write.1 == entry).map(|write| write.2.clone()).collect();
                if Stored::digest(&changes) != result.stored {
                    let name = &tournament.entries[entry].name;
                    return Err(Error::failure(format!(
                        "match {number}: the storage recorded for `{name}` is not what it wrote"
                    )));
                }
            }
            writes.into_iter().for_each(|(lane, entry, change)| storages.apply(lane, entry, change));
        }
        Ok(Case { fixture, recorded, storage, is_sampled })
    }

    fn check_batch(&self, workers: &Workers, batch: Vec<Result<Case>>, bots: Option<&[Bot]>) -> Result<()> {
        let (tournament, table, guard) = (&self.results.tournament, &self.table, self.guard);
        let check = |Case { fixture, recorded: Recorded { record, digest, .. }, storage, is_sampled }| {
            let contenders = tournament.contenders(&fixture.entries);
            let is_intact =
                record.digest_under(tournament.terms.cost_version, table, &fixture.seed, &contenders) == digest;
            // A match that fails its digest is looked into whatever the sample, to say what was changed.
            let checked = match bots {
                _ if is_intact && !is_sampled => Ok(()),
                Some(bots) => play_again(
                    tournament,
                    table,
                    guard,
                    &fixture,
                    fixture.entries.iter().map(|&entry| &bots[entry]),
                    storage,
                    None,
                )
                .and_then(|again| record.compare(&again, table, &fixture.seed)),
                None => record.check(table, &fixture.seed),
            };
            let intact = |()| {
                if is_intact { Ok(()) } else { Err(Error::failure("the digest is not that of the recorded match")) }
            };
            checked.and_then(intact).map_err(|error| error.within(format!("match {}", fixture.number)))
        };
        workers
            .pool
            .install(|| batch.into_par_iter().find_map_first(|case| case.and_then(check).err()))
            .map_or(Ok(()), Err)
    }
}
