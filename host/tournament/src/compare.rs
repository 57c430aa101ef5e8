//! Is one bot stronger than another? Pairs of matches share a seed, and a sequential test stops as soon as it knows.

use crate::Workers;
use arena_game_api::Placing;
use arena_play::{Bot, Code, Game, Result, Seed, Settings, Venue};
use arena_stats::Sprt;
use rayon::prelude::*;
use std::cmp::Reverse;
use std::time::{Duration, Instant};

/// Batches grow until they take this long, so that little is played in vain and progress is seen.
const BATCH_TIME: Duration = Duration::from_millis(100);

pub enum Opposition {
    /// The two play each other, from each seat.
    EachOther,
    /// The two take turns in one seat against these.
    Field(Vec<Code>),
}

pub struct Comparison {
    venue: Venue,
    workers: Workers,
    seed: Seed,
    new: Bot,
    old: Bot,
    /// `None` if they play each other.
    field: Option<Vec<Bot>>,
}

/// The faults that each of the two had in the pairs that counted.
pub type Faults = [u64; 2];

impl Opposition {
    /// Each other at a table for two. Otherwise the house bots, and as many of the `old` bot as the table still lacks.
    /// Without a number of `seats`, it is any that the game allows.
    pub fn usual(game: &Game, seats: Option<usize>, mut house_bots: Vec<Code>, old: &Code) -> Opposition {
        let (fewest, most) = seats.map_or(game.about().seats.clone().into_inner(), |seats| (seats, seats));
        if most <= 2 {
            return Opposition::EachOther;
        }
        house_bots.resize(house_bots.len().clamp(fewest - 1, most - 1), old.clone());
        Opposition::Field(house_bots)
    }
}

impl Comparison {
    /// `venue` may have any number of seats, as the opposition decides that.
    pub fn new(
        venue: &Venue,
        [new, old]: [Code; 2],
        opposition: Opposition,
        seed: Seed,
        settings: &Settings,
        jobs: Option<usize>,
    ) -> Result<Comparison> {
        let field = match opposition {
            Opposition::EachOther => None,
            Opposition::Field(field) => Some(field),
        };
        let venue = venue.for_seats(field.as_ref().map_or(2, |field| field.len() + 1))?;
        let workers = Workers::new(jobs, &venue)?;
        let everyone: Vec<_> = [new, old].into_iter().chain(field.iter().flatten().cloned()).collect();
        let mut bots = venue.admit(&everyone, settings, workers.jobs())?;
        let (new, old) = (bots.remove(0), bots.remove(0));
        Ok(Comparison { venue, workers, seed, new, old, field: field.map(|_| bots) })
    }

    /// Feeds `test` in schedule order, so the verdict does not depend on the workers, until it has one or `max_pairs`
    /// have been played.
    pub fn run(&self, test: &mut Sprt, max_pairs: u64, progress: &mut dyn FnMut(&Sprt)) -> Result<Faults> {
        let (mut batch, mut faults) = (self.workers.jobs() as u64, [0; 2]);
        while test.pairs() < max_pairs {
            progress(test);
            let started = Instant::now();
            let numbers = test.pairs()..max_pairs.min(test.pairs() + batch);
            let pairs: Vec<_> =
                self.workers.pool.install(|| numbers.into_par_iter().map(|number| self.play_pair(number)).collect());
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
        match &self.field {
            None => {
                let [there, back] =
                    [self.play(number, [&self.new, &self.old])?, self.play(number, [&self.old, &self.new])?];
                let points = half_points(there[1].0.rank.cmp(&there[0].0.rank))
                    + half_points(back[0].0.rank.cmp(&back[1].0.rank));
                Ok((points, [there[0].1 + back[1].1, there[1].1 + back[0].1]))
            }
            Some(field) => {
                let seat = (number % self.venue.table.seats as u64) as usize;
                let (before, after) = field.split_at(seat);
                let with = |bot| self.play(number, before.iter().chain([bot]).chain(after)).map(|seats| seats[seat]);
                let [new, old] = [with(&self.new)?, with(&self.old)?];
                let merit = |placing: Placing| (Reverse(placing.rank), placing.score);
                Ok((2 * half_points(merit(new.0).cmp(&merit(old.0))), [new.1, old.1]))
            }
        }
    }

    /// Each seat's placing and faults.
    fn play<'a>(&'a self, number: u64, seated: impl IntoIterator<Item = &'a Bot>) -> Result<Vec<(Placing, u64)>> {
        let played = self.venue.seat(self.seed.for_match(number), seated).play(None)?;
        Ok(played.record.seats.iter().map(|seat| (seat.placing, seat.fault_count())).collect())
    }
}
