//! `arena report`

use crate::errand::Errand;
use crate::failure::{Failure, Result};
use crate::{output, process};
use arena_tournament::{Archive, MatchNumber};
use arena_web::{Logs, Report};
use serde_json::json;
use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// A results folder, finished or not, or an export
    dir: PathBuf,
    /// The site's folder. An earlier report there is replaced [default: DIR/report]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The heading [default: the game's name]
    #[arg(long)]
    title: Option<String>,
    /// How many matches to pick for watching
    #[arg(long, value_name = "N", default_value_t = 8)]
    highlights: usize,
    /// Also include this match, from 0
    #[arg(long = "match", value_name = "MATCH")]
    chosen: Vec<MatchNumber>,
    /// Publish what the bots wrote in those matches: logs, fault messages and backtraces
    #[arg(long)]
    logs: bool,
    /// Publish what the bots stored
    #[arg(long)]
    storage: bool,
    /// Do not play those matches again for their fuel by turn
    #[arg(long, conflicts_with = "logs")]
    no_detail: bool,
    /// Open it in the browser
    #[arg(long)]
    open: bool,
    /// Print JSON instead of text
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let settings = process::with_helper(process::settings(None)?)?;
        let archive = Archive::open(&self.dir, &settings, Archive::USUAL_GUARD)?;
        let report = Report {
            title: self.title.unwrap_or_else(|| format!("The {} tournament", archive.venue.table.game.id.name)),
            highlights: self.highlights,
            chosen: self.chosen,
            detail: self.logs || (!self.no_detail && archive.check_can_play().is_ok()),
            logs: if self.logs { Logs::Shown } else { Logs::Hidden },
            storage: self.storage,
        };
        report.check(&archive)?;
        let site = self.out.unwrap_or_else(|| self.dir.join("report"));
        let mut stale = earlier_pages(&site)?;
        let index = site.join("index.html");
        let browser = self.open.then(|| Errand::open(&index)).transpose()?;
        process::raise(settings.wall().writing(&self.dir).writing(&site))?;
        report.build(&archive, |path, text| {
            let path = site.join(path);
            stale.remove(&path);
            Ok(arena_disk::write(&path, text.as_bytes())?)
        })?;
        // They may hold logs that this report leaves out.
        stale.iter().try_for_each(|page| fs::remove_file(page).map_err(arena_disk::Error::unwritable(page)))?;

        if self.json {
            output::json(&json!({ "index": index.to_string_lossy() }))?;
        } else {
            output::print(format!("wrote {}", index.display()))?;
        }
        browser.map_or(Ok(()), |browser| browser.finish(&[]))
    }
}

/// Makes the site's folders, and lists the pages that an earlier report left in them.
fn earlier_pages(site: &Path) -> Result<HashSet<PathBuf>> {
    let is_taken = Report::FILES.iter().chain(&Report::FOLDERS).any(|name| site.join(name).exists());
    if is_taken && !site.join(Report::MARK).exists() {
        let message = format!("{} holds a site that is not a report", site.display());
        return Err(Failure::input(message, "give --out another folder"));
    }
    let mut pages = HashSet::new();
    for folder in Report::FOLDERS.map(|name| site.join(name)) {
        let files = fs::create_dir_all(&folder).and_then(|()| fs::read_dir(&folder));
        let files = files.map_err(arena_disk::Error::unwritable(&folder))?.flatten();
        let is_page = |name: &str| name.strip_suffix(".html").is_some_and(|number| number.parse::<u64>().is_ok());
        pages.extend(files.filter(|file| is_page(&file.file_name().to_string_lossy())).map(|file| file.path()));
    }
    Ok(pages)
}
