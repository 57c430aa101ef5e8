//! Plays the final, just as `arena run` would.

use super::child::{Workshop, send};
use super::job::{Finalists, Reply};
use crate::finale;
use arena_play::Result;
use arena_tournament::{Field, ResultsWriter, Run, Seeding};
use std::sync::atomic::AtomicBool;

impl Workshop {
    /// Whatever the results folder already holds is kept, whether it was played here or elsewhere.
    pub fn play_final(
        &mut self,
        Finalists { playing, disqualified }: Finalists,
        Seeding { secret, public_value }: Seeding,
        jobs: Option<usize>,
    ) -> Result<Vec<(String, String)>> {
        let submission = |(name, version, _)| self.submission(name, self.store.code(version)?);
        let submissions = playing.into_iter().map(submission).collect::<Result<_>>()?;
        let field = Field::load(self.terms.clone(), &self.game, submissions, disqualified, &self.settings, jobs)?;
        let folder = finale::results_in(&self.brief.folder);
        let mut writer = ResultsWriter::for_field(&folder, &field, Some(secret), public_value)?;
        let progress = |done, wanted| send(&Reply::<()>::Progress { done, wanted });
        let stop = AtomicBool::new(false);
        let run = Run { field: &field, guard: self.brief.guard, shard: None, stop: &stop, progress: &progress };
        let stalls = run.play(&mut writer)?.stalled.into_iter();
        Ok(stalls
            .map(|stall| (stall.bot, format!("match {}, turn {}: {}", stall.number, stall.turn, stall.why)))
            .collect())
    }
}
