//! Tries a bot out against others for a limited time, and reports how it fits the limits.

use crate::{Submission, Terms, load_bots};
use arena_game_api::Fuel;
use arena_play::{
    Bot, Detail, Door, FaultReport, Game, Guard, Limits, Match, Namespace, Result, Seed, Settings, Table, Unfinished,
};
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use std::time::{Duration, Instant};

const MATCHES: usize = 6;
const MAX_SEATS: usize = 6;
/// A bot that was slow to compile still gets this long to play.
const LEAST_TIME: Duration = Duration::from_secs(3);
const FAULTS_SHOWN: usize = 5;

pub struct Trial<'a> {
    pub game: &'a Game,
    pub terms: &'a Terms,
    pub guard: Duration,
    pub bot: Submission,
    /// With none, it plays copies of itself.
    pub opponents: Vec<Submission>,
    pub time: Duration,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct TrialReport {
    pub bot: String,
    /// Whether it played without a fault or a stall.
    pub ok: bool,
    pub door: Door,
    pub imports: Vec<String>,
    pub limits: Limits,
    pub matches: Vec<TrialMatch>,
    /// Whether time ran out before every match had been played.
    pub timed_out: bool,
    /// Why the guard stopped it, if it did.
    pub stalled: Option<String>,
    pub turns: usize,
    pub startup_fuel: Fuel,
    pub median_fuel: Fuel,
    pub mean_fuel: Fuel,
    pub max_fuel: Fuel,
    pub peak_memory: u64,
    pub storage: u64,
    pub fault_count: usize,
    /// The first few.
    pub faults: Vec<FaultReport>,
    /// The first turn after which its copy of the view was not as the host left it.
    pub wrote_into_view: Option<u32>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct TrialMatch {
    pub opponents: Vec<String>,
    pub rank: u32,
    pub score: i64,
}

impl Trial<'_> {
    /// The calling thread needs a stack of [`THREAD_STACK`](arena_play::THREAD_STACK) bytes.
    pub fn run(&self, settings: &Settings) -> Result<TrialReport> {
        let started = Instant::now();
        let allowed = &self.game.about().seats;
        let seats = self
            .terms
            .seats
            .unwrap_or((self.opponents.len() + 1).min(MAX_SEATS).clamp(*allowed.start(), *allowed.end()));
        let table = self.game.table(&self.terms.rules, seats)?;
        let everyone = [std::slice::from_ref(&self.bot), &self.opponents].concat();
        let bots = load_bots(&everyone, &table, self.terms, &Settings { instances: seats, ..settings.clone() }, false)?;
        let named: Vec<_> = everyone.iter().map(|submission| submission.name.as_str()).zip(&bots).collect();
        self.play(&table, &named, (started + self.time).max(Instant::now() + LEAST_TIME.min(self.time)))
    }

    /// The first of `named` is the bot on trial.
    fn play(&self, table: &Table, named: &[(&str, &Bot)], deadline: Instant) -> Result<TrialReport> {
        let mut opponents = named[usize::from(named.len() > 1)..].iter().cycle();
        let mut report = TrialReport::new(named[0].0, named[0].1, self.terms.limits_for(named[0].1.script.is_some()));
        let (mut storage, mut spent) = (Namespace::default(), Vec::new());
        for number in 0..MATCHES {
            let mut seated: Vec<_> = opponents.by_ref().take(table.seats - 1).copied().collect();
            let names = seated.iter().map(|(name, _)| name.to_string()).collect();
            let seat = number % table.seats;
            seated.insert(seat, named[0]);
            let mut entrants: Vec<_> = seated.iter().map(|(_, bot)| self.terms.entrant(bot, Arc::default())).collect();
            entrants[seat].storage = Arc::new(storage.clone());
            let seed = Seed::from_text("trial").for_match(number as u64);
            let mut detail = Detail { inspect_views: true, ..Detail::default() };
            let played =
                Match { table, seed, entrants, guard: Guard::new(self.guard).until(deadline) }.play(Some(&mut detail));

            if let Some(ours) = detail.seats.into_iter().nth(seat) {
                spent.extend(ours.turns.iter().filter(|turn| turn.budget > Fuel(0)).map(|turn| turn.spent));
                report.startup_fuel = report.startup_fuel.max(ours.startup);
                report.peak_memory = report.peak_memory.max(ours.peak_memory);
                report.wrote_into_view = report.wrote_into_view.or(ours.altered_view_in);
                report.fault_count += ours.faults.len();
                report.faults.extend(ours.faults.into_iter().take(FAULTS_SHOWN - report.faults.len()));
            }
            report.timed_out = Instant::now() >= deadline && (played.is_err() || number + 1 < MATCHES);
            match played {
                Ok(mut played) => {
                    let placing = played.record.seats[seat].placing;
                    report.matches.push(TrialMatch { opponents: names, rank: placing.rank, score: placing.score });
                    played.storage.swap_remove(seat).changes.into_iter().for_each(|change| _ = storage.apply(change));
                }
                Err(Unfinished::Stalled(_)) if report.timed_out => {}
                Err(Unfinished::Stalled(stall)) if stall.seat.index() == seat || named.len() == 1 => {
                    report.stalled = Some(stall.why)
                }
                Err(other) => return Err(other.into_error(|seat| seated[seat.index()].0)),
            }
            if report.timed_out || report.stalled.is_some() {
                break;
            }
        }
        spent.sort_unstable();
        Ok(TrialReport {
            ok: report.fault_count == 0 && report.stalled.is_none(),
            turns: spent.len(),
            median_fuel: spent.get(spent.len() / 2).copied().unwrap_or_default(),
            mean_fuel: Fuel(spent.iter().fold(Fuel(0), |sum, fuel| sum + *fuel).0 / spent.len().max(1) as u64),
            max_fuel: spent.last().copied().unwrap_or_default(),
            storage: storage.size(),
            ..report
        })
    }
}

impl TrialReport {
    fn new(name: &str, bot: &Bot, limits: Limits) -> TrialReport {
        TrialReport {
            bot: name.into(),
            ok: false,
            door: bot.door,
            imports: bot.imports(),
            limits,
            matches: Vec::new(),
            timed_out: false,
            stalled: None,
            turns: 0,
            startup_fuel: Fuel(0),
            median_fuel: Fuel(0),
            mean_fuel: Fuel(0),
            max_fuel: Fuel(0),
            peak_memory: 0,
            storage: 0,
            fault_count: 0,
            faults: Vec::new(),
            wrote_into_view: None,
        }
    }
}
