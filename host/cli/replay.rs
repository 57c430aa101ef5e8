//! `arena replay`

use crate::load;
use crate::options;
use crate::output::{self, count};
use arena_game_api::Placing;
use arena_play::{Error, Replay, Result, SeatResult};
use arena_tournament::{Archive, Entry, Results, Schedule};
use serde_json::json;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// A results folder
    dir: PathBuf,
    /// The match, from 0. Without one, the matches are listed
    #[arg(value_name = "MATCH")]
    number: Option<u64>,
    /// The file to write [default: match-N.replay]
    #[arg(long, value_name = "FILE", value_parser = options::output_file, requires = "number")]
    out: Option<PathBuf>,
    /// Play it again, to add the bots' logs and their fuel by turn
    #[arg(long, requires = "number")]
    detail: bool,
    /// List only this entry's matches
    #[arg(long, value_name = "NAME", conflicts_with = "number")]
    bot: Option<String>,
    /// Print JSON instead of text
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let Some(number) = self.number else { return self.list() };
        let replay = Archive::open(&self.dir, &load::referee_settings(Some(1))?)?.replay(number, self.detail)?;
        let path = self.out.unwrap_or_else(|| format!("match-{number}.replay").into());
        output::write_file(&path, &replay.to_bytes())?;
        if self.json {
            return output::json(
                &json!({ "file": path.to_string_lossy(), "digest": replay.digest, "bots": replay.names }),
            );
        }
        output::print(format!("wrote {}", path.display()))
    }

    /// Some at a time, as there may be millions.
    fn list(&self) -> Result<()> {
        const AT_ONCE: u64 = 1_000;
        let results = Results::open(&self.dir)?;
        let wanted = self.bot.as_ref().map(|name| results.tournament.entry_called(name)).transpose()?;
        let line = if self.json { json_line } else { text_line };
        for first in (0..Schedule::of(&results)?.total).step_by(AT_ONCE as usize).take_while(|_| !output::is_unread()) {
            let mut lines = String::new();
            results.each_result(first..first + AT_ONCE, |number, _, seats| {
                if wanted.is_none_or(|wanted| seats.iter().any(|(entry, _)| *entry == wanted)) {
                    lines += &line(number, seats, &results.tournament.entries, wanted);
                }
            })?;
            output::raw(lines.as_bytes())?;
        }
        Ok(())
    }
}

fn json_line(number: u64, seats: &[(usize, SeatResult)], entries: &[Entry], _: Option<usize>) -> String {
    let seat = |(entry, result): &(usize, SeatResult)| {
        let Placing { rank, score, .. } = result.placing;
        json!({ "bot": entries[*entry].name, "rank": rank, "score": score, "faults": result.fault_count() })
    };
    output::json_line(&json!({ "match": number, "seats": seats.iter().map(seat).collect::<Vec<_>>() }))
}

/// The best three seats, and that of the `wanted` entry.
fn text_line(number: u64, seats: &[(usize, SeatResult)], entries: &[Entry], wanted: Option<usize>) -> String {
    let mut ranked: Vec<_> = seats.iter().collect();
    ranked.sort_by_key(|(_, result)| result.placing.rank);
    let shown = ranked.into_iter().enumerate().filter(|(place, (entry, _))| *place < 3 || Some(*entry) == wanted);
    let seat = |(_, (entry, result)): (_, &(usize, SeatResult))| {
        let (Placing { rank, score, .. }, faults) = (result.placing, result.fault_count());
        let faults = if faults > 0 { format!(", {}", count(faults, "fault", "faults")) } else { String::new() };
        format!("  {rank}. {} ({score}{faults})", output::inline(&entries[*entry].name))
    };
    format!("{number:>6}{}\n", shown.map(seat).collect::<String>())
}

pub fn read(path: &Path) -> Result<Replay> {
    Replay::from_bytes(&std::fs::read(path).map_err(|why| Error::unreadable(path, why))?)
        .map_err(|error| error.within(path.display()))
}
