//! `arena serve`

use crate::library::Library;
use crate::load;
use crate::{check, output};
use arena_kit::script::ScriptLanguage;
use arena_play::Result;
use arena_server::{HouseBot, Plan, Server};
use arena_tournament::{Listed, Source, Terms, TournamentFile, load_bots};
use serde_json::json;
use std::net::SocketAddr;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

pub const WORKER_COMMAND: &str = "contest-worker";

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
        let file = TournamentFile::read(&self.file, &[])?;
        let game = load::game(file.game(), file.folder(), false, Some(1))?;
        let terms = file.terms(&game)?;
        let mut library = Library::new(&game, &terms, false)?;
        let (house, opponents) = (house_bots(&file, &terms, &mut library)?, library.house_bots()?);
        let stem = self.file.file_stem().unwrap_or_default().to_string_lossy();
        let folder = self.out.clone().unwrap_or_else(|| Path::new("results").join(format!("{stem}-contest")));
        let plan = Plan {
            file,
            game,
            terms,
            house,
            opponents,
            describe: check::describe,
            folder: folder.clone(),
            address: self.listen,
            jobs: self.jobs.map(usize::from),
            worker: (load::own_program()?, WORKER_COMMAND),
            reset_organiser_token: self.reset_organiser_token,
        };
        Server::open(plan)?.run(|server| self.announce(server, &folder))
    }

    fn announce(&self, server: &Server, folder: &Path) -> Result<()> {
        let Server { address, commitment, organiser_token, .. } = server;
        let (url, folder) = (format!("http://{address}"), folder.display().to_string());
        if self.json {
            let facts =
                json!({ "url": url, "folder": folder, "commitment": commitment, "organiser_token": organiser_token });
            return output::json(&facts);
        }
        output::print(format!("serving {url} from {folder}\ncommitment {commitment}\ntaking {}", server.extensions()))?;
        organiser_token.as_ref().map_or(Ok(()), |token| {
            output::print(format!("organiser's token {token}\nsave it, as it is not shown again; sign in at {url}/me"))
        })
    }
}

/// The file's `[[bots]]`. They are admitted now, so that the organiser hears of a bad one at once.
fn house_bots(file: &TournamentFile, terms: &Terms, library: &mut Library) -> Result<Vec<HouseBot>> {
    let listed: Vec<_> = file.bots()?.into_iter().filter(|listed| !listed.disqualified).collect();
    let submit = |Listed { name, source, .. }: &Listed| library.submission(name.clone(), source);
    let submissions = listed.iter().map(submit).collect::<Result<Vec<_>>>()?;
    let bots = load_bots(&submissions, &library.table, terms, &load::settings(0)?, false)?;
    let house_bot = |(Listed { name, source, .. }, bot): (Listed, arena_play::Bot)| {
        let script = if let Source::Path(path) = source { ScriptLanguage::locate(&path) } else { None };
        HouseBot {
            name,
            language: script.map(|(language, _)| language),
            code: bot.code.script.unwrap_or(bot.code.module),
        }
    };
    Ok(listed.into_iter().zip(bots).map(house_bot).collect())
}

/// What the server's child processes run.
pub fn work() -> Result<()> {
    arena_server::work(load::referee_settings(None)?)
}
