//! Is one bot stronger than another? Pairs of matches share a seed, and a sequential test stops as soon as it knows.

use crate::{Terms, Workers};
use arena_game_api::Placing;
use arena_play::{Bot, Guard, Match, Result, Seed, Table};
use arena_stats::Sprt;
use rayon::prelude::*;
use std::cmp::Reverse;
use std::time::{Duration, Instant};

/// Batches grow until they take this long, so that little is played in vain and progress is seen.
const BATCH_TIME: Duration = Duration::from_millis(100);

/// A bot, and what messages call it.
pub type Named<'a> = (&'a str, &'a Bot);

pub enum Opposition<'a> {
    /// The two play each other, from each seat.
    EachOther,
    /// The two take turns in one seat against these.
    Field(Vec<Named<'a>>),
}

pub struct Comparison<'a> {
    pub table: &'a Table,
    pub terms: &'a Terms,
    pub guard: Duration,
    pub seed: Seed,
    pub new: Named<'a>,
    pub old: Named<'a>,
    pub opposition: Opposition<'a>,
}

/// The faults that each of the two had in the pairs that counted.
pub type Faults = [u64; 2];

impl Comparison<'_> {
    /// Feeds `test` in schedule order, so the verdict does not depend on the workers, until it has one or `max_pairs`
    /// have been played.
    pub fn run(
        &self,
        workers: &Workers,
        test: &mut Sprt,
        max_pairs: u64,
        progress: &mut dyn FnMut(&Sprt),
    ) -> Result<Faults> {
        let (mut batch, mut faults) = (workers.jobs() as u64, [0; 2]);
        while test.pairs() < max_pairs {
            progress(test);
            let started = Instant::now();
            let numbers = test.pairs()..max_pairs.min(test.pairs() + batch);
            let pairs: Vec<_> =
                workers.pool.install(|| numbers.into_par_iter().map(|number| self.play_pair(number)).collect());
            for pair in pairs {
                let (half_points, [new_faults, old_faults]) = pair?;
                test.add(half_points);
                faults = [faults[0] + new_faults, faults[1] + old_faults];
                if test.verdict().is_some() {
                    return Ok(faults);
                }
            }
            batch *= if started.elapsed() < BATCH_TIME { 2 } else { 1 };
        }
        Ok(faults)
    }

    /// The new bot's score over the pair, out of 4.
    fn play_pair(&self, number: u64) -> Result<(u8, Faults)> {
        let half_points = |order: std::cmp::Ordering| (order as i8 + 1) as u8;
        match &self.opposition {
            Opposition::EachOther => {
                let [there, back] =
                    [self.play(number, &[self.new, self.old])?, self.play(number, &[self.old, self.new])?];
                let points = half_points(there[1].0.rank.cmp(&there[0].0.rank))
                    + half_points(back[0].0.rank.cmp(&back[1].0.rank));
                Ok((points, [there[0].1 + back[1].1, there[1].1 + back[0].1]))
            }
            Opposition::Field(field) => {
                let seat = (number % self.table.seats as u64) as usize;
                let with = |bot| {
                    self.play(number, &[&field[..seat], &[bot], &field[seat..]].concat()).map(|seats| seats[seat])
                };
                let [new, old] = [with(self.new)?, with(self.old)?];
                let merit = |placing: Placing| (Reverse(placing.rank), placing.score);
                Ok((2 * half_points(merit(new.0).cmp(&merit(old.0))), [new.1, old.1]))
            }
        }
    }

    /// Each seat's placing and faults.
    fn play(&self, number: u64, seated: &[Named]) -> Result<Vec<(Placing, u64)>> {
        let entrants = seated.iter().map(|(_, bot)| self.terms.entrant(bot, Default::default()));
        let the_match = Match {
            table: self.table,
            seed: self.seed.for_match(number),
            entrants: entrants.collect(),
            guard: Guard::new(self.guard),
        };
        let played = the_match.play(None).map_err(|unfinished| unfinished.into_error(|seat| seated[seat.index()].0))?;
        Ok(played.record.seats.iter().map(|seat| (seat.placing, seat.fault_count())).collect())
    }
}
