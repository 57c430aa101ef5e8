//! `arena replay`

use crate::load;
use crate::output::{self, count};
use arena_play::{Error, Replay, Result};
use arena_tournament::{Archive, Results};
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
    #[arg(long, value_name = "FILE", requires = "number")]
    out: Option<PathBuf>,
    /// Play it again, to add the bots' logs and their fuel by turn
    #[arg(long, requires = "number")]
    detail: bool,
    /// List only this entry's matches
    #[arg(long, value_name = "NAME", conflicts_with = "number")]
    bot: Option<String>,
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

    /// A line at a time, as there may be millions.
    fn list(&self) -> Result<()> {
        let results = Results::open(&self.dir)?;
        let entries = &results.tournament.entries;
        let wanted = self.bot.as_ref().map(|name| results.tournament.entry_called(name)).transpose()?;
        let mut printed = Ok(());
        results.each_result(0..u64::MAX, |number, _, seats| {
            if printed.is_err() || wanted.is_some_and(|wanted| seats.iter().all(|(entry, _)| *entry != wanted)) {
                return;
            }
            printed = if self.json {
                let seats = seats.iter().map(|(entry, result)| {
                    json!({ "bot": entries[*entry].name, "rank": result.placing.rank, "score": result.placing.score, "faults": result.fault_count() })
                });
                output::json(&json!({ "match": number, "seats": seats.collect::<Vec<_>>() }))
            } else {
                let mut ranked: Vec<_> = seats.iter().collect();
                ranked.sort_by_key(|(_, result)| result.placing.rank);
                let shown = ranked.iter().enumerate().filter(|(place, (entry, _))| *place < 3 || Some(*entry) == wanted);
                let shown = shown.map(|(_, (entry, result))| {
                    let faults = Some(result.fault_count()).filter(|faults| *faults > 0).map(|faults| format!(", {}", count(faults, "fault", "faults")));
                    format!("{}. {} ({}{})", result.placing.rank, output::inline(&entries[*entry].name), result.placing.score, faults.unwrap_or_default())
                });
                output::print(format!("{number:>6}  {}", shown.collect::<Vec<_>>().join("  ")))
            };
        })?;
        printed
    }
}

pub fn read(path: &Path) -> Result<Replay> {
    Replay::from_bytes(&std::fs::read(path).map_err(|why| Error::unreadable(path, why))?)
        .map_err(|error| error.within(path.display()))
}
