//! The ladder's two kinds of task: those that play its matches, and the one that works out its standings.

use super::board::board;
use super::draw::{Draw, Drawn};
use crate::store::Store;
use crate::worker::{Job, LadderSeating, Outcome, Pool};
use crate::{Contest, Error, Listing, Result, State, log};
use arena_game_api::Random;
use arena_play::{Seed, Stall};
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
                Err(error) => {
                    log!("match_failed", why = error.to_string());
                    sleep(IDLE).await;
                }
            }
        }
    }

    /// Says how long to rest.
    async fn play_next(&self) -> Result<Duration> {
        let contest = &self.contest;
        let (life, mut entries) =
            contest.transact(|contest, store| Ok((contest.life(store)?, store.roster()?))).await?;
        if life.check_open().and(contest.check_disk()).is_err() {
            return Ok(IDLE);
        }
        entries.retain(|bot| bot.state == State::Active);
        let Some(seats) = contest.charter.ladder_seats(entries.len()) else { return Ok(IDLE) };
        // Fresh from the system each time, so that no replay can tell anything of the final's seed.
        let seed = Seed::generate().map_err(Error::failed)?;
        let mut random = Random::new(seed.derive("draw", 0).for_game());
        let Some(Drawn { seated, is_urgent }) =
            self.draw.lock().await.next(&entries, seats, &contest.ledger.debts(), &mut random)
        else {
            return Ok(IDLE);
        };
        let played = self.play(&seed, seated.clone()).await;
        self.draw.lock().await.release(&seated);
        played.map(|()| if is_urgent { Duration::ZERO } else { contest.charter.settings.ladder.rest })
    }

    async fn play(&self, seed: &Seed, seated: Vec<Listing>) -> Result<()> {
        let (contest, bots) = (&self.contest, seated.clone());
        let seating = |store: &Store, bot: Listing| {
            Ok(LadderSeating { name: bot.name, version: bot.version_id, storage: store.storage(bot.id)? })
        };
        let seats = contest.transact(move |_, store| bots.into_iter().map(|bot| seating(store, bot)).collect()).await?;
        match self.workers.ask(Job::Match { seed: seed.for_match(0), seats }, contest).await? {
            Outcome::Finished(finished, costs) => {
                for (bot, cost) in seated.iter().zip(costs) {
                    contest.ledger.charge(bot.owner, Duration::try_from_secs_f64(cost.seconds).unwrap_or_default());
                    contest.costs.send_modify(|costs| costs.add(bot.version_id, cost));
                }
                contest
                    .transact(move |contest, store| store.record(&seated, &finished, &contest.charter.settings.ladder))
                    .await?;
                self.played.notify_one();
                Ok(())
            }
            Outcome::Stalled(stall, time) => {
                let bot = seated
                    .get(stall.seat.index())
                    .ok_or_else(|| Error::failed("a worker named a seat that there is not"))?;
                contest.ledger.charge(bot.owner, time);
                self.suspend(bot, &stall).await
            }
        }
    }

    async fn suspend(&self, bot: &Listing, stall: &Stall) -> Result<()> {
        let (version, why) = (bot.version_id, format!("in turn {} {}", stall.turn, stall.why));
        log!("suspended", bot = bot.name, why = why);
        // Once entries have closed, only the organiser changes who is in the final.
        let suspend = move |contest: &Contest, store: &Store| {
            if contest.life(store)?.is_open() { store.set_stalled(version, Some(&why)) } else { Ok(()) }
        };
        self.contest.change(suspend).await
    }

    async fn keep_standings(&self) {
        let mut changes = self.contest.changes();
        loop {
            changes.mark_unchanged();
            let started = Instant::now();
            match self.contest.aside(|contest, store| board(store, &contest.charter)).await {
                Ok(board) => {
                    let rows = board.standings.standings.iter();
                    self.draw.lock().await.played =
                        rows.map(|row| (board.bots[row.entry].version_id, row.matches)).collect();
                    self.contest.board.send_replace(Arc::new(board));
                }
                Err(error) => log!("standings_failed", why = error.to_string()),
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
