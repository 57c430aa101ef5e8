//! Hosts a public contest: a site, a ladder and a final, around one SQLite database.
//!
//! The server's own process runs no bot. It hands trials, matches and replays to workers, which are child processes
//! that call [`work`]. `docs/hosting.md` is the organiser's manual, and `docs/api.md` describes the routes.

mod charter;
mod contest;
mod downloads;
mod finale;
mod ladder;
mod log;
mod name;
mod queue;
mod refusal;
mod settings;
mod site;
mod store;
mod token;
mod upload;
mod worker;

pub use name::Name;
pub use site::routes;
pub use token::Token;
pub use worker::work;

use arena_http as http;
use arena_kit::script::ScriptLanguage;
use arena_play::{Digest, Error, Game, Result};
use arena_tournament::{Submission, Terms, TournamentFile, TrialReport};
use charter::Charter;
use contest::Contest;
use log::log;
use site::Site;
use std::fs::File;
use std::net::{SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;
use store::{PersonId, Store};
use tokio::runtime;
use worker::{Brief, Launcher};

/// What the organiser has asked for.
pub struct Plan {
    pub file: TournamentFile,
    pub game: Game,
    pub terms: Terms,
    /// The file's `[[bots]]`, which play on the ladder and in the final.
    pub house: Vec<HouseBot>,
    /// Whom an upload meets in its trial.
    pub opponents: Vec<Submission>,
    /// Puts a trial's report as `arena check` does.
    pub describe: fn(&TrialReport) -> String,
    pub folder: PathBuf,
    pub address: SocketAddr,
    /// Matches to play at once.
    pub jobs: Option<usize>,
    /// A program that calls [`work`] when given this argument.
    pub worker: (PathBuf, &'static str),
    pub reset_organiser_token: bool,
}

pub struct HouseBot {
    pub name: String,
    /// With a language, `code` is a script.
    pub language: Option<ScriptLanguage>,
    pub code: Arc<[u8]>,
}

/// A contest that is ready for its first request.
pub struct Server {
    pub address: SocketAddr,
    pub commitment: Digest,
    /// Only when it has just been made, since only its hash is kept.
    pub organiser_token: Option<String>,
    contest: Arc<Contest>,
    listener: TcpListener,
    jobs: Option<usize>,
    _lock: File,
}

impl Server {
    /// Starts a contest in the plan's folder, or takes up the one that is there.
    pub fn open(plan: Plan) -> Result<Server> {
        let settings = Charter::read_settings(&plan.file)?;
        let site = Site::new(&plan, &settings)?;
        let unavailable = |why| {
            Error::input(format!("cannot listen on {}: {why}", plan.address), "choose another address with --listen")
        };
        let listener = TcpListener::bind(plan.address).map_err(unavailable)?;
        let address = listener.local_addr().map_err(unavailable)?;
        let lock = store::claim(&plan.folder)?;
        let store = Store::open(&plan.folder)?;
        let (charter, token) = store.atomically(|store| {
            let is_new = store.person(PersonId::ORGANISER)?.is_none();
            let token = (is_new || plan.reset_organiser_token).then(|| store.appoint_organiser()).transpose()?;
            if !store.stage()?.revealed {
                charter::enter_house_bots(&plan, store)?;
            }
            Ok((Charter::settle(&plan, settings, store)?, token))
        })?;
        let (commitment, launcher) = (charter.commitment, launcher(&plan, &charter)?);
        let contest = Arc::new(Contest::new(charter, plan.folder, store, site, launcher, workers(plan.jobs))?);
        let organiser_token = token.map(|token| token.reveal().into());
        Ok(Server { address, commitment, organiser_token, contest, listener, jobs: plan.jobs, _lock: lock })
    }

    /// The files that may be uploaded, such as `.wasm, .js`.
    pub fn extensions(&self) -> String {
        self.contest.charter.extensions()
    }

    /// Serves until Ctrl-C or `SIGTERM`. `announce` is called once the site answers and those are caught.
    pub fn run(self, announce: impl FnOnce(&Server) -> Result<()>) -> Result<()> {
        let failed = |why: std::io::Error| Error::failure(format!("cannot start the server: {why}"));
        // One for each connection to the database. Every thread keeps some of the memory that it has used.
        let runtime =
            runtime::Builder::new_multi_thread().max_blocking_threads(2).enable_all().build().map_err(failed)?;
        runtime.block_on(async {
            let listener = self.listener.try_clone().map_err(failed)?;
            let listener = listener.set_nonblocking(true).and_then(|()| listener.try_into()).map_err(failed)?;
            let (contest, stop) = (&self.contest, http::stop_signal().map_err(failed)?);
            contest.aside(site::publish_ladder).await?;
            tokio::spawn(ladder::run(contest.clone(), workers(self.jobs)));
            tokio::spawn(finale::run(contest.clone(), self.jobs));
            announce(&self)?;
            log!("listening", address = self.address, commitment = self.commitment);
            let settings = &contest.charter.settings;
            if settings.is_https() && settings.proxies.is_empty() {
                log!("warning", why = "`contest.proxies` is empty, so all visitors share the proxy's limits");
            }
            http::serve(listener, site::router(contest), settings.listener(), stop).await;
            Ok::<_, Error>(())
        })?;
        // This ends the workers, whose matches are not missed, and waits for any transaction.
        drop(runtime);
        log!("stopped");
        Ok(())
    }
}

/// One core is left for the site, but there are two workers at least, so that a slow bot does not hold up the rest.
fn workers(jobs: Option<usize>) -> usize {
    jobs.unwrap_or_else(|| (std::thread::available_parallelism().map_or(1, usize::from) - 1).max(2))
}

fn launcher(plan: &Plan, charter: &Charter) -> Result<Arc<Launcher>> {
    let brief = Brief {
        folder: plan.folder.clone(),
        terms: serde_json::to_string(&charter.terms).map_err(|why| Error::failure(why.to_string()))?,
        plugin: plan.game.plugin.as_deref().map(Vec::from),
        guard: plan.file.guard(),
        trial_time: charter.settings.limits.trial_time,
        opponents: plan.opponents.iter().map(|bot| (bot.name.clone(), bot.code.module.to_vec())).collect(),
    };
    Ok(Launcher::new(plan.worker.0.clone(), plan.worker.1, &brief))
}
