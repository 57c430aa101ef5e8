//! Checks every match against the schedule, its digest and the stored history of storage. That history makes the
//! matches independent, so any of them can then be checked against the rules or played again, in parallel.

use crate::archive::play_again;
use crate::results::Recorded;
use crate::{Archive, Discrepancy, Error, Fixture, MatchNumber, Result, Storages, Tournament, Workers};
use arena_game_api::Random;
use arena_play::{Bot, Change, Mismatch, Namespace, Seed, Stored, Venue, audit};
use rayon::prelude::*;
use std::sync::Arc;

const BATCH_MATCHES: usize = 4_096;
const BATCH_BYTES: usize = 32 << 20;

struct Case {
    fixture: Fixture,
    recorded: Recorded,
    storage: Vec<Arc<Namespace>>,
    is_sampled: bool,
}

/// The `sampled` matches are drawn afresh from the system's randomness, which no organiser can foresee.
pub fn check(
    archive: &Archive,
    sampled: u64,
    with_bots: bool,
    jobs: Option<usize>,
    progress: &dyn Fn(u64, u64),
) -> Result<()> {
    let (tournament, venue, total) = (&archive.results.tournament, &archive.venue, archive.schedule.total);
    let workers = Workers::new(jobs, venue)?;
    let bots = with_bots.then(|| archive.admit(&tournament.everyone(), workers.jobs())).transpose()?;
    let first_error = |batch: Vec<Result<Case>>| {
        let check = |case: Result<Case>| case?.check(tournament, venue, bots.as_ref());
        workers.pool.install(|| batch.into_par_iter().find_map_first(|case| check(case).err()))
    };

    let mut random = Random::new(Seed::generate()?.for_match(0).for_game());
    let (mut storages, mut still_wanted) = (Storages::default(), sampled);
    let (mut batch, mut batch_bytes) = (Vec::new(), 0);
    for number in 0..total {
        // Selection sampling (Knuth's algorithm S).
        let is_sampled = u64::from(random.below((total - number) as u32)) < still_wanted;
        still_wanted -= u64::from(is_sampled);
        let case = Case::read(archive, MatchNumber(number), is_sampled, &mut storages);
        let is_last = case.is_err() || number + 1 == total;
        batch_bytes += case.as_ref().map_or(0, Case::size);
        batch.push(case);
        if is_last || batch.len() == BATCH_MATCHES || batch_bytes > BATCH_BYTES {
            first_error(std::mem::take(&mut batch)).map_or(Ok(()), Err)?;
            batch_bytes = 0;
            progress(number + 1, total);
        }
    }
    Ok(())
}

impl Case {
    /// Reads a match, and checks and applies its changes to storage.
    fn read(archive: &Archive, number: MatchNumber, is_sampled: bool, storages: &mut Storages) -> Result<Case> {
        let (fixture, recorded) = archive.find(number)?;
        let storage = storages.snapshot(&fixture);
        if archive.results.has_storage() {
            let writes = archive.results.writes_of(number)?;
            if writes.iter().any(|write| write.lane != fixture.lane || !fixture.entries.contains(&write.entry)) {
                return Err(Discrepancy::StrayStorage(number).into());
            }
            for (&entry, result) in fixture.entries.iter().zip(&recorded.record.seats) {
                let own = writes.iter().filter(|write| write.entry == entry);
                if Stored::digest(&own.map(|write| write.change.clone()).collect::<Vec<Change>>()) != result.stored {
                    let entry = archive.results.tournament.entries[entry].name.clone();
                    return Err(Discrepancy::Storage { number, entry }.into());
                }
            }
            writes.into_iter().for_each(|write| storages.apply(write.lane, write.entry, write.change));
        }
        Ok(Case { fixture, recorded, storage, is_sampled })
    }

    fn size(&self) -> usize {
        self.recorded.record.replies.len() + self.storage.iter().map(|held| held.size() as usize).sum::<usize>()
    }

    /// `bots` is by entry.
    fn check(self, tournament: &Tournament, venue: &Venue, bots: Option<&Vec<Bot>>) -> Result<()> {
        let Case { fixture, recorded, storage, is_sampled } = self;
        let Recorded { record, digest, absent, .. } = &recorded;
        let fingerprints = tournament.fingerprints(&fixture.entries, absent);
        let is_intact =
            record.digest_under(tournament.terms.cost_version, &venue.table, &fixture.seed, &fingerprints) == *digest;
        // A match that fails its digest is looked into whatever the sample, to say what was changed.
        let checked = match bots {
            _ if is_intact && !is_sampled => Ok(()),
            Some(bots) => play_again(
                venue,
                &fixture,
                &recorded,
                fixture.entries.iter().map(|&entry| &bots[entry]),
                &storage,
                None,
            ),
            None => audit::check(record, &venue.table, &fixture.seed),
        };
        let intact = if is_intact { Ok(()) } else { Err(Mismatch::OwnDigest.into()) };
        checked.and(intact).map_err(Error::in_match(fixture.number))
    }
}
