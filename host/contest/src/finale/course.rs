//! Takes a contest through its phases. Each step starts from what the database says, so a restart loses nothing.

use super::entries::{self, Lineup};
use super::{folder, verdict};
use crate::store::{Revelation, Store};
use crate::worker::{Duty, FinalJob, Job, Pool};
use crate::{Contest, Error, Life, Phase, Progress, Result, log};
use arena_tournament::Seeding;
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::watch::Receiver;
use tokio::time::timeout;

/// The deadline is by the wall clock, which timers do not follow.
const LOOK_EVERY: Duration = Duration::from_millis(250);
const RETRY_AFTER: Duration = Duration::from_secs(30);

struct Course {
    contest: Arc<Contest>,
    jobs: Option<usize>,
    changes: Receiver<()>,
    /// What `final/` has been written for since the server started.
    written: Option<Lineup>,
}

/// Ends when the seed has been revealed.
pub async fn run(contest: Arc<Contest>, jobs: Option<usize>) {
    let mut course = Course { changes: contest.changes(), contest, jobs, written: None };
    loop {
        course.changes.mark_unchanged();
        let progress = course.step().await.unwrap_or_else(|error| {
            log!("final_failed", why = error.to_string());
            Progress::Failed { why: error.to_string() }
        });
        course.contest.progress.send_replace(progress.clone());
        let wait = match progress {
            Progress::Finished(_) => return,
            Progress::Waiting => LOOK_EVERY,
            Progress::Ready | Progress::Playing { .. } | Progress::Failed { .. } => RETRY_AFTER,
        };
        let _ = timeout(wait, course.changes.changed()).await;
    }
}

impl Course {
    async fn step(&mut self) -> Result<Progress> {
        let contest = self.contest.clone();
        entries::close(&contest).await?;
        self.changes.mark_unchanged();
        let life = contest.transact(Contest::life).await?;
        if !life.has_fixed_entries() {
            return Ok(Progress::Waiting);
        }
        let lineup = contest.transact(|_, store| Lineup::of(store)).await?;
        self.write_folder(&lineup).await?;
        match life {
            Life { phase: Phase::Over { public_value }, .. } => self.recall(lineup, public_value).await,
            Life { phase: Phase::Fixed, .. } if contest.charter.final_awaits_organiser() => Ok(Progress::Ready),
            Life { is_paused: true, .. } => Ok(Progress::Waiting),
            Life { phase: Phase::Final { public_value }, .. } => self.play(lineup, public_value, None).await,
            Life { .. } => contest.start_final("").await.map(|()| Progress::Waiting),
        }
    }

    async fn write_folder(&mut self, lineup: &Lineup) -> Result<()> {
        if self.written.as_ref() != Some(lineup) {
            let (path, wanted) = (folder::folder_in(&self.contest.folder), lineup.clone());
            let shown = path.to_string_lossy().into_owned();
            self.contest.aside(move |contest, store| folder::write(&path, &contest.charter, store, &wanted)).await?;
            log!("final_written", entries = lineup.finalists.playing.len(), folder = shown);
            self.written = Some(lineup.clone());
        }
        Ok(())
    }

    /// Reads a final that is over, or plays it again if the contest was restored from its database alone.
    async fn recall(&mut self, lineup: Lineup, public_value: Option<String>) -> Result<Progress> {
        if let Some(verdict) = self.contest.aside(verdict::read).await? {
            // Release 0.1.0 did not record it.
            let revelation = verdict.revelation;
            self.contest.transact(move |_, store| store.set_fact(&revelation)).await?;
            return Ok(Progress::Finished(verdict));
        }
        let revelation: Option<Revelation> = self.contest.transact(|_, store| store.fact()).await?;
        self.play(lineup, public_value, Some(revelation.map_or(0, |revelation| revelation.edition))).await
    }

    /// A ruling ends the worker, and the next step goes on from what it had recorded.
    async fn play(&mut self, lineup: Lineup, public_value: Option<String>, edition: Option<usize>) -> Result<Progress> {
        let (contest, charter) = (&self.contest, &self.contest.charter);
        contest.check_disk()?;
        let job = Job::Final(FinalJob {
            folder: folder::results_in(&contest.folder),
            entries: lineup
                .finalists
                .playing
                .iter()
                .map(|finalist| (finalist.name.clone(), finalist.version))
                .collect(),
            left_out: lineup.finalists.left_out.clone(),
            forfeiting: lineup.forfeiting.clone(),
            seeding: Seeding { secret: charter.secret.clone(), public_value: public_value.clone() },
            edition,
            jobs: self.jobs,
        });
        let report = |done, wanted| {
            contest.progress.send_replace(Progress::Playing { done, wanted });
            contest.check_disk()
        };
        let worker = Pool::with_duty(&contest.launcher, 1, Duty::PlayFinal(folder::results_in(&contest.folder)));
        tokio::select! {
            played = worker.ask_with_progress::<()>(job, contest, report) => played?,
            _ = self.changes.changed() => return Ok(Progress::Waiting),
        };
        let verdict = contest.aside(verdict::read).await?;
        let verdict = verdict.ok_or_else(|| Error::failed("the final's results lack some of their matches"))?;
        let revelation = verdict.revelation;
        let reveal = move |_: &Contest, store: &Store| {
            let stands = Lineup::of(store)? == lineup;
            if stands {
                store.set_fact(&revelation)?;
                store.advance_to(Phase::Over { public_value })?;
            }
            Ok(stands)
        };
        if !contest.change(reveal).await? {
            return Ok(Progress::Waiting);
        }
        log!("final_finished", digest = revelation.digest, forfeits = verdict.standings.forfeits);
        Ok(Progress::Finished(verdict))
    }
}
