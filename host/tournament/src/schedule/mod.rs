//! Who plays whom, in which seat and on which seed. Most formats are one stage; Swiss and knockout have one for each
//! round, drawn once the round before is complete.

mod knockout;
mod stage;
mod swiss;
#[cfg(test)]
mod tests;

pub use stage::{Fixture, Stage};

use crate::{Format, Results, Terms};
use arena_game_api::Random;
use arena_play::{Error, Result, Seed};
use serde::Serialize;
use stage::Draw;
use std::cmp::Ordering;

const MAX_MATCHES: u64 = 1_000_000_000;

/// Two entries that meet in a round of a Swiss or knockout tournament, or one that has a bye.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Pairing {
    pub first: usize,
    pub second: Option<usize>,
    /// Each one's total under the game's ranking rule, and total score.
    pub merit: [f64; 2],
    pub score: [i64; 2],
    /// `None` for a tie in Swiss, or until the round is complete.
    pub winner: Option<usize>,
}

/// The schedule as far as the results so far decide it.
pub struct Schedule {
    pub stages: Vec<Stage>,
    /// For a format with stages: each stage's pairings.
    pub rounds: Vec<Vec<Pairing>>,
    /// How many of the rounds are complete.
    pub decided: usize,
    /// The matches in the whole tournament, drawn yet or not.
    pub total: u64,
    format: Format,
    entries: usize,
}

impl Pairing {
    fn new(first: usize, second: Option<usize>) -> Pairing {
        Pairing { first, second, merit: [0.0; 2], score: [0; 2], winner: None }
    }

    pub fn entries(&self) -> impl Iterator<Item = usize> + use<> {
        std::iter::once(self.first).chain(self.second)
    }

    fn pair(&self) -> Option<[usize; 2]> {
        Some([self.first, self.second?])
    }

    /// A knockout cannot end in a tie: total score breaks it, and then the round's lots.
    fn decide(&mut self, format: Format, lots: &[usize]) {
        let mut order = self.merit[0].total_cmp(&self.merit[1]);
        if format == Format::Knockout {
            let lot = |entry| lots.iter().position(|drawn| Some(*drawn) == entry);
            order = order.then(self.score[0].cmp(&self.score[1])).then(lot(self.second).cmp(&lot(Some(self.first))));
        }
        self.winner = match order {
            _ if self.second.is_none() => Some(self.first),
            Ordering::Greater => Some(self.first),
            Ordering::Less => self.second,
            Ordering::Equal => None,
        };
    }
}

impl Schedule {
    pub fn of(results: &Results) -> Result<Schedule> {
        let terms = &results.tournament.terms;
        Schedule::draw(terms, results.tournament.entries.len(), &results.seeding.seed(), |stage, pairings| {
            let mut found = 0;
            results.each_result(stage.numbers.clone(), |number, _, seats| {
                found += 1;
                let pairing = &mut *pairings[stage.pairing_of(number)];
                for (entry, result) in seats {
                    let side = usize::from(*entry != pairing.first);
                    pairing.merit[side] += terms.merit(&result.placing);
                    pairing.score[side] = pairing.score[side].saturating_add(result.placing.score);
                }
            })?;
            Ok(found == stage.numbers.end - stage.numbers.start)
        })
    }

    /// `add_up` enters a stage's results into its pairings, byes aside, and says whether they are complete.
    fn draw(
        terms: &Terms,
        entries: usize,
        seed: &Seed,
        mut add_up: impl FnMut(&Stage, &mut [&mut Pairing]) -> Result<bool>,
    ) -> Result<Schedule> {
        let (format, total) = (terms.format, Schedule::size(terms, entries));
        let mut schedule = Schedule { stages: Vec::new(), rounds: Vec::new(), decided: 0, total, format, entries };
        let only_stage = match format {
            Format::FreeForAll => Some(Draw::Tables { entries, seats: terms.seats_for(entries) }),
            Format::RoundRobin => Some(Draw::AllPairs { entries }),
            Format::Gauntlet => Some(Draw::Pairs(
                (1..entries).map(|rival| if rival % 2 == 1 { [0, rival] } else { [rival, 0] }).collect(),
            )),
            Format::Swiss | Format::Knockout => None,
        };
        schedule.stages.extend(only_stage.map(|draw| Stage::new(0, draw, terms, seed)));
        while schedule.drawn() < total && schedule.decided == schedule.rounds.len() {
            let lots = |purpose| {
                let mut lots: Vec<_> = (0..entries).collect();
                Random::new(seed.derive(purpose, schedule.decided as u64).0.0).shuffle(&mut lots);
                lots
            };
            let pair = if format == Format::Swiss { swiss::pair } else { knockout::pair };
            let mut pairings = pair(lots("pairing"), &schedule.rounds);
            let stage = Stage::new(
                schedule.drawn(),
                Draw::Pairs(pairings.iter().filter_map(Pairing::pair).collect()),
                terms,
                seed,
            );
            if add_up(&stage, &mut pairings.iter_mut().filter(|pairing| pairing.second.is_some()).collect::<Vec<_>>())?
            {
                let lots = lots("tie");
                pairings.iter_mut().for_each(|pairing| pairing.decide(format, &lots));
                schedule.decided += 1;
            }
            schedule.stages.push(stage);
            schedule.rounds.push(pairings);
        }
        Ok(schedule)
    }

    fn size(terms: &Terms, entries: usize) -> u64 {
        let pairings = match terms.format {
            Format::FreeForAll => 1,
            Format::RoundRobin => entries * (entries - 1) / 2,
            Format::Gauntlet | Format::Knockout => entries - 1,
            Format::Swiss => entries / 2 * terms.rounds.unwrap_or(swiss::default_rounds(entries)) as usize,
        };
        terms.matches.saturating_mul(pairings as u64)
    }

    pub(crate) fn check_size(terms: &Terms, entries: usize) -> Result<()> {
        let size = Schedule::size(terms, entries);
        if !(1..=MAX_MATCHES).contains(&size) {
            return Err(Error::input(
                format!("this tournament has {size} matches, and the limit is {MAX_MATCHES}"),
                "lower `matches`",
            ));
        }
        Ok(())
    }

    /// The matches that have been drawn so far.
    pub fn drawn(&self) -> u64 {
        self.stages.last().map_or(0, |stage| stage.numbers.end)
    }

    pub fn fixture(&self, number: u64) -> Option<Fixture> {
        self.stages.iter().find(|stage| stage.numbers.contains(&number)).map(|stage| stage.fixture(number))
    }

    /// Each entry's rank, where the format and not the game decides it.
    pub fn ranks(&self) -> Option<Vec<u32>> {
        let rounds = &self.rounds[..self.decided];
        match self.format {
            Format::Swiss => Some(swiss::ranks(self.entries, rounds)),
            Format::Knockout => Some(knockout::ranks(self.entries, rounds)),
            _ => None,
        }
    }

    /// In a Swiss tournament, each entry's points.
    pub fn points(&self) -> Option<Vec<f64>> {
        let half_points = swiss::half_points(self.entries, &self.rounds[..self.decided]);
        (self.format == Format::Swiss).then(|| half_points.into_iter().map(|half| f64::from(half) / 2.0).collect())
    }
}
