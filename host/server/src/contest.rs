//! What the site, the ladder and the final share.

use crate::charter::Charter;
use crate::downloads::{self, Downloads};
use crate::finale::Progress;
use crate::queue::Queue;
use crate::refusal::{Refusal, Result};
use crate::site::Site;
use crate::store::{PersonId, Stage, Store};
use crate::worker::{Launcher, Pool};
use jiff::Timestamp;
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::{Mutex, oneshot, watch};
use tokio::task::spawn_blocking;

pub struct Contest {
    pub charter: Charter,
    pub folder: PathBuf,
    pub downloads: Downloads,
    pub site: Site,
    pub launcher: Arc<Launcher>,
    pub trials: Pool,
    pub uploads: Arc<Queue<PersonId>>,
    pub progress: watch::Sender<Progress>,
    writer: Arc<Mutex<Store>>,
    reader: Arc<Mutex<Store>>,
    /// One thread, so that each long read reuses the memory of the last.
    study: ThreadPool,
    changes: watch::Sender<()>,
}

impl Contest {
    pub fn new(
        charter: Charter,
        folder: PathBuf,
        store: Store,
        site: Site,
        launcher: Arc<Launcher>,
        jobs: usize,
    ) -> Result<Contest> {
        let study = ThreadPoolBuilder::new().num_threads(1).panic_handler(drop).build().map_err(Refusal::failure)?;
        Ok(Contest {
            downloads: downloads::prepare(&charter, &store)?,
            trials: Pool::new(&launcher, jobs),
            uploads: Queue::new(charter.settings.limits.queue.into(), 1),
            progress: watch::Sender::new(Progress::Waiting),
            writer: Arc::new(Mutex::new(store)),
            reader: Arc::new(Mutex::new(Store::reader(&folder)?)),
            study,
            changes: watch::Sender::new(()),
            charter,
            folder,
            site,
            launcher,
        })
    }

    /// Does brief `work` in one transaction.
    pub async fn transact<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Store) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        with_store(&self.writer, |store| store.atomically(work)).await
    }

    /// Does brief `work` that only reads, which neither waits for a change nor holds one up.
    pub async fn read<T: Send + 'static>(&self, work: impl FnOnce(&Store) -> Result<T> + Send + 'static) -> Result<T> {
        with_store(&self.reader, |store| store.atomically(work)).await
    }

    /// A transaction that may change who plays or whether anyone does, of which [`changes`](Self::changes) tells.
    pub async fn change<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Store) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let changes = self.changes.clone();
        with_store(&self.writer, move |store| store.atomically(work).inspect(|_| changes.send_replace(()))).await
    }

    /// Does long `work` that only reads, without holding up anything else.
    pub async fn aside<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&Contest, &Store) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (contest, (answer, answered)) = (self.clone(), oneshot::channel());
        let read = move || Store::reader(&contest.folder)?.atomically(|store| work(&contest, store));
        self.study.spawn_fifo(move || _ = answer.send(read()));
        answered.await.map_err(Refusal::failure)?
    }

    pub fn changes(&self) -> watch::Receiver<()> {
        self.changes.subscribe()
    }

    pub fn is_closed(&self, stage: &Stage) -> bool {
        stage.closed || self.charter.settings.deadline.is_some_and(|deadline| Timestamp::now() >= deadline)
    }

    /// Whether entries may be made or changed.
    pub fn check_open(&self, stage: &Stage) -> Result<()> {
        if self.is_closed(stage) {
            return Err(Refusal::conflict("entries have closed", "follow the final at /final"));
        }
        if stage.paused {
            return Err(Refusal::busy("the organiser has paused the contest", Duration::from_secs(60)));
        }
        Ok(())
    }

    pub fn check_disk(&self) -> Result<()> {
        let disk = rustix::fs::statvfs(&self.folder).map_err(Refusal::failure)?;
        let has_room = disk.f_bavail.saturating_mul(disk.f_frsize) >= self.charter.settings.limits.free_disk;
        if has_room { Ok(()) } else { Err(Refusal::disk_full()) }
    }
}

/// Once begun, `work` ends even if its caller has gone.
async fn with_store<T: Send + 'static>(
    store: &Arc<Mutex<Store>>,
    work: impl FnOnce(&Store) -> Result<T> + Send + 'static,
) -> Result<T> {
    let store = store.clone().lock_owned().await;
    spawn_blocking(move || work(&store)).await.map_err(Refusal::failure)?
}
