//! Virtual time: every clock shows the fuel spent, and sleeping spends it.

use crate::SharedServices;
use arena_game_api::Fuel;
use cap_std::time::{Duration, Instant, SystemTime};
use wasi_common::clocks::{WasiClocks, WasiMonotonicClock, WasiMonotonicOffsetClock, WasiSystemClock};
use wasi_common::sched::{Poll, RwEventFlags, Subscription};
use wasi_common::{Error, WasiSched};

/// Every match starts at 2000-01-01 00:00 UTC.
const CALENDAR_START: Duration = Duration::from_secs(946_684_800);

#[derive(Clone)]
pub struct VirtualClock {
    services: SharedServices,
    /// The library wants an `Instant`. Guests see only differences from this one.
    origin: Instant,
}

impl VirtualClock {
    pub fn new(services: &SharedServices) -> VirtualClock {
        VirtualClock { services: services.clone(), origin: Instant::from_std(std::time::Instant::now()) }
    }

    pub fn clocks(&self) -> WasiClocks {
        let monotonic = WasiMonotonicOffsetClock { creation_time: self.origin, abs_clock: Box::new(self.clone()) };
        WasiClocks { system: Some(Box::new(self.clone())), monotonic: Some(monotonic) }
    }

    fn elapsed(&self) -> Duration {
        Duration::from_nanos(self.services.lock().now.nanos())
    }
}

impl WasiSystemClock for VirtualClock {
    fn resolution(&self) -> Duration {
        Duration::from_nanos(1)
    }

    fn now(&self, _: Duration) -> SystemTime {
        SystemTime::from_std(std::time::UNIX_EPOCH + CALENDAR_START + self.elapsed())
    }
}

impl WasiMonotonicClock for VirtualClock {
    fn resolution(&self) -> Duration {
        Duration::from_nanos(1)
    }

    fn now(&self, _: Duration) -> Instant {
        self.origin + self.elapsed()
    }
}

#[async_trait::async_trait]
impl WasiSched for VirtualClock {
    /// Descriptors are always ready. With none to wait for, time passes until the first deadline.
    async fn poll_oneoff<'a>(&self, poll: &mut Poll<'a>) -> Result<(), Error> {
        let mut is_ready = false;
        for subscription in poll.rw_subscriptions() {
            if let Subscription::Read(descriptor) | Subscription::Write(descriptor) = subscription {
                descriptor.complete(1, RwEventFlags::empty());
                is_ready = true;
            }
        }
        match poll.earliest_clock_deadline().and_then(|first| first.duration_until()) {
            Some(wait) if !is_ready => self.sleep(wait).await,
            _ => Ok(()),
        }
    }

    async fn sched_yield(&self) -> Result<(), Error> {
        Ok(())
    }

    async fn sleep(&self, duration: Duration) -> Result<(), Error> {
        let fuel = u64::try_from(duration.as_nanos() * u128::from(Fuel::PER_NANOSECOND)).unwrap_or(u64::MAX);
        let mut services = self.services.lock();
        services.owed = services.owed.saturating_add(fuel);
        services.now += Fuel(fuel);
        Ok(())
    }
}
