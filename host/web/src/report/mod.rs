//! A tournament as a static site.

mod figures;
mod highlights;
mod pages;

pub use pages::{standings_page, standings_table};

use crate::{Logs, assets, viewer};
use arena_tournament::{Archive, Error, Lane, MatchNumber, Result, Row, Standings, Storages, Workers};
use pages::{MatchCard, Pages};
use rayon::prelude::*;

/// How much of an entry's storage its page shows.
const MOST_KEYS: usize = 200;
const MOST_VALUE_BYTES: usize = 200;

pub struct Report {
    pub title: String,
    /// How many matches are picked for watching, besides those that are `chosen`.
    pub highlights: usize,
    pub chosen: Vec<MatchNumber>,
    /// Whether those matches are played again for their fuel by turn, and any logs.
    pub detail: bool,
    pub logs: Logs,
    pub storage: bool,
}

impl Report {
    /// The site's folders. Each holds only pages that are named by a number.
    pub const FOLDERS: [&str; 2] = ["entries", "matches"];
    /// The site's other files.
    pub const FILES: [&str; 3] = ["index.html", "viewer.js", "icon.svg"];
    /// A file that every report has.
    pub const MARK: &str = "arena.css";

    /// Refuses what cannot be made of this archive, before anything is written.
    pub fn check(&self, archive: &Archive) -> Result<()> {
        if self.detail {
            archive.check_can_play()?;
        }
        if self.storage {
            archive.results.check_has_storage()?;
        }
        self.chosen.iter().try_for_each(|number| archive.check_has(*number))
    }

    /// Gives `write` each file's path within the site, and its text.
    pub fn build(&self, archive: &Archive, mut write: impl FnMut(&str, &str) -> Result<()>) -> Result<()> {
        write(Report::MARK, assets::STYLE)?;
        write("viewer.js", &assets::viewer_script())?;
        write("icon.svg", assets::ICON)?;
        let standings = Standings::of(&archive.results)?;
        let mut cards = self.write_matches(archive, &standings, &mut write)?;

        let (title, standings) = (self.title.as_str(), &standings);
        let entry_address = &|row: &Row| format!("entries/{}.html", row.entry.0);
        let index = Pages { title, standings, cards: &cards, entry_address }.standings();
        write("index.html", &index.within_site(title, ""))?;

        cards.iter_mut().for_each(|card| card.address.insert_str(0, "../"));
        let pages = Pages { title, standings, cards: &cards, entry_address: &|row| format!("{}.html", row.entry.0) };
        let storages =
            self.storage.then(|| archive.results.storage_before(MatchNumber(standings.scheduled))).transpose()?;
        let lanes = archive.results.tournament.terms.lanes;
        for (place, row) in standings.standings.iter().enumerate() {
            let stored = storages.as_ref().map(|storages| stored_by(row, storages, lanes)).unwrap_or_default();
            write(&entry_address(row), &pages.entry(place, &stored).within_site(title, "../"))?;
        }
        Ok(())
    }

    fn write_matches(
        &self,
        archive: &Archive,
        standings: &Standings,
        write: &mut impl FnMut(&str, &str) -> Result<()>,
    ) -> Result<Vec<MatchCard>> {
        let mut picks = highlights::pick(archive, standings, self.highlights)?;
        for &number in &self.chosen {
            if picks.iter().all(|(picked, _)| *picked != number) {
                picks.push((number, format!("Match {number}")));
            }
        }
        // A plugin's referee runs on its caller's stack.
        let workers = Workers::new(None, &archive.venue)?;
        let (table, mut cards) = (&archive.venue.table, Vec::new());
        for batch in picks.chunks(4 * workers.jobs()) {
            let replays = batch.iter().map(|(number, _)| archive.replay(*number, self.detail));
            let replays = replays.collect::<Result<Vec<_>>>()?;
            let pages: Vec<_> =
                workers.pool.install(|| replays.par_iter().map(|replay| viewer(replay, table, self.logs)).collect());
            for (((number, why), replay), page) in batch.iter().zip(&replays).zip(pages) {
                let address = format!("matches/{number}.html");
                let page = page.map_err(Error::in_match(*number))?;
                write(&address, &page.within_site(&self.title, "../"))?;
                cards.push(MatchCard::new(address, why.clone(), replay));
            }
        }
        Ok(cards)
    }
}

/// An entry's keys and the start of their values, with bytes that are not ASCII text escaped.
fn stored_by(row: &Row, storages: &Storages, lanes: u32) -> Vec<(String, String)> {
    let in_lane = |lane: Lane| {
        storages.get(lane, row.entry).iter().map(move |(key, value)| {
            let lane = if lanes > 1 { format!(", lane {}", lane.0) } else { String::new() };
            let start = value[..value.len().min(MOST_VALUE_BYTES)].escape_ascii().to_string();
            (format!("{} ({} bytes{lane})", key.escape_debug(), value.len()), start)
        })
    };
    Lane::all(lanes).flat_map(in_lane).take(MOST_KEYS).collect()
}
