//! Plays recorded replies through the rules.

use crate::{Error, MatchSeed, Record, Result, Table};
use arena_game_api::{Placing, Referee, Reply, Scene, Seat, Step, json, replies};

pub struct Playback<'a> {
    referee: Box<dyn Referee + 'a>,
    step: Step,
    unplayed: &'a [u8],
    words: Vec<i32>,
}

impl<'a> Playback<'a> {
    pub fn start(table: &'a Table, seed: &MatchSeed, replies: &'a [u8]) -> Result<Playback<'a>> {
        let mut referee = table.setup.start(seed.for_game())?;
        let mut step = Step::new(table.schema(), table.seats);
        referee.advance(&[], &mut step)?;
        Ok(Playback { referee, step, unplayed: replies, words: vec![0; table.schema().action.words()] })
    }

    /// Who acts next, and the fouls of the step before.
    pub fn step(&self) -> &Step {
        &self.step
    }

    pub fn is_over(&self) -> bool {
        self.step.acting.is_empty()
    }

    /// Plays one step. Each reply is shown to `each` first, with the words of an action.
    pub fn advance(&mut self, mut each: impl FnMut(Seat, Reply<&[i32]>)) -> Result<()> {
        let before = self.unplayed;
        for &seat in &self.step.acting {
            let missing = || {
                Error::failure(format!(
                    "turn {}: seat {}'s recorded action is missing or malformed",
                    self.step.turn, seat.0
                ))
            };
            each(
                seat,
                match replies::take(&mut self.unplayed, &mut self.words).ok_or_else(missing)? {
                    Reply::Action(()) => Reply::Action(&self.words),
                    Reply::Text(text) => Reply::Text(text),
                    Reply::Fault(kind) => Reply::Fault(kind),
                },
            );
        }
        let turn = self.step.turn;
        let advanced = self.referee.advance(&before[..before.len() - self.unplayed.len()], &mut self.step);
        advanced.map_err(|broken| Error::from(broken).within(format!("turn {turn}")))
    }

    pub fn scene(&mut self, viewer: Option<Seat>) -> Result<Scene> {
        Ok(self.referee.scene(viewer)?)
    }

    /// Each seat's placing if the match ended now.
    pub fn outcome(&mut self) -> Result<Vec<Placing>> {
        Ok(self.referee.outcome()?)
    }
}

impl Record {
    /// Checks that the replies are a whole match under the rules, with the recorded result.
    pub fn check(&self, table: &Table, seed: &MatchSeed) -> Result<()> {
        let mut playback = Playback::start(table, seed, &self.replies)?;
        let mut moves = vec![0; table.seats];
        while !playback.is_over() {
            playback.advance(|seat, _| moves[seat.index()] += 1)?;
        }
        let last = playback.step.turn;
        if !playback.unplayed.is_empty() {
            return Err(Error::failure(format!("turn {last}: the match ends here, but more actions are recorded")));
        }
        if self.seats.len() != table.seats {
            return Err(Error::failure(format!("the result is for {} seats, not {}", self.seats.len(), table.seats)));
        }
        for (seat, ((recorded, placing), moves)) in self.seats.iter().zip(playback.outcome()?).zip(moves).enumerate() {
            if (recorded.placing, recorded.moves) != (placing, moves) {
                let [recorded, reached] = [(recorded.placing, recorded.moves), (placing, moves)].map(describe_result);
                return Err(Error::failure(format!(
                    "turn {last}: seat {seat} is recorded with {recorded}, but the actions give {reached}"
                )));
            }
        }
        Ok(())
    }

    /// Checks this against the record of the same match, just played again. The error names the first difference.
    pub fn compare(&self, again: &Record, table: &Table, seed: &MatchSeed) -> Result<()> {
        if self.replies != again.replies {
            let mut playbacks =
                [Playback::start(table, seed, &self.replies)?, Playback::start(table, seed, &again.replies)?];
            while !playbacks[0].is_over() {
                let turn = playbacks[0].step.turn;
                let mut replies = [Vec::new(), Vec::new()];
                for (playback, replies) in playbacks.iter_mut().zip(&mut replies) {
                    playback.advance(|seat, reply| replies.push((seat.0, describe_reply(table, reply))))?;
                }
                if let Some(((seat, recorded), (_, played))) = replies[0].iter().zip(&replies[1]).find(|(a, b)| a != b)
                {
                    return Err(Error::failure(format!(
                        "turn {turn}: seat {seat} is recorded as playing {recorded}, but its bot plays {played}"
                    )));
                }
            }
        }
        self.check(table, seed)?;
        for (seat, (recorded, played)) in self.seats.iter().zip(&again.seats).enumerate() {
            let difference = if recorded.fuel != played.fuel {
                format!("spending {} fuel, but its bot spends {}", recorded.fuel.0, played.fuel.0)
            } else if recorded.faults != played.faults {
                format!("having {} faults, but its bot has {} or others", recorded.fault_count(), played.fault_count())
            } else if recorded.stored != played.stored {
                "storing something other than its bot does".into()
            } else {
                continue;
            };
            return Err(Error::failure(format!("seat {seat} is recorded as {difference}")));
        }
        if self == again {
            Ok(())
        } else {
            Err(Error::failure("the recorded actions are not written as the arena writes them"))
        }
    }
}

fn describe_result((Placing { score, rank, won }, moves): (Placing, u32)) -> String {
    format!("score {score}, rank {rank} and {} after {moves} moves", if won { "a win" } else { "no win" })
}

fn describe_reply(table: &Table, reply: Reply<&[i32]>) -> String {
    match reply {
        Reply::Action(words) => {
            let mut text = Vec::new();
            json::write_action(&table.schema().action, words, &mut text);
            String::from_utf8_lossy(&text).into_owned()
        }
        Reply::Text(text) => format!("{:?}", String::from_utf8_lossy(&text)),
        Reply::Fault(kind) => format!("the fault {kind}"),
    }
}
