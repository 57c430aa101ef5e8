//! Tries a bot out against others for a limited time, at the venue that it is meant for, and reports how it fits.

use crate::TournamentFile;
use arena_game_api::Fuel;
use arena_library::Origin;
use arena_play::{
    Bot, Code, Detail, Door, Error, FaultReport, Game, Limits, Loader, Namespace, Result, SeatDetail, Seed, Settings,
    Venue,
};
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use std::time::{Duration, Instant};

const MATCHES: usize = 6;
const USUAL_MOST_SEATS: usize = 6;
/// A bot that was slow to compile still gets this long to play.
const LEAST_TIME: Duration = Duration::from_secs(3);
const FAULTS_SHOWN: usize = 5;

pub struct Trial {
    pub venue: Venue,
    pub bot: Code,
    /// Those that do not fit the venue's limits are left out. With none, the bot plays copies of itself.
    pub opponents: Vec<Code>,
    pub time: Duration,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct TrialReport {
    pub bot: String,
    /// Whether it played every match, without a fault.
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

impl Trial {
    /// The size of the table at which `bot` would play in the file's tournament. Where that does not say, it is one at
    /// which a few of the `opponents` fit.
    pub fn seats(file: &TournamentFile, game: &Game, bot: &Origin, opponents: usize) -> usize {
        let allowed = &game.about().seats;
        file.seats_with(bot).unwrap_or((opponents + 1).min(USUAL_MOST_SEATS)).clamp(*allowed.start(), *allowed.end())
    }

    /// The calling thread needs a stack of [`THREAD_STACK`](arena_play::THREAD_STACK) bytes.
    pub fn run(mut self, settings: &Settings) -> Result<TrialReport> {
        let started = Instant::now();
        let (bot, opponents) = self.admit(settings)?;
        let deadline = (started + self.time).max(Instant::now() + LEAST_TIME.min(self.time));
        self.venue.guard = self.venue.guard.until(deadline);
        self.play(&bot, &opponents, deadline)
    }

    fn admit(&self, settings: &Settings) -> Result<(Bot, Vec<Bot>)> {
        let everyone = [std::slice::from_ref(&self.bot), &self.opponents].concat();
        let mut loader = Loader::for_matches(settings, 1, self.venue.table.seats, &everyone)?;
        let mut admitted = self.venue.admit_each(&everyone, &mut loader);
        let bot = admitted.remove(0)?;
        admitted.retain(|opponent| !matches!(opponent, Err(Error::Unfit(_))));
        Ok((bot, admitted.into_iter().collect::<Result<_>>()?))
    }

    fn play(&self, bot: &Bot, opponents: &[Bot], deadline: Instant) -> Result<TrialReport> {
        let seats = self.venue.table.seats;
        let mut others = if opponents.is_empty() { std::slice::from_ref(bot) } else { opponents }.iter().cycle();
        let mut report = TrialReport::new(bot);
        let (mut kept, mut spent) = (Arc::<Namespace>::default(), Vec::new());
        for number in 0..MATCHES {
            let mut seated: Vec<_> = others.by_ref().take(seats - 1).collect();
            let names = seated.iter().map(|opponent| opponent.name().to_string()).collect();
            // At a large table, it sits at both ends and evenly between.
            let seat = if seats > MATCHES { number * (seats - 1) / (MATCHES - 1) } else { number % seats };
            seated.insert(seat, bot);
            let mut storage = vec![Arc::default(); seats];
            storage[seat] = kept.clone();
            let seed = Seed::from_text("trial").for_match(number as u64);
            let mut detail = Detail { inspect_views: true, ..Detail::default() };
            let played =
                self.venue.seat(seed, seated).with_storage(&storage).play_with_second_chance(Some(&mut detail));

            if let Some(ours) = detail.seats.into_iter().nth(seat) {
                spent.extend(ours.turns.iter().filter(|turn| turn.budget > Fuel(0)).map(|turn| turn.spent));
                report.add(ours);
            }
            report.timed_out = Instant::now() >= deadline && (played.is_err() || number + 1 < MATCHES);
            match played.map_err(Error::from) {
                Ok(mut played) => {
                    let (placing, stored) = (played.record.seats[seat].placing, played.storage.swap_remove(seat));
                    report.matches.push(TrialMatch { opponents: names, rank: placing.rank, score: placing.score });
                    report.storage = stored.size;
                    stored.apply_to(&mut kept);
                }
                Err(Error::Stalled(_)) if report.timed_out => {}
                Err(Error::Stalled(stall)) if stall.seat.index() == seat || opponents.is_empty() => {
                    report.stalled = Some(stall.why)
                }
                Err(other) => return Err(other),
            }
            if report.timed_out || report.stalled.is_some() {
                break;
            }
        }
        spent.sort_unstable();
        Ok(TrialReport {
            ok: report.fault_count == 0 && report.stalled.is_none() && !report.timed_out,
            turns: spent.len(),
            median_fuel: spent.get(spent.len() / 2).copied().unwrap_or_default(),
            mean_fuel: Fuel(spent.iter().fold(Fuel(0), |sum, fuel| sum + *fuel).0 / spent.len().max(1) as u64),
            max_fuel: spent.last().copied().unwrap_or_default(),
            ..report
        })
    }
}

impl TrialReport {
    fn add(&mut self, seat: SeatDetail) {
        self.startup_fuel = self.startup_fuel.max(seat.startup);
        self.peak_memory = self.peak_memory.max(seat.peak_memory);
        self.wrote_into_view = self.wrote_into_view.or(seat.altered_view_in);
        self.fault_count += seat.faults.len();
        self.faults.extend(seat.faults.into_iter().take(FAULTS_SHOWN - self.faults.len()));
    }

    fn new(bot: &Bot) -> TrialReport {
        TrialReport {
            bot: bot.name().into(),
            ok: false,
            door: bot.door(),
            imports: bot.imports(),
            limits: bot.limits(),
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
