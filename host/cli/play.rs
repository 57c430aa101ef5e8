//! `arena play`

use crate::errand::Errand;
use crate::failure::{Failure, Result};
use crate::watch::Screen;
use crate::{options, output, process};
use arena_game_api::Seat;
use arena_play::{Detail, Loader, Replay, SeatDetail, Seed};
use arena_wall::Wall;
use arena_web::Logs;
use serde_json::json;
use std::path::PathBuf;

const FAULTS_SHOWN: usize = 3;
const FUNCTIONS_SHOWN: usize = 15;

#[derive(clap::Args)]
pub struct Args {
    /// A built-in game, a plugin, or a tournament file to take the game, rules and limits from
    game: String,
    /// In seat order: `.wasm`, `.wat`, `.js` or `.py` files, source files or projects, or `house:NAME`
    #[arg(required = true)]
    bots: Vec<String>,
    #[command(flatten)]
    seed: options::SeedOptions,
    #[command(flatten)]
    options: options::GameOptions,
    /// Save the match, with logs and fuel by turn
    #[arg(long, value_name = "FILE", value_parser = options::output_file)]
    replay: Option<PathBuf>,
    /// Open the match in the browser
    #[arg(long)]
    watch: bool,
    /// Save the match as one page that works offline
    #[arg(long, value_name = "FILE", value_parser = options::output_file)]
    html: Option<PathBuf>,
    /// Show every bot's log
    #[arg(long)]
    log: bool,
    /// Show which functions spent the fuel
    #[arg(long)]
    profile: bool,
    /// Save all that one seat would read on standard input, to feed to a native build
    #[arg(long, value_name = "FILE", value_parser = options::output_file)]
    views: Option<PathBuf>,
    /// The seat for --views, from 0
    #[arg(long, default_value_t = 0, requires = "views")]
    seat: u8,
    /// Print JSON instead of text
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let chosen = self.options.resolve(&self.game, Some(1))?;
        let venue = chosen.venue.for_seats(self.bots.len())?;
        let table = &venue.table;
        if usize::from(self.seat) >= table.seats {
            return Err(Failure::input(
                format!("there is no seat {}", self.seat),
                format!("the seats are 0 to {}", table.seats - 1),
            ));
        }
        let codes = chosen.library().typed(&self.bots)?;
        let mut loader = Loader::new(&chosen.settings, table.seats)?.profiling(self.profile);
        let bots = venue.admit_each(&codes, &mut loader).into_iter().collect::<Result<Vec<_>, _>>()?;
        let seed = self.seed.or_generate()?;
        let views_file = self.views.as_deref().map(Errand::write).transpose()?;
        let replay_file = self.replay.as_deref().map(Errand::write).transpose()?;
        let wants_page = self.watch || self.html.is_some();
        let screen = wants_page.then(|| Screen::prepare(self.html.as_deref(), self.watch)).transpose()?;
        process::raise(Wall::default())?;

        let the_match = venue.seat(seed.for_match(0), &bots);
        let mut detail = Detail { views_of: self.views.as_ref().map(|_| Seat(self.seat)), ..Detail::default() };
        let played = the_match.play(Some(&mut detail)).map_err(arena_play::Error::from)?;

