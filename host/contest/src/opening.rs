//! Starts a contest in a folder, or takes up the one that is there.

use crate::store::{self, Store};
use crate::worker::{Brief, Launcher, Screenings};
use crate::{
    Charter, Contest, PersonId, Phase, Settings, StartError, Token, WorkerCommand, finale, house, ladder, log,
};
use arena_disk::{Access, LockedFolder};
use arena_play::Game;
use arena_tournament::TournamentFile;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const LOCK: &str = "contest.lock";

/// What the organiser has asked for.
pub struct Plan<'a> {
    pub file: &'a TournamentFile,
    pub game: Game,
    pub settings: Settings,
    pub folder: PathBuf,
    /// Matches to play at once.
    pub jobs: Option<usize>,
    pub sandbox: arena_play::Settings,
    pub worker: WorkerCommand,
    pub reset_organiser_token: bool,
}

/// A contest that nobody else can open for as long as this lives.
pub struct Opened {
    pub contest: Arc<Contest>,
    /// Only when it has just been made, since only its hash is kept.
    pub organiser_token: Option<Token>,
    jobs: Option<usize>,
    _folder: LockedFolder,
}

/// If this fails, the folder is as it was.
pub fn open(plan: Plan) -> Result<Opened, StartError> {
    let Plan { file, game, settings, folder: path, jobs, sandbox, worker, reset_organiser_token } = plan;
    let mut folder = claim(&path)?;
    let store = Store::open(&path)?;
    let (charter, organiser_token) = store.atomically(|store| {
        let is_new = store.person(PersonId::ORGANISER)?.is_none();
        let token = (is_new || reset_organiser_token).then(|| store.appoint_organiser()).transpose()?;
        let charter = Charter::settle(file, game, settings, store)?;
        if takes_house_bots(&charter, store)? {
            house::enter(file, &charter, store, &sandbox)?;
        } else {
            log!("house_bots_fixed", why = "entries have closed, so `[[bots]]` is no longer read");
        }
        Ok::<_, StartError>((charter, token))
    })?;
    let launcher = Launcher::new(worker, &Brief::of(&charter));
    let screenings = Screenings::new(&launcher, finale::results_in(&path));
    let board = ladder::board(&store, &charter)?;
    let contest = Arc::new(Contest::new(charter, path, store, launcher, screenings, board, workers(jobs))?);
    folder.keep();
    Ok(Opened { contest, organiser_token, jobs, _folder: folder })
}

/// The entries decide the schedule, so once they have closed the file may change them only if they could not play.
fn takes_house_bots(charter: &Charter, store: &Store) -> Result<bool, StartError> {
    let life = store.life()?.under(charter.settings.deadline);
    if life.is_open() {
        return Ok(true);
    }
    store.set_life(&life)?;
    // Release 0.1.0 kept no list, in any phase.
    let is_fixed = store.finalists()?.is_some() || finale::fix_entries(charter, store).is_ok();
    if !is_fixed && life.is_over() {
        store.set_fact(&finale::finalists_now(store)?)?;
    } else if !is_fixed {
        store.advance_to(Phase::Closing)?;
    }
    Ok(!is_fixed && !life.is_over())
}

/// Keeps other servers out, and other users for good: the folder holds the seed and everyone's code.
fn claim(path: &Path) -> Result<LockedFolder, StartError> {
    if arena_disk::is_occupied(path) && ![LOCK, store::FILE].iter().any(|name| path.join(name).exists()) {
        return Err(StartError::NotAContest(path.into()));
    }
    let mut folder = LockedFolder::claim(path, LOCK, Access::Owner).map_err(|error| match error {
        arena_disk::Error::Locked(path) => StartError::AlreadyServed(path),
        other => StartError::below(other),
    })?;
    folder.make_private().and_then(|()| folder.add_file(store::FILE)).map_err(StartError::below)?;
    Ok(folder)
}

impl Opened {
    /// Starts the ladder and the final on the current runtime. They go on until it is dropped.
    pub fn start(&self) {
        tokio::spawn(ladder::run(self.contest.clone(), workers(self.jobs)));
        tokio::spawn(finale::run(self.contest.clone(), self.jobs));
    }
}

/// One core is left for the site, but there are two workers at least, so that a slow bot does not hold up the rest.
fn workers(jobs: Option<usize>) -> usize {
    jobs.unwrap_or_else(|| (std::thread::available_parallelism().map_or(1, usize::from) - 1).max(2))
}
