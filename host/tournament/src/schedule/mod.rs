//! Who plays whom, in which seat and on which seed, as far as the results so far decide it.

#[cfg(test)]
mod tests;

use crate::format::{Course, Pairs, Rounds};
use crate::stage::Stage;
use crate::{EntryIndex, Fixture, Forfeits, MatchNumber, Pairing, Result, Results, Terms};
use arena_game_api::Random;
use arena_play::{SeatResult, Seed};

pub struct Schedule {
    pub(crate) stages: Vec<Stage>,
    /// For a format with rounds: each stage's pairings.
    pub rounds: Vec<Vec<Pairing>>,
    /// The matches in the whole tournament, drawn yet or not.
    pub total: u64,
    /// How many of the rounds are complete.
    decided: usize,
    course: &'static Course,
    edition: usize,
    entries: usize,
    seed: Seed,
}

/// By entry.
pub(crate) struct Ranking {
    pub ranks: Vec<u32>,
    pub points: Option<Vec<f64>>,
}

impl Schedule {
    pub fn of(results: &Results) -> Result<Schedule> {
        let (tournament, seed) = (&results.tournament, results.seeding.seed());
        let mut schedule = Schedule::opening(&tournament.terms, tournament.entries.len(), seed, results.edition);
        schedule.catch_up(results).map(|()| schedule)
    }

    /// The schedule before any match has been played, by one `edition` of the format's draw.
    pub(crate) fn opening(terms: &Terms, entries: usize, seed: Seed, edition: usize) -> Schedule {
        let (course, total) = (&terms.format.scheme().course, terms.total_matches(entries));
        let mut schedule =
            Schedule { stages: Vec::new(), rounds: Vec::new(), total, decided: 0, course, edition, entries, seed };
        match course {
            Course::Fixed(draw) => {
                schedule.stages.push(Stage::new(MatchNumber(0), draw(&terms.scale(entries)), terms, &schedule.seed))
            }
            Course::Rounds(rounds) => schedule.draw_round(terms, rounds),
        }
        schedule
    }

    /// Draws as many more rounds as the results now decide.
    pub(crate) fn catch_up(&mut self, results: &Results) -> Result<()> {
        let terms = &results.tournament.terms;
        self.advance(terms, |stage, pairings| {
            let mut found = 0;
            results.each_result(stage.numbers.clone(), |result| {
                found += 1;
                let pairing = &mut *pairings[stage.pairing_of(result.number)];
                for (entry, SeatResult { placing, .. }) in &result.seats {
                    let side = usize::from(*entry != pairing.first);
                    pairing.merit[side] += terms.merit(placing);
                    pairing.score[side] = pairing.score[side].saturating_add(placing.score);
                    pairing.was_absent[side] |= result.absentees().any(|absentee| absentee == *entry);
                }
            })?;
            Ok(found == stage.size())
        })
    }

    /// `add_up` enters a stage's results into its pairings, byes aside, and says whether they are complete.
    fn advance(
        &mut self,
        terms: &Terms,
        mut add_up: impl FnMut(&Stage, &mut [&mut Pairing]) -> Result<bool>,
    ) -> Result<()> {
        let Course::Rounds(rounds) = self.course else { return Ok(()) };
        while self.decided < self.rounds.len() {
            let lots = self.lots("tie");
            let pairings = &mut self.rounds[self.decided];
            pairings.iter_mut().for_each(|pairing| *pairing = Pairing::new(pairing.first, pairing.second));
            let mut meetings: Vec<_> = pairings.iter_mut().filter(|pairing| pairing.second.is_some()).collect();
            if !add_up(&self.stages[self.decided], &mut meetings)? {
                break;
            }
            pairings.iter_mut().for_each(|pairing| pairing.winner = winner(pairing, rounds, &lots));
            self.decided += 1;
            if self.drawn() < self.total {
                self.draw_round(terms, rounds);
            }
        }
        Ok(())
    }

    fn draw_round(&mut self, terms: &Terms, rounds: &Rounds) {
        let pairings = rounds.pair[self.edition](self.lots("pairing"), &self.rounds);
        let pairs: Vec<_> = pairings.iter().filter_map(Pairing::pair).collect();
        let draw = Pairs::new(pairs.len(), move |pairing| pairs[pairing]);
        self.stages.push(Stage::new(MatchNumber(self.drawn()), Box::new(draw), terms, &self.seed));
        self.rounds.push(pairings);
    }

    /// The entries in a random order, for one `purpose` in the first round that is not decided.
    fn lots(&self, purpose: &str) -> Vec<EntryIndex> {
        let mut lots: Vec<_> = EntryIndex::all(self.entries).collect();
        Random::new(self.seed.derive(purpose, self.decided as u64).0.0).shuffle(&mut lots);
        lots
    }

    /// The matches that have been drawn so far.
    pub fn drawn(&self) -> u64 {
        self.stages.last().map_or(0, |stage| stage.numbers.end.0)
    }

    pub fn fixture(&self, number: MatchNumber) -> Option<Fixture> {
        self.stages.iter().find(|stage| stage.numbers.contains(&number)).map(|stage| stage.fixture(number))
    }

    /// How the entries stand, where the format and not the game decides it. Whoever met an entry that has forfeited is
    /// given that pairing, however it went, so that it is no better to have met the entry late than early.
    pub(crate) fn ranking(&self, forfeits: &Forfeits) -> Option<Ranking> {
        let Course::Rounds(rounds) = self.course else { return None };
        let mut history = self.rounds[..self.decided].to_vec();
        for pairing in history.iter_mut().flatten() {
            let Some([first, second]) = pairing.pair() else { continue };
            let by_forfeit = forfeits.contains_key(&second).cmp(&forfeits.contains_key(&first));
            pairing.winner = pairing.leader(by_forfeit).or(pairing.winner);
        }
        Some(Ranking { ranks: (rounds.ranks)(self.entries, &history), points: (rounds.points)(self.entries, &history) })
    }
}

fn winner(pairing: &Pairing, rounds: &Rounds, lots: &[EntryIndex]) -> Option<EntryIndex> {
    if pairing.second.is_none() {
        return Some(pairing.first);
    }
    let by_presence = pairing.was_absent[1].cmp(&pairing.was_absent[0]);
    pairing
        .leader(by_presence.then(pairing.merit[0].total_cmp(&pairing.merit[1])))
        .or_else(|| (rounds.break_tie)(pairing, lots))
}
