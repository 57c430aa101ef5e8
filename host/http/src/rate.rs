//! Limits how often each of many may do something, in bounded memory.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

const MAX_KEYS: usize = 100_000;
const SWEEP_EVERY: Duration = Duration::from_secs(10);

/// `count` at once, and then as many again in each `period`.
#[derive(Clone, Copy, Debug)]
pub struct Rate {
    pub count: u32,
    pub period: Duration,
}

pub struct RateLimiter<K> {
    rate: Rate,
    state: Mutex<State<K>>,
}

struct State<K> {
    /// When each key will have its whole allowance again. One that has it needs no place here.
    rested_at: HashMap<K, Instant>,
    swept_at: Instant,
}

impl<K: Hash + Eq> RateLimiter<K> {
    pub fn new(rate: Rate) -> RateLimiter<K> {
        RateLimiter { rate, state: Mutex::new(State { rested_at: HashMap::new(), swept_at: Instant::now() }) }
    }

    /// Takes one from the key's allowance, or says how long to wait.
    pub fn take(&self, key: K) -> Result<(), Duration> {
        self.take_at(key, Instant::now())
    }

    fn take_at(&self, key: K, now: Instant) -> Result<(), Duration> {
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        if now >= state.swept_at + SWEEP_EVERY {
            state.rested_at.retain(|_, rested_at| *rested_at > now);
            state.swept_at = now;
        }
        let known = state.rested_at.get(&key).copied();
        if known.is_none() && state.rested_at.len() >= MAX_KEYS {
            return Err(SWEEP_EVERY);
        }
        let each = self.rate.period.checked_div(self.rate.count).ok_or(self.rate.period)?;
        let rested_at = known.unwrap_or(now).max(now) + each;
        if rested_at > now + self.rate.period {
            return Err(rested_at - (now + self.rate.period));
        }
        state.rested_at.insert(key, rested_at);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_allowance_is_spent_comes_back_and_is_then_forgotten() {
        let limiter = RateLimiter::new(Rate { count: 3, period: Duration::from_secs(60) });
        let (start, seconds) = (Instant::now(), Duration::from_secs);
        assert_eq!(["a"; 4].map(|key| limiter.take_at(key, start)), [Ok(()), Ok(()), Ok(()), Err(seconds(20))]);
        assert_eq!(limiter.take_at("b", start), Ok(()));
        assert_eq!(["a"; 2].map(|key| limiter.take_at(key, start + seconds(25))), [Ok(()), Err(seconds(15))]);
        assert_eq!(limiter.take_at("c", start + seconds(100)), Ok(()));
        assert_eq!(limiter.state.lock().unwrap().rested_at.len(), 1);
    }
}
