//! Plays recorded replies through the rules.

use crate::{Error, MatchSeed, Mismatch, Result, Table};
use arena_game_api::{Broken, Placing, Referee, Reply, Scene, Seat, Step, replies};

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

    pub(crate) fn has_replies_left(&self) -> bool {
        !self.unplayed.is_empty()
    }

    /// Plays one step. Each reply is shown to `each` first, with the words of an action.
    pub fn advance(&mut self, mut each: impl FnMut(Seat, Reply<&[i32]>)) -> Result<()> {
        let before = self.unplayed;
        for &seat in &self.step.acting {
            let missing = Mismatch::MissingAction { turn: self.step.turn, seat };
            each(
                seat,
                match replies::take(&mut self.unplayed, &mut self.words).ok_or(missing)? {
                    Reply::Action(()) => Reply::Action(&self.words),
                    Reply::Text(text) => Reply::Text(text),
                    Reply::Fault(kind) => Reply::Fault(kind),
                },
            );
        }
        let turn = self.step.turn;
        let advanced = self.referee.advance(&before[..before.len() - self.unplayed.len()], &mut self.step);
        advanced.map_err(|Broken(why)| Error::Referee(format!("in turn {turn}: {why}")))
    }

    pub fn scene(&mut self, viewer: Option<Seat>) -> Result<Scene> {
        Ok(self.referee.scene(viewer)?)
    }

    /// Each seat's placing if the match ended now.
    pub fn outcome(&mut self) -> Result<Vec<Placing>> {
        Ok(self.referee.outcome()?)
    }
}
