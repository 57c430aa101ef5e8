//! Opens a contest, and serves its site until it is told to stop.

use crate::markdown;
use crate::routes::router;
use crate::settings::Settings;
use crate::site::Site;
use arena_contest::{Charter, Opened, StartError, Token, WorkerCommand, log};
use arena_http as http;
use arena_play::Game;
use arena_tournament::{TournamentFile, TrialReport};
use std::io;
use std::net::{SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;
use tokio::runtime;

/// What the organiser has asked for.
pub struct Plan<'a> {
    pub file: &'a TournamentFile,
    pub game: Game,
    pub folder: PathBuf,
    pub address: SocketAddr,
    /// Matches to play at once.
    pub jobs: Option<usize>,
    pub sandbox: arena_play::Settings,
    pub worker: WorkerCommand,
    pub reset_organiser_token: bool,
    /// Puts a trial's report in words, so that the site says what the command line does.
    pub describe: fn(&TrialReport) -> String,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot listen on {address}: {why}")]
    Listen { address: SocketAddr, why: io::Error },

    #[error("cannot start the server: {0}")]
    Runtime(#[from] io::Error),

    #[error(transparent)]
    Contest(#[from] StartError),
}

/// A contest that is ready for its first request.
pub struct Server {
    pub address: SocketAddr,
    site: Arc<Site>,
    listener: TcpListener,
    opened: Opened,
}

impl Server {
    /// Starts a contest in the plan's folder, or takes up the one that is there.
    pub fn open(plan: Plan) -> Result<Server, Error> {
        let Plan { file, game, folder, address, jobs, sandbox, worker, reset_organiser_token, describe } = plan;
        let (settings, own_settings) = Settings::read(file).map_err(StartError::from)?;
        let rules = markdown::rules_page(own_settings.about.as_deref(), &game);
        let listener = TcpListener::bind(address).map_err(|why| Error::Listen { address, why })?;
        let plan = arena_contest::Plan { file, game, settings, folder, jobs, sandbox, worker, reset_organiser_token };
        let opened = arena_contest::open(plan)?;
        let site = Arc::new(Site::new(opened.contest.clone(), own_settings, rules, describe));
        Ok(Server { address: listener.local_addr()?, site, listener, opened })
    }

    pub fn charter(&self) -> &Charter {
        &self.site.contest.charter
    }

    /// Only when it has just been made.
    pub fn organiser_token(&self) -> Option<&Token> {
        self.opened.organiser_token.as_ref()
    }

    /// Serves until Ctrl-C or `SIGTERM`. `announce` is called once the site answers and those are caught.
    pub fn run<E: From<Error>>(self, announce: impl FnOnce(&Server) -> Result<(), E>) -> Result<(), E> {
        // One for each connection to the database. Every thread keeps some of the memory that it has used.
        let runtime =
            runtime::Builder::new_multi_thread().max_blocking_threads(2).enable_all().build().map_err(Error::from)?;
        runtime.block_on(async {
            let (listener, stop) =
                (self.async_listener().map_err(Error::from)?, http::stop_signal().map_err(Error::from)?);
            self.opened.start();
            announce(&self)?;
            log!("listening", address = self.address, commitment = self.charter().commitment);
            let settings = &self.site.settings;
            if settings.is_https() && settings.listener.proxies.is_empty() {
                log!("warning", why = "`contest.proxies` is empty, so all visitors share the proxy's limits");
            }
            http::serve(listener, router(&self.site), settings.listener.clone(), stop).await;
            Ok::<_, E>(())
        })?;
        // This ends the workers, whose matches are not missed, and waits for any transaction.
        drop(runtime);
        if let Err(error) = self.site.contest.put_away() {
            log!("warning", why = error.to_string());
        }
        log!("stopped");
        Ok(())
    }

    fn async_listener(&self) -> io::Result<tokio::net::TcpListener> {
        let listener = self.listener.try_clone()?;
        listener.set_nonblocking(true)?;
        listener.try_into()
    }
}
