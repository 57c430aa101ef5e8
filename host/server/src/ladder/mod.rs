//! Plays matches for as long as entries are open, and keeps the standings up to date.

mod board;
mod draw;

pub use board::Board;

use crate::contest::Contest;
use crate::log::log;
use crate::refusal::Result;
use crate::site;
use crate::store::{Listing, State, Store};
use crate::worker::{Job, Outcome, Pool};
use arena_game_api::Random;
use arena_play::Seed;
use draw::{Draw, Drawn};
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::{Mutex, Notify};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, timeout};

/// How long a worker with nothing to play waits before it looks again, and one that failed before it tries again.
const IDLE: Duration = Duration::from_secs(1);
/// The standings are worked out at most this often, and in at most this share of one core.
const LEAST_PAUSE: Duration = Duration::from_millis(250);
const PAUSE_PER_WORK: u32 = 20;

struct Ladder {
    contest: Arc<Contest>,
    draw: Mutex<Draw>,
    workers: Pool,
    played: Notify,
}

/// Never ends.
pub async fn run(contest: Arc<Contest>, jobs: usize) {
    let workers = Pool::new(&contest.launcher, jobs);
    let ladder = Arc::new(Ladder { contest, draw: Mutex::default(), workers, played: Notify::new() });
    let mut players = JoinSet::new();
    for _ in 0..jobs {
        players.spawn(ladder.clone().keep_playing());
    }
    ladder.keep_standings().await
}

impl Ladder {
    async fn keep_playing(self: Arc<Self>) {
        let mut changes = self.contest.changes();
        loop {
            changes.mark_unchanged();
            match self.play_next().await {
                Ok(rest) => _ = timeout(rest, changes.changed()).await,
                Err(refusal) => {
                    log!("match_failed", why = refusal.error.message);
                    sleep(IDLE).await;
                }
            }
        }
    }

    /// Says how long to rest.
    async fn play_next(&self) -> Result<Duration> {
        let contest = &self.contest;
        let (stage, mut entries) = contest.transact(|store| Ok((store.stage()?, store.roster()?))).await?;
        if contest.check_open(&stage).and(contest.check_disk()).is_err() {
            return Ok(IDLE);
        }
        entries.retain(|bot| bot.state == State::Active);
        let Some(seats) = contest.charter.ladder_seats(entries.len()) else { return Ok(IDLE) };
        // Fresh from the system each time, so that no replay can tell anything of the final's seed.
        let seed = Seed::generate()?;
        let mut random = Random::new(seed.derive("draw", 0).for_game());
        let Some(Drawn { seated, is_urgent }) = self.draw.lock().await.next(&entries, seats, &mut random) else {
            return Ok(IDLE);
        };
        let played = self.play(&seed, seated.clone()).await;
        self.draw.lock().await.release(&seated);
        played.map(|()| if is_urgent { Duration::ZERO } else { contest.charter.settings.ladder.rest })
    }

    async fn play(&self, seed: &Seed, seated: Vec<Listing>) -> Result<()> {
        let contest = self.contest.clone();
        let seats = seated.iter().map(|bot| (bot.name.clone(), bot.id, bot.version_id)).collect();
        match self.workers.ask(Job::Match { seed: seed.for_match(0), seats }).await? {
            Outcome::Finished(finished) => {
                let record = move |store: &Store| store.record(&seated, &finished, &contest.charter.settings.ladder);
                self.contest.transact(record).await?;
                self.played.notify_one();
                Ok(())
            }
            Outcome::Stalled { seat, why } => {
                let version = seated[seat].version_id;
                log!("suspended", bot = seated[seat].name, why = why);
                // Once entries have closed, only the organiser changes who is in the final.
                let suspend = move |store: &Store| {
                    if store.stage()?.closed { Ok(()) } else { store.set_stalled(version, Some(&why)) }
                };
                self.contest.change(suspend).await
            }
        }
    }

    async fn keep_standings(&self) {
        let mut changes = self.contest.changes();
        loop {
            changes.mark_unchanged();
            let started = Instant::now();
            match self.contest.aside(site::publish_ladder).await {
                Ok(board) => {
                    let rows = board.standings.standings.iter();
                    self.draw.lock().await.played =
                        rows.map(|row| (board.bots[row.entry].version_id, row.matches)).collect();
                }
                Err(refusal) => log!("standings_failed", why = refusal.error.message),
            }
            let took = started.elapsed();
            // A ruling or an upload is shown sooner than one more match.
            sleep(LEAST_PAUSE.max(took)).await;
            let another_match = async {
                sleep(took * PAUSE_PER_WORK).await;
                self.played.notified().await
            };
            tokio::select! {
                _ = changes.changed() => {}
                () = another_match => {}
            }
        }
    }
}
