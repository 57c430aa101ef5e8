//! `arena watch`

use crate::errand::Errand;
use crate::failure::{Failure, Result};
use crate::{options, output, process, replay};
use arena_play::{Replay, Table};
use arena_tournament::{Archive, MatchNumber};
use arena_web::Logs;
use std::path::{Path, PathBuf};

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
        let screen = Screen::prepare(self.html.as_deref(), false)?;
        let (replay, table) = match self.number {
            Some(number) => {
                let archive = replay::open_confined(&self.replay, Some(1), Archive::USUAL_GUARD)?;
                (archive.replay(number, archive.check_can_play().is_ok())?, archive.venue.table)
            }
            None if self.replay.is_dir() => {
                let folder = self.replay.display();
                let help = format!("name a match, as in `arena watch {folder} 0`; `arena replay {folder}` lists them");
                return Err(Failure::input(format!("{folder} is a folder, not a replay"), help));
            }
            None => {
                let replay = replay::read(&self.replay)?;
                let table = replay.table(&process::confine(process::settings(Some(1))?)?)?;
                (replay, table)
            }
        };
        let logs = if self.no_logs { Logs::Hidden } else { Logs::Shown };
        screen.show(&replay, &table, logs)
    }
}

/// Where a match's page will go. It is settled before the wall goes up.
pub enum Screen {
    File {
        path: PathBuf,
        write: Errand,
        open: Option<Errand>,
    },
    /// A temporary file, which is opened in the browser.
    Preview(Errand),
}

impl Screen {
    /// A page without a `file` is always opened.
    pub fn prepare(file: Option<&Path>, open: bool) -> Result<Screen> {
        let Some(path) = file else { return Ok(Screen::Preview(Errand::preview()?)) };
        let open = open.then(|| Errand::open(path)).transpose()?;
        Ok(Screen::File { path: path.into(), write: Errand::write(path)?, open })
    }

    pub fn show(self, replay: &Replay, table: &Table, logs: Logs) -> Result<()> {
        let page = arena_web::viewer(replay, table, logs)?.self_contained();
        match self {
            Screen::File { path, write, open } => {
                write.finish(page.as_bytes())?;
                output::note(format!("wrote {}", path.display()));
                open.map_or(Ok(()), |open| open.finish(&[]))
            }
            Screen::Preview(preview) => preview.finish(page.as_bytes()),
        }
    }
}
