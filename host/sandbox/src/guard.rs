//! Notices a guest whose fuel buys more real time than ordinary code could take, however often it missed the cache.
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

/// A guest is allowed the grace once for each stretch of this much virtual time that it works. A grace of 8 seconds
/// makes that 800 times its virtual time. Ordinary code that misses the cache at every step takes up to 500.
const WORK_PER_GRACE: Duration = Duration::from_millis(10);

/// A guest with more memory than this is allowed twice as long, since its misses also miss in the page tables.
const LARGE_MEMORY: u64 = 64 << 20;

/// How many times its virtual time work may take however short the grace. Code that stays in the cache takes 1 to 5.
const LEAST_SLOWNESS: u64 = 20;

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

/// The time to charge for the ticks from `tick` to now, to which it is moved on.
#[cold]
pub fn time_since(tick: &mut u64) -> Duration {
    let earlier = std::mem::replace(tick, last_tick());
    if earlier == *tick {
        return Duration::ZERO;
    }
    let cpu_time = Duration::try_from(clock_gettime(ClockId::ThreadCPUTime)).unwrap_or_default();
    Duration::from_micros(*tick - earlier).min(cpu_time.saturating_sub(CPU_TIME_AT_LAST_SAMPLE.replace(cpu_time)))
}

/// How much is known of a guest's fuel when its time is sampled. Compiled code keeps the count in a register, and
/// writes it back only at a call or a return.
#[derive(Clone, Copy, Debug)]
pub enum Count {
    /// Its turn is over, and all that it spent has been counted.
    Exact,
    /// It is still running, and may have spent up to this much more.
    Behind(Fuel),
    /// It has faulted, after spending up to this much more.
    Lost(Fuel),
}

/// One look at a guest.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    /// The real time since the last sample.
    pub time: Duration,
    /// The work that has been counted since then.
    pub work: Fuel,
    pub count: Count,
    /// The largest that its memory has been, in bytes.
    pub memory: u64,
}

/// Weighs the real time that one guest has taken against its work: the fuel that it has spent on anything but sleep.
#[derive(Clone, Copy, Debug)]
pub struct Guard {
    grace: Duration,
    deadline: Option<Instant>,
    work: Fuel,
    taken: Duration,
    /// The part of `taken` whose work has all been counted.
    settled: Duration,
    /// The part of `taken` that the host spent on the guest's behalf, between its turns.
    taken_by_host: Duration,
}

impl Guard {
    /// Allows any guest `grace`. A guest that works for long is allowed more, in proportion to both.
    pub fn new(grace: Duration) -> Guard {
        let none = Duration::ZERO;
        Guard { grace, deadline: None, work: Fuel(0), taken: none, settled: none, taken_by_host: none }
    }

    pub fn grace(&self) -> Duration {
        self.grace
    }

    /// The CPU time that has been charged to the guest, in whole ticks. It is right on average, but not in one match.
    pub fn taken(&self) -> Duration {
        self.taken
    }

    /// Also stops a guest that is found running after `deadline`, however it got there.
    pub fn until(self, deadline: Instant) -> Guard {
        Guard { deadline: Some(deadline), ..self }
    }

    /// Adds work that has just been counted. The count is newer than the last sample, so it covers all time up to that.
    #[inline]
    pub(crate) fn credit(&mut self, work: Fuel) {
        if work > Fuel(0) {
            self.work += work;
            self.settled = self.taken;
        }
    }