        let replay = Replay::of(&the_match, played.record, detail.seats);
        if self.json { self.print_json(&replay, &seed) } else { self.print(&replay, &seed) }?;
        if let Some(file) = views_file {
            file.finish(&detail.views)?;
        }
        if let Some(file) = replay_file {
            file.finish(&replay.to_bytes())?;
        }
        screen.map_or(Ok(()), |screen| screen.show(&replay, table, Logs::Shown))
    }

    fn print_json(&self, replay: &Replay, seed: &Seed) -> Result<()> {
        let seat = |seat: usize| {
            let (result, detail) = (&replay.record.seats[seat], &replay.detail[seat]);
            let profile = detail
                .profile
                .iter()
                .map(|(name, fuel, calls)| json!({ "function": name, "fuel": fuel, "calls": calls }));
            json!({
                "bot": replay.names[seat],
                "rank": result.placing.rank,
                "score": result.placing.score,
                "won": result.placing.won,
                "moves": result.moves,
                "fuel": result.fuel,
                "startup_fuel": detail.startup,
                "peak_memory": detail.peak_memory,
                "log": String::from_utf8_lossy(&detail.log),
                "faults": detail.faults,
                "profile": self.profile.then(|| profile.collect::<Vec<_>>()),
            })
        };
        output::json(&json!({
            "game": replay.game.name,
            "seed": seed,
            "digest": replay.digest,
            "actions": arena_play::Digest::of(&replay.record.replies),
            "moves": replay.record.moves(),
            "seats": (0..replay.names.len()).map(seat).collect::<Vec<_>>(),
        }))
    }

    fn print(&self, replay: &Replay, seed: &Seed) -> Result<()> {
        let mut seats: Vec<_> = (0..replay.names.len()).collect();
        for &seat in &seats {
            self.print_detail(&format!("{} (seat {seat})", replay.names[seat]), &replay.detail[seat])?;
        }
        seats.sort_by_key(|&seat| replay.record.seats[seat].placing.rank);
        let last_turn = replay.detail.iter().filter_map(|seat| Some(seat.turns.last()?.turn)).max().unwrap_or(0);
        let row = |seat: usize| {
            let (result, turns) = (&replay.record.seats[seat], &replay.detail[seat].turns);
            let mean =
                arena_game_api::Fuel(turns.iter().map(|turn| turn.spent.0).sum::<u64>() / turns.len().max(1) as u64);
            vec![
                result.placing.rank.to_string(),
                replay.names[seat].clone(),
                seat.to_string(),
                result.placing.score.to_string(),
                mean.to_string(),
                turns.iter().map(|turn| turn.spent).max().unwrap_or_default().to_string(),
                result.fault_count().to_string(),
                match turns.last() {
                    _ if result.placing.won => "won".into(),
                    Some(last) if last.turn + 1 < last_turn => format!("last moved in turn {}", last.turn),
                    _ => String::new(),
                },
            ]
        };
        let headings = [">rank", "bot", ">seat", ">score", ">mean turn", ">longest", ">faults", ""];
        output::print(output::table(&headings, seats.into_iter().map(row)))?;
        if !self.log && replay.detail.iter().any(|detail| !detail.log.is_empty()) {
            output::note("(--log shows the bots' logs)");
        }
        output::print(format!("\nseed    {}\ndigest  {}", seed.reveal(), replay.digest))
    }

    fn print_detail(&self, name: &str, detail: &SeatDetail) -> Result<()> {
        let name = output::inline(name);
        if self.log && !detail.log.is_empty() {
            let lines: String =
                String::from_utf8_lossy(&detail.log).lines().map(|line| format!("    log| {line}\n")).collect();
            output::print(format!("{name}:\n{lines}"))?;
        }
        for fault in detail.faults.iter().take(FAULTS_SHOWN) {
            output::print(output::fault(&name, fault) + "\n")?;
        }
        if detail.faults.len() > FAULTS_SHOWN {
            output::print(format!(
                "{name}: {} more, which --json lists\n",
                output::count((detail.faults.len() - FAULTS_SHOWN) as u64, "fault", "faults")
            ))?;
        }
        if self.profile {
            let total = detail.profile.iter().map(|(_, fuel, _)| *fuel).sum::<u64>().max(1) as f64;
            let row = |(function, fuel, calls): &(String, u64, u64)| {
                vec![
                    format!("{:.1}%", 100.0 * *fuel as f64 / total),
                    fuel.to_string(),
                    calls.to_string(),
                    function.clone(),
                ]
            };
            let table = output::table(
                &[">share", ">fuel", ">calls", "function"],
                detail.profile.iter().take(FUNCTIONS_SHOWN).map(row),
            );
            output::print(format!("{name} spent its fuel in:\n{table}\n"))?;
        }
        Ok(())
    }
}
