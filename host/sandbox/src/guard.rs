//! Notices a guest whose fuel buys far more real time than it should, as one that misses the cache on purpose does.
//!
//! Reading a clock costs more than a whole move, so time is sampled: a thread ticks, and a guest that was running when
//! it ticked is charged the tick. The charge is capped by the CPU time that the guest's thread has really had, so that
//! a busy machine stalls nobody.

use crate::Stop;
use arena_game_api::Fuel;
use rustix::time::{ClockId, clock_gettime};
use std::cell::Cell;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};
use wasmtime::Engine;

const TICK: Duration = Duration::from_millis(20);

/// How many times its virtual time a guest may take before the guard starts counting. Honest code takes 1 to 5.
const TOLERATED_SLOWNESS: u64 = 20;

/// The same for fuel that it may or may not have spent: a loop without calls keeps its count in a register.
const TOLERATED_UNSEEN: u64 = 4;

/// Microseconds from the start of the process to the last tick.
static LAST_TICK: AtomicU64 = AtomicU64::new(0);

thread_local! {
    static CPU_TIME_AT_LAST_SAMPLE: Cell<Duration> = const { Cell::new(Duration::ZERO) };
}

/// Ticks for as long as the engine lives. Each tick also interrupts its running guests, which then take a sample.
pub fn start_ticking(engine: &Engine) -> std::io::Result<()> {
    static STARTED: LazyLock<Instant> = LazyLock::new(Instant::now);
    let engine = engine.weak();
    std::thread::Builder::new().name("guard".into()).spawn(move || {
        while engine.upgrade().map(|engine| engine.increment_epoch()).is_some() {
            std::thread::sleep(TICK);
            LAST_TICK.fetch_max(STARTED.elapsed().as_micros() as u64, Relaxed);
        }
    })?;
    Ok(())
}

#[inline]
pub fn last_tick() -> u64 {
    LAST_TICK.load(Relaxed)
}

/// The real time that one guest has taken.
#[derive(Clone, Copy, Debug)]
pub struct Guard {
    grace: Duration,
    deadline: Option<Instant>,
    taken: Duration,
    /// The most that it has been seen to have spent. Its clock is not shown while it is being restarted.
    fuel: Fuel,
}

impl Guard {
    /// Allows `grace` beyond what a guest's fuel explains.
    pub fn new(grace: Duration) -> Guard {
        Guard { grace, deadline: None, taken: Duration::ZERO, fuel: Fuel(0) }
    }

    /// Also stops a guest that is found running after `deadline`, however it got there.
    pub fn until(self, deadline: Instant) -> Guard {
        Guard { deadline: Some(deadline), ..self }
    }

    /// Charges `micros` of ticks to a guest that has spent `fuel` in all, and perhaps up to `unseen` more.
    pub(crate) fn sample(&mut self, micros: u64, fuel: Fuel, unseen: Fuel) -> Result<(), Stop> {
        let cpu_time = Duration::try_from(clock_gettime(ClockId::ThreadCPUTime)).unwrap_or_default();
        self.taken += Duration::from_micros(micros).min(cpu_time - CPU_TIME_AT_LAST_SAMPLE.replace(cpu_time));
        self.fuel = self.fuel.max(fuel);
        let explained = self
            .fuel
            .nanos()
            .saturating_mul(TOLERATED_SLOWNESS)
            .saturating_add(unseen.nanos().saturating_mul(TOLERATED_UNSEEN));
        if self.taken.saturating_sub(Duration::from_nanos(explained)) > self.grace {
            return Err(Stop::Stalled(format!(
                "it took {:.1?} of real time on at most {} of fuel",
                self.taken,
                self.fuel + unseen
            )));
        }
        if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return Err(Stop::Stalled("the time for the whole job ran out".into()));
        }
        Ok(())
    }
}
