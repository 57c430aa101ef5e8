//! `arena watch`

use crate::failure::{Failure, Result};
use crate::{options, output, process, replay};
use arena_play::{Replay, Table};
use arena_tournament::MatchNumber;
use arena_web::Logs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

#[derive(clap::Args)]
pub struct Args {
    /// A replay, or a results folder
    replay: PathBuf,
    /// For a results folder: the match, from 0. It is played again for its logs and fuel, if the bots are there
    #[arg(value_name = "MATCH")]
    number: Option<MatchNumber>,
    /// Write one page that works offline, and do not open it
    #[arg(long, value_name = "FILE", value_parser = options::output_file)]
    html: Option<PathBuf>,
    /// Leave out what the bots wrote: logs, fault messages and backtraces
    #[arg(long)]
    no_logs: bool,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let (replay, table) = match self.number {
            Some(number) => {
                let archive = replay::open_archive(&self.replay, Some(1))?;
                (archive.replay(number, archive.check_can_play().is_ok())?, archive.venue.table)
            }
            None if self.replay.is_dir() => {
                let folder = self.replay.display();
                let help = format!("name a match, as in `arena watch {folder} 0`; `arena replay {folder}` lists them");
                return Err(Failure::input(format!("{folder} is a folder, not a replay"), help));
            }
            None => {
                let replay = replay::read(&self.replay)?;
                let table = replay.table(&process::settings(Some(1))?)?;
                (replay, table)
            }
        };
        let logs = if self.no_logs { Logs::Hidden } else { Logs::Shown };
        show(&replay, &table, logs, self.html.as_deref(), self.html.is_none())
    }
}

/// Writes a match's page to `file`, or else to a temporary one.
pub fn show(replay: &Replay, table: &Table, logs: Logs, file: Option<&Path>, open: bool) -> Result<()> {
    let page = arena_web::viewer(replay, table, logs)?.self_contained();
    let file = file.map_or_else(temporary_page, |file| Ok(file.into()))?;
    arena_disk::write(&file, page.as_bytes())?;
    output::note(format!("wrote {}", file.display()));
    if open { open_in_browser(&file) } else { Ok(()) }
}

/// Only its owner can read it. It is left behind, as the browser may not have read it when the arena exits.
fn temporary_page() -> Result<PathBuf> {
    let file = tempfile::Builder::new().prefix("arena-").suffix(".html").disable_cleanup(true).tempfile();
    Ok(file.map_err(arena_disk::Error::unwritable(&std::env::temp_dir()))?.path().into())
}

pub fn open_in_browser(file: &Path) -> Result<()> {
    let opener = if cfg!(target_os = "macos") { "open" } else { "xdg-open" };
    let browser = std::env::var_os("BROWSER").filter(|browser| !browser.is_empty()).unwrap_or(opener.into());
    let file = std::path::absolute(file).map_err(arena_disk::Error::unreadable(file))?;
    // Not waited for: some browsers stay until their window is closed.
    let started = Command::new(&browser).arg(&file).stdin(Stdio::null()).stdout(Stdio::null()).spawn();
    started.map(drop).map_err(|why| {
        Failure::failed(format!("cannot start {}: {why}", browser.display()))
            .with_help(format!("open {} in a browser, or set BROWSER to one", file.display()))
    })
}
