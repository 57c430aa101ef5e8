//! `arena check`

use crate::failure::{Failure, Result};
use crate::options::{self, Chosen};
use crate::output::{self, count};
use crate::process;
use arena_game_api::Fuel;
use arena_library::Origin;
use arena_play::{Door, Quantity, Table, conformance};
use arena_tournament::{Trial, TrialReport};
use arena_wall::Wall;
use serde_json::json;
use std::collections::HashSet;
use std::time::Duration;

#[derive(clap::Args)]
pub struct Args {
    /// The bot to try against the house bots. Without one, the game itself is checked
    bot: Option<String>,
    /// A built-in game, a plugin, or a tournament file to take the game, rules, limits and size of table from
    #[arg(long)]
    game: String,
    #[command(flatten)]
    options: options::GameOptions,
    /// Report what there is after this long
    #[arg(long, default_value = "15s", value_parser = options::duration)]
    time: Duration,
    /// Print JSON instead of text
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let chosen = self.options.resolve(&self.game, Some(1))?;
        let Some(bot) = &self.bot else { return self.check_game(&chosen.venue.table) };
        let Chosen { file, venue, settings } = &chosen;
        let (origin, mut library) = (Origin::typed(bot), chosen.library());
        let (bot, opponents) = (library.bot(&origin)?, library.house_bots()?);
        let venue = venue.for_seats(Trial::seats(file, &venue.table.game, &origin, opponents.len()))?;
        let report = Trial { venue, bot, opponents, time: self.time }.run(&process::confine(settings.clone())?)?;
        if self.json { output::json(&report) } else { output::print(describe(&report)) }?;
        match report.stalled {
            _ if report.ok => Ok(()),
            Some(_) => Err(Failure::failed(format!("{} would stall a tournament", report.bot))),
            None if report.fault_count == 0 => {
                Err(Failure::failed(format!("time ran out before {} had played every match", report.bot))
                    .with_help("raise --time to see the rest"))
            }
            None => Err(Failure::failed(format!(
                "{} had {}",
                report.bot,
                count(report.fault_count as u64, "fault", "faults")
            ))),
        }
    }

    fn check_game(&self, Table { game, rules, .. }: &Table) -> Result<()> {
        output::note("playing it at random; a game that never ends takes about a minute to show it");
        process::raise(Wall::default())?;
        let checked = conformance::check(game, rules)?;
        if self.json {
            return output::json(&json!({ "ok": true, "game": game.id, "checked": checked }));
        }
        let (matches, moves) = checked.iter().fold((0, 0), |sum, size| (sum.0 + size.matches, sum.1 + size.moves));
        let played = format!("{} and {}", count(matches, "match", "matches"), count(moves, "move", "moves"));
        output::print(format!(
            "{} conforms: in {played} at random, it was deterministic, ended, and was the same by both doors",
            game.id.name
        ))
    }
}

pub fn describe(report: &TrialReport) -> String {
    let limits = &report.limits;
    let share =
        |spent: Fuel, budget: Fuel| format!("{spent} ({:.1}%)", 100.0 * spent.0 as f64 / budget.0.max(1) as f64);
    let size = |used, limit| format!("{} of {}", Quantity::show_bytes(used), Quantity::show_bytes(limit));
    let imports = report
        .imports
        .iter()
        .map(|import| import.replace("wasi_snapshot_preview1.", "wasi."))
        .collect::<Vec<_>>()
        .join(" ");
    let ranks = report
        .matches
        .iter()
        .map(|played| format!("{}/{}", played.rank, played.opponents.len() + 1))
        .collect::<Vec<_>>()
        .join(" ");
    let turns = [("median", report.median_fuel), ("mean", report.mean_fuel), ("most", report.max_fuel)];
    let turns = turns.map(|(label, spent)| format!("{label} {}", share(spent, limits.turn))).join(", ");
    let view = report.wrote_into_view.map_or("left as it was".into(), |turn| {
        format!("written into in turn {turn}; only changes are sent, so it stays wrong")
    });
    let facts = [
        ("door", if report.door == Door::Exports { "turn exports" } else { "standard input and output" }.into()),
        ("imports", if imports.is_empty() { "none".into() } else { imports }),
        (
            "played",
            format!(
                "{} in {}{}",
                count(report.turns as u64, "turn", "turns"),
                count(report.matches.len() as u64, "whole match", "whole matches"),
                if report.timed_out { ", until time ran out" } else { "" }
            ),
        ),
        ("ranks", ranks),
        ("start-up", format!("{} of {}", share(report.startup_fuel, limits.startup), limits.startup)),
        ("turns", format!("{turns} of {}, with a bank of {}", limits.turn, limits.bank)),
        ("memory", size(report.peak_memory, limits.memory)),
        ("storage", size(report.storage, limits.storage)),
        ("view", view),
        ("faults", report.fault_count.to_string()),
    ];
    let facts = facts
        .into_iter()
        .chain(report.stalled.clone().map(|why| ("stalled", why)))
        .map(|(label, fact)| vec![label.into(), fact]);
    let mut told = HashSet::new();
    let faults = report.faults.iter().filter(|fault| told.insert((&fault.message, &fault.backtrace)));
    let faults = faults.map(|fault| output::fault(&report.bot, fault));
    std::iter::once(output::table(&["bot", &report.bot], facts)).chain(faults).collect::<Vec<_>>().join("\n\n")
}
