//! `arena replay`

use crate::errand::Errand;
use crate::failure::{Failure, Result};
use crate::output::{self, count};
use crate::{options, process};
use arena_game_api::Placing;
use arena_play::{Replay, SeatResult};
use arena_tournament::{Archive, Entry, EntryIndex, Error, MatchNumber, MatchResult, Results};
use serde_json::json;
use std::path::{Path, PathBuf};
use std::time::Duration;

#[derive(clap::Args)]
pub struct Args {
    /// A results folder
    dir: PathBuf,
    /// The match, from 0. Without one, the matches are listed
    #[arg(value_name = "MATCH")]
    number: Option<MatchNumber>,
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
        let path = self.out.unwrap_or_else(|| format!("match-{number}.replay").into());
        let file = Errand::write(&path)?;
        let replay = open_confined(&self.dir, Some(1), Archive::USUAL_GUARD)?.replay(number, self.detail)?;
        file.finish(&replay.to_bytes())?;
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
        let wanted = self
            .bot
            .as_ref()
            .map(|name| results.tournament.entry_called(name))
            .transpose()
            .map_err(Error::UnknownEntry)?;
        let line = if self.json { json_line } else { text_line };
        for first in
            (0..results.tournament.total_matches()).step_by(AT_ONCE as usize).take_while(|_| !output::is_unread())
        {
            let mut lines = String::new();
            results.each_result(MatchNumber(first)..MatchNumber(first + AT_ONCE), |result| {
                if wanted.is_none_or(|wanted| result.seats.iter().any(|(entry, _)| *entry == wanted)) {
                    lines += &line(result, &results.tournament.entries, wanted);
                }
            })?;
            output::raw(lines.as_bytes())?;
        }
        Ok(())
    }
}

fn json_line(played: &MatchResult, entries: &[Entry], _: Option<EntryIndex>) -> String {
    let seat = |(entry, result): &(EntryIndex, SeatResult)| {
        let Placing { rank, score, .. } = result.placing;
        json!({ "bot": entries[entry.0].name, "rank": rank, "score": score, "faults": result.fault_count(), "forfeited": played.absentees().any(|absentee| absentee == *entry) })
    };
    output::json_line(&json!({ "match": played.number, "seats": played.seats.iter().map(seat).collect::<Vec<_>>() }))
}

/// The best three seats, and that of the `wanted` entry.
fn text_line(played: &MatchResult, entries: &[Entry], wanted: Option<EntryIndex>) -> String {
    let mut ranked: Vec<_> = played.seats.iter().collect();
    ranked.sort_by_key(|(_, result)| result.placing.rank);
    let shown = ranked.into_iter().enumerate().filter(|(place, (entry, _))| *place < 3 || Some(*entry) == wanted);
    let seat = |(_, (entry, result)): (_, &(EntryIndex, SeatResult))| {
        let (Placing { rank, score, .. }, faults) = (result.placing, result.fault_count());
        let remark = match faults {
            _ if played.absentees().any(|absentee| absentee == *entry) => ", forfeited".into(),
            0 => String::new(),
            _ => format!(", {}", count(faults, "fault", "faults")),
        };
        format!("  {rank}. {} ({score}{remark})", output::inline(&entries[entry.0].name))
    };
    format!("{:>6}{}\n", played.number, shown.map(seat).collect::<String>())
}

pub fn read(path: &Path) -> Result<Replay> {
    let file = std::fs::File::open(path).map_err(arena_disk::Error::unreadable(path))?;
    Replay::read(file).map_err(|error| Failure::from(error).within(path.display()))
}

/// Confines this process to a results folder, and opens that. SQLite writes there even to read a run that was killed.
pub fn open_confined(folder: &Path, jobs: Option<usize>, guard: Duration) -> Result<Archive> {
    let settings = process::with_helper(process::settings(jobs)?)?;
    process::raise(settings.wall().writing(folder))?;
    Ok(Archive::open(folder, &settings, guard)?)
}