    pub(crate) fn sample(&mut self, sample: Sample) -> Result<(), Stop> {
        let slowness = self.tolerated_slowness(sample.memory);
        self.credit(sample.work);
        self.taken += sample.time;
        match sample.count {
            Count::Exact => self.settled = self.taken,
            // It has the benefit of the doubt until the count is seen again.
            Count::Behind(unseen) => self.check(self.taken, self.work + unseen, slowness)?,
            // Lost fuel may explain the time before the fault, but none of it is left over for later turns.
            Count::Lost(unseen) => {
                let needed = (self.taken - self.settled).as_nanos().div_ceil(slowness.into()) as u64;
                self.work += unseen.min(Fuel(needed * Fuel::PER_NANOSECOND));
                self.settled = self.taken;
            }
        }
        self.check(self.settled, self.work, slowness)?;
        if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return Err(Stop::Stalled("the time for the whole job ran out".into()));
        }
        Ok(())
    }

    /// Charges `time` that the host spent on the guest's behalf. Missing the cache is no excuse for that.
    pub(crate) fn sample_host(&mut self, time: Duration) -> Result<(), Stop> {
        self.taken += time;
        self.taken_by_host += time;
        if self.allows(self.taken_by_host, self.work, LEAST_SLOWNESS) {
            return Ok(());
        }
        Err(Stop::Stalled(format!(
            "its replies took {:.1?} of real time to read, and it had spent {} of fuel",
            self.taken_by_host, self.work
        )))
    }

    /// How many times its virtual time the work of a guest with `memory` bytes may take.
    fn tolerated_slowness(&self, memory: u64) -> u64 {
        let work_per_grace = if memory > LARGE_MEMORY { WORK_PER_GRACE / 2 } else { WORK_PER_GRACE };
        u64::try_from(self.grace.as_nanos() / work_per_grace.as_nanos()).unwrap_or(u64::MAX).max(LEAST_SLOWNESS)
    }

    fn allows(&self, time: Duration, work: Fuel, slowness: u64) -> bool {
        time <= self.grace.max(Duration::from_nanos(work.nanos().saturating_mul(slowness)))
    }

    fn check(&self, time: Duration, work: Fuel, slowness: u64) -> Result<(), Stop> {
        if self.allows(time, work, slowness) {
            return Ok(());
        }
        Err(Stop::Stalled(format!("it took {time:.1?} of real time on at most {work} of fuel, not counting sleep")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SMALL_MEMORY: u64 = 32 << 20;

    fn guard() -> Guard {
        Guard::new(Duration::from_secs(8))
    }

    fn sample(seconds: u64, work_millis: u64, count: Count) -> Sample {
        Sample { time: Duration::from_secs(seconds), work: Fuel::millis(work_millis), count, memory: SMALL_MEMORY }
    }

    #[test]
    fn a_guest_may_take_the_grace_or_800_times_its_work() {
        for (seconds, work_millis, is_allowed) in [(8, 0, true), (9, 0, false), (80, 100, true), (81, 100, false)] {
            assert_eq!(guard().sample(sample(seconds, work_millis, Count::Exact)).is_ok(), is_allowed, "{seconds} s");
        }
    }

    #[test]
    fn a_longer_grace_or_a_large_memory_tolerates_slower_work() {
        assert_eq!(guard().tolerated_slowness(LARGE_MEMORY), 800);
        assert_eq!(guard().tolerated_slowness(LARGE_MEMORY + 1), 1_600);
        assert_eq!(Guard::new(Duration::from_secs(16)).tolerated_slowness(SMALL_MEMORY), 1_600);
        assert_eq!(Guard::new(Duration::ZERO).tolerated_slowness(SMALL_MEMORY), 20);
        assert!(Guard::new(Duration::MAX).sample(sample(1_000, 0, Count::Lost(Fuel(u64::MAX)))).is_ok());
    }

    #[test]
    fn unseen_fuel_explains_time_only_until_the_count_is_seen() {
        let behind = Count::Behind(Fuel::millis(100));
        let mut in_a_long_loop = guard();
        assert!(in_a_long_loop.sample(sample(40, 0, behind)).is_ok());
        let after = |next| { in_a_long_loop }.sample(next).is_ok();
        assert!(after(sample(40, 0, behind)) && !after(sample(41, 0, behind)));
        assert!(after(sample(0, 50, behind)) && !after(sample(0, 49, behind)));
        assert!(after(sample(0, 50, Count::Exact)) && !after(sample(0, 49, Count::Exact)));
    }

    #[test]
    fn fuel_that_a_fault_lost_explains_that_turn_and_no_other() {
        let lost = Count::Lost(Fuel::millis(100));
        assert!(guard().sample(sample(81, 0, lost)).is_err());
        let mut crashed = guard();
        assert!(crashed.sample(sample(9, 0, lost)).is_ok());
        assert!(crashed.sample(sample(1, 0, Count::Exact)).is_err());
    }

    #[test]
    fn the_host_may_take_the_grace_or_20_times_the_guests_work() {
        let mut guard = guard();
        assert!(guard.sample_host(Duration::from_secs(8)).is_ok());
        guard.credit(Fuel::millis(500));
        assert!(guard.sample_host(Duration::from_secs(2)).is_ok());
        assert!(guard.sample_host(Duration::from_secs(1)).is_err());
    }
}
