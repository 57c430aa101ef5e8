//! `arena serve`

use crate::failure::{Failure, Result};
use crate::{check, options, output, process};
use arena_contest::{Token, WorkerCommand, log};
use arena_library::Building;
use arena_server::{Plan, Server};
use serde_json::json;
use std::net::SocketAddr;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// The tournament file, whose `[contest]` table sets up the site
    file: PathBuf,
    /// The address to listen on. Only this machine can reach the default
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:8080")]
    listen: SocketAddr,
    /// The contest's folder [default: results/NAME-contest]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Matches to play at once [default: on the ladder, one fewer than the cores and at least two]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Replace the organiser's token, and print the new one
    #[arg(long)]
    reset_organiser_token: bool,
    /// Print JSON instead of text
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let (file, sandbox) = (options::tournament_file(&self.file, &[])?, process::settings(Some(1))?);
        let folder = self.out.clone().unwrap_or_else(|| Path::new("results").join(format!("{}-contest", file.stem())));
        let plan = Plan {
            game: file.game(Building::Forbidden, &sandbox)?,
            file: &file,
            folder: folder.clone(),
            address: self.listen,
            jobs: self.jobs.map(usize::from),
            sandbox,
            worker: WorkerCommand { program: process::own_program()?, argument: process::WORKER_COMMAND },
            reset_organiser_token: self.reset_organiser_token,
            describe: check::describe,
        };
        Server::open(plan)?.run(|server| self.announce(server, &folder))
    }

    fn announce(&self, server: &Server, folder: &Path) -> Result<()> {
        let (charter, token) = (server.charter(), server.organiser_token().map(Token::reveal));
        let (url, folder, commitment) =
            (format!("http://{}", server.address), folder.display().to_string(), charter.commitment);
        if let Some(missing) = arena_wall::missing() {
            log!("warning", why = missing);
        }
        if self.json {
            return output::json(
                &json!({ "url": url, "folder": folder, "commitment": commitment, "organiser_token": token }),
            );
        }
        let taking = format!("taking {}, for up to {} entries", charter.extensions(), charter.most_entries);
        output::print(format!("serving {url} from {folder}\ncommitment {commitment}\n{taking}"))?;
        token.map_or(Ok(()), |token| {
            output::print(format!("organiser's token {token}\nsave it, as it is not shown again; sign in at {url}/me"))
        })
    }
}

/// What the contest's child processes run.
pub fn work() -> Result<()> {
    arena_contest::work(process::settings(None)?).map_err(Failure::failed)
}
