//! One seat's bot through one match: its budgets, its faults and its restarts.

use crate::detail::MAX_FAULT_REPORTS;
use crate::doors::Answered;
use crate::doors::exports::ExportsDoor;
use crate::in_play::InPlay;
use crate::{
    Blob, Bot, Digest, Door, Error, FaultReport, Limits, Namespace, Result, SeatDetail, SeatResult, Stall, Stored,
    TurnDetail,
};
use arena_game_api::{FaultKind, Fuel, Placing, Seat, replies};
use arena_sandbox::{Allowance, Command, Fault, Grant, SharedServices, Stop, Storage};
use std::sync::Arc;

/// After this many faults that discard its instance, a bot is no longer called.
const MAX_CRASHES: u8 = 3;
const LOG_CAP: usize = 1 << 20;
/// Later faults are reported without the log, which would mostly repeat.
const FAULTS_WITH_LOG: usize = 20;
const FAULTS_WITH_MESSAGE: usize = 1_000;

enum Running<'a> {
    Exports(ExportsDoor),
    Stdio {
        command: Command<'a>,
        has_read: bool,
    },
    /// Not started yet, or discarded.
    Not,
    /// It is no longer called, and answers every turn with this fault.
    Retired(FaultKind),
}

pub struct Player<'a> {
    running: Running<'a>,
    seat: Seat,
    bot: &'a Bot,
    limits: Limits,
    services: SharedServices,
    bank: Fuel,
    /// Unused start-up fuel, for the first turn only.
    carry: Fuel,
    fuel: Fuel,
    moves: u32,
    /// The last stretch of running, for reports.
    budget: Fuel,
    spent: Fuel,
    crashes: u8,
    faults: [u32; FaultKind::ALL.len()],
    pub detail: Option<Box<SeatDetail>>,
}

