//! What the entrants, the organiser, the ladder and the final share.

use crate::downloads::{self, Downloads};
use crate::forecast::Costs;
use crate::ledger::Ledger;
use crate::store::Store;
use crate::worker::{Launcher, Pool, Screenings, Supplies};
use crate::{Board, Charter, Error, Forecast, Life, PersonId, Progress, Queue, Result, Verdict};
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::path::PathBuf;
use std::sync::Arc;
use tokio::sync::{Mutex, oneshot, watch};
use tokio::task::spawn_blocking;

pub struct Contest {
    pub charter: Charter,
    pub folder: PathBuf,
    pub downloads: Downloads,
    pub(crate) launcher: Arc<Launcher>,
    pub(crate) ledger: Arc<Ledger>,
    pub(crate) costs: watch::Sender<Costs>,
    pub(crate) trials: Pool,
    pub(crate) screenings: Screenings,
    /// The uploads that have arrived whole, and wait for their trials or are in them.
    pub(crate) uploads: Arc<Queue<PersonId>>,
    pub(crate) board: watch::Sender<Arc<Board>>,
    pub(crate) progress: watch::Sender<Progress>,
    reader: Arc<Mutex<Store>>,
    writer: Arc<Mutex<Store>>,
    /// One thread, so that each long read reuses the memory of the last.
    study: ThreadPool,
    changes: watch::Sender<()>,
}

impl Contest {
    /// `trials` is how many uploads may be tried at once, and how many ladder matches played.
    pub(crate) fn new(
        charter: Charter,
        folder: PathBuf,
        store: Store,
        launcher: Arc<Launcher>,
        screenings: Screenings,
        board: Board,
        trials: usize,
    ) -> Result<Contest> {
        let study = ThreadPoolBuilder::new().num_threads(1).panic_handler(drop).build().map_err(Error::failed)?;
        Ok(Contest {
            downloads: downloads::prepare(&charter)?,
            ledger: Ledger::new(trials),
            costs: watch::Sender::default(),
            trials: Pool::new(&launcher, trials),
            screenings,
            uploads: Queue::new(charter.settings.limits.queue.into(), 1),
            board: watch::Sender::new(Arc::new(board)),
            progress: watch::Sender::new(Progress::Waiting),
            reader: Arc::new(Mutex::new(Store::reader(&folder)?)),
            writer: Arc::new(Mutex::new(store)),
            study,
            changes: watch::Sender::new(()),
            charter,
            folder,
            launcher,
        })
    }

    /// Does brief `work` that only reads, which neither waits for a change nor holds one up.
    pub async fn read<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&Contest, &Store) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.with_store(&self.reader, work).await
    }

    /// Does brief `work` in one transaction.
    pub(crate) async fn transact<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&Contest, &Store) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.with_store(&self.writer, work).await
    }

    /// A transaction that may change who plays or whether anyone does, of which [`changes`](Self::changes) tells.
    pub(crate) async fn change<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&Contest, &Store) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (contest, store) = (self.clone(), self.writer.clone().lock_owned().await);
        let change =
            move || store.atomically(|store| work(&contest, store)).inspect(|_| contest.changes.send_replace(()));
        spawn_blocking(change).await.map_err(Error::failed)?
    }

    /// Once begun, `work` ends even if its caller has gone.
    async fn with_store<T: Send + 'static>(
        self: &Arc<Self>,
        store: &Arc<Mutex<Store>>,
        work: impl FnOnce(&Contest, &Store) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (contest, store) = (self.clone(), store.clone().lock_owned().await);
        spawn_blocking(move || store.atomically(|store| work(&contest, store))).await.map_err(Error::failed)?
    }

    /// Does long `work` that only reads, without holding up anything else.
    pub(crate) async fn aside<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&Contest, &Store) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (contest, (answer, answered)) = (self.clone(), oneshot::channel());
        let read = move || Store::reader(&contest.folder)?.atomically(|store| work(&contest, store));
        self.study.spawn_fifo(move || _ = answer.send(read()));
        answered.await.map_err(Error::failed)?
    }

    pub(crate) fn changes(&self) -> watch::Receiver<()> {
        self.changes.subscribe()
    }

    /// Where the contest stands at this moment.
    pub fn life(&self, store: &Store) -> Result<Life> {
        Ok(store.life()?.under(self.charter.settings.deadline))
    }

    /// It is replaced by another whenever the standings change.
    pub fn board(&self) -> Arc<Board> {
        self.board.borrow().clone()
    }

    /// What the final should cost, if it were played by the bots that are on the ladder now.
    pub fn forecast(&self) -> Option<Forecast> {
        self.costs.borrow().forecast(&self.charter, self.board().bots.clone())
    }

    pub fn progress(&self) -> Progress {
        self.progress.borrow().clone()
    }

    pub fn verdict(&self) -> Option<Arc<Verdict>> {
        if let Progress::Finished(verdict) = &*self.progress.borrow() { Some(verdict.clone()) } else { None }
    }

    pub fn uploads_waiting(&self) -> usize {
        self.uploads.waiting()
    }

    pub fn check_disk(&self) -> Result<()> {
        let free = arena_disk::free_space(&self.folder).map_err(Error::failed)?;
        if free >= self.charter.settings.limits.free_disk { Ok(()) } else { Err(Error::DiskFull) }
    }

    /// Moves all that has been recorded into the database's own file, so that this alone is the whole contest. It is
    /// for when the contest's tasks have ended.
    pub fn put_away(&self) -> Result<()> {
        self.writer.blocking_lock().empty_log()
    }
}

impl Supplies for Arc<Contest> {
    async fn file(&self, version: crate::VersionId) -> Result<arena_library::BotFile> {
        self.read(move |_, store| store.file(version)).await
    }

    fn interpreter(&self, language: arena_kit::Language) -> Option<arena_play::Blob> {
        self.charter.interpreters.get(&language).cloned()
    }
}