impl<'a> Player<'a> {
    pub fn new(bot: &'a Bot, storage: Arc<Namespace>, seat: Seat, play: &InPlay) -> Player<'a> {
        let limits = bot.limits;
        let services = SharedServices::new(Grant {
            seed: play.seed.for_seat(seat),
            memory: limits.memory,
            log: if play.detail.is_some() { LOG_CAP } else { 0 },
            storage: Storage::new(storage, limits.storage),
            guard: play.guard,
            schema: play.table.schema_json.clone(),
            script: bot.code.script.as_ref().map(Blob::shared),
        });
        Player {
            running: Running::Not,
            seat,
            bot,
            limits,
            services,
            bank: Fuel(0),
            carry: Fuel(0),
            fuel: Fuel(0),
            moves: 0,
            budget: Fuel(0),
            spent: Fuel(0),
            crashes: 0,
            faults: Default::default(),
            detail: play.detail.is_some().then(Box::default),
        }
    }

    /// Adds one reply to the match's. Returns whether the turn may have written to storage, in which case
    /// [`keep_writes`](Self::keep_writes) must follow once the referee has judged it.
    #[inline]
    pub fn take_turn(&mut self, play: &mut InPlay) -> Result<bool> {
        self.moves += 1;
        if matches!(self.running, Running::Not | Running::Retired(_)) && !self.start(play)? {
            self.note_turn(play);
            return Ok(false);
        }
        let allowance = self.allow(self.carry + self.bank + self.limits.turn);
        let reply_start = play.replies.len();
        let answer = match &mut self.running {
            Running::Exports(door) => door.ask(&play.step.views, self.seat, allowance, &mut play.replies),
            Running::Stdio { command, has_read } => {
                play.prepare_input(self.seat, !std::mem::replace(has_read, true))?;
                play.translator.ask(command, allowance, &mut play.replies)
            }
            Running::Not | Running::Retired(_) => unreachable!("it has just been started"),
        };
        let may_have_written = match answer {
            Ok(Answered { spent, called_host, nonsense }) => {
                self.bill(spent);
                // The carry is spent first, and none of it reaches the bank.
                self.bank = (allowance.budget - spent).min(self.bank + self.limits.turn).min(self.limits.bank);
                self.carry = Fuel(0);
                let gave_up = if called_host { self.services.lock().gave_up.take() } else { None };
                if let Some(why) = gave_up.or(nonsense.map(String::from)) {
                    play.replies.truncate(reply_start);
                    replies::put_fault(&mut play.replies, FaultKind::BadAction);
                    self.foul(play.step.turn, why);
                }
                called_host
            }
            Err(stop) => {
                replies::put_fault(&mut play.replies, self.crash(play.step.turn, stop)?);
                false
            }
        };
        if self.detail.is_some() {
            self.note_turn(play);
        }
        Ok(may_have_written)
    }

    /// It has forfeited, so it is never started, and its silence is no fault of its own.
    pub fn excuse(&mut self) {
        self.running = Running::Retired(FaultKind::NoReply);
    }

    pub fn keep_writes(&mut self) {
        self.services.lock().storage.keep_turn();
    }

    /// Starts the bot if it may be. Otherwise, or if that fails, answers the turn with a fault and returns false.
    #[cold]
    fn start(&mut self, play: &mut InPlay) -> Result<bool> {
        let fault = if let Running::Retired(kind) = self.running {
            (self.budget, self.spent) = (Fuel(0), Fuel(0));
            kind
        } else {
            match self.instantiate(play) {
                Ok(()) => return Ok(true),
                Err(stop) => self.crash(play.step.turn, stop)?,
            }
        };
        replies::put_fault(&mut play.replies, fault);
        Ok(false)
    }

    fn instantiate(&mut self, play: &InPlay) -> Result<(), Stop> {
        let (table, program) = (play.table, &self.bot.program);
        let allowance = self.allow(self.limits.startup);
        let spent;
        (self.running, spent) = match self.bot.door {
            Door::Exports => {
                ExportsDoor::open(program, &self.services, allowance, &play.step.views, table.schema().action.size())
                    .map(|(door, spent)| (Running::Exports(door), spent))?
            }
            Door::Stdio => {
                Command::start(program, &self.services, table.game.about().reply_lines.unwrap_or(1), allowance)
                    .map(|(command, spent)| (Running::Stdio { command, has_read: false }, spent))?
            }
        };
        self.bill(spent);
        self.keep_writes();
        // A restart must gain nothing.
        self.carry = if self.crashes == 0 { allowance.budget - spent } else { Fuel(0) };
        if let Some(detail) = &mut self.detail {
            detail.startup = detail.startup.max(spent);
        }
        Ok(())
    }

    /// Gives a running bot one more turn's fuel to learn from the match. `ranks` is in the order of public numbers.
    pub fn finish(&mut self, play: &InPlay, ranks: &[u32], rank: u32) -> Result<()> {
        let allowance = self.allow(self.bank + self.limits.turn);
        let finished = match std::mem::replace(&mut self.running, Running::Not) {
            Running::Exports(mut door) if self.bot.has_finish => {
                door.finish(&play.step.views, self.seat, ranks, rank, allowance)
            }
            Running::Stdio { command, .. } => command.finish(allowance),
            _ => return Ok(()),
        };
        match finished {
            Ok(spent) => self.bill(spent),
            Err(stop) => _ = self.crash(play.step.turn, stop)?,
        }
        let gave_up = self.services.lock().gave_up.take();
        gave_up.into_iter().for_each(|why| self.foul(play.step.turn, why));
        self.keep_writes();
        Ok(())
    }

    #[inline]
    fn allow(&mut self, budget: Fuel) -> Allowance {
        self.budget = budget;
        Allowance { budget, clock: self.fuel }
    }

    #[inline]
    fn bill(&mut self, spent: Fuel) {
        self.spent = spent;
        self.fuel += spent;
    }

    /// Records a reply that was not acceptable. The bot runs on.
    #[cold]
    pub fn foul(&mut self, turn: u32, message: String) {
        self.record_fault(turn, Fault { spent: self.spent, ..Fault::new(FaultKind::BadAction, message) });
    }

    /// Discards the instance. Returns the fault, unless the bot is not to blame.
    #[cold]
    fn crash(&mut self, turn: u32, stop: Stop) -> Result<FaultKind> {
        let mut fault = match stop {
            Stop::Fault(fault) => *fault,
            Stop::Stalled(why) => {
                return Err(Stall { seat: self.seat, label: self.bot.code.label.clone(), turn, why }.into());
            }
            Stop::Host(why) => return Err(Error::Host(why)),
        };
        // Wasmtime loses count of the fuel at a trap, so every crash costs the whole budget.
        self.bill(self.budget);
        (self.bank, self.carry) = (Fuel(0), Fuel(0));
        self.crashes += 1;
        if self.bot.code.script.is_some() {
            // The interpreter's own functions say nothing of the script.
            fault.backtrace.clear();
            fault.message += match (fault.kind, self.bot.door) {
                (FaultKind::OutOfFuel, _) => ". A script has no traceback then; log its progress and its fuel left",
                (FaultKind::Exited, Door::Stdio) => ". It was run as a program, as it names `stdin` or calls `input`",
                _ => "",
            };
        }
        let kind = fault.kind;
        self.running = if self.crashes < MAX_CRASHES { Running::Not } else { Running::Retired(kind) };
        let mut services = self.services.lock();
        services.gave_up = None;
        services.profile.abandon((kind == FaultKind::OutOfFuel).then_some(self.fuel.0));
        drop(services);
        self.record_fault(turn, fault);
        Ok(kind)
    }

    fn record_fault(&mut self, turn: u32, Fault { kind, message, backtrace, spent }: Fault) {
        self.faults[kind as usize] += 1;
        let mut services = self.services.lock();
        services.storage.discard_turn();
        if let Some(detail) = self.detail.as_mut().filter(|detail| detail.faults.len() < MAX_FAULT_REPORTS) {
            let message = if detail.faults.len() < FAULTS_WITH_MESSAGE { message } else { String::new() };
            let last_log = if detail.faults.len() < FAULTS_WITH_LOG { services.log.last_lines(8) } else { Vec::new() };
            detail.faults.push(FaultReport {
                turn,
                kind,
                message,
                budget: self.budget,
                spent: if kind == FaultKind::OutOfFuel { self.budget } else { spent },
                backtrace,
                last_log,
            });
        }
    }

    #[inline(never)]
    fn note_turn(&mut self, play: &InPlay) {
        let Some(detail) = &mut self.detail else { return };
        let log_end = self.services.lock().log.text().len() as u32;
        detail.turns.push(TurnDetail { turn: play.step.turn, spent: self.spent, budget: self.budget, log_end });
        if let Running::Exports(door) = &mut self.running
            && play.detail.as_ref().is_some_and(|wanted| wanted.inspect_views)
            && detail.altered_view_in.is_none()
            && door.has_altered(&play.step.views, self.seat)
        {
            detail.altered_view_in = Some(play.step.turn);
        }
    }

    pub fn take_detail(&mut self) -> Option<SeatDetail> {
        let detail = self.detail.take()?;
        let services = self.services.lock();
        let profile = services.profile.functions(&self.bot.code.module);
        Some(SeatDetail { log: services.log.text().into(), peak_memory: services.peak_memory, profile, ..*detail })
    }

    pub fn time_taken(&self) -> std::time::Duration {
        self.services.lock().guard.taken()
    }

    pub fn stored(&self) -> Stored {
        let storage = &self.services.lock().storage;
        Stored { used: storage.was_used(), changes: storage.changes(), size: storage.size() }
    }

    pub fn result(&self, placing: Placing, stored: Option<Digest>) -> SeatResult {
        SeatResult { placing, fuel: self.fuel, moves: self.moves, faults: self.faults, stored }
    }
}
