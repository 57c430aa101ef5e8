//! The room: the game that is on, the clock that plays it, and the news that goes out after each change.

use crate::diary::Diary;
use crate::frame::{Frame, Pace};
use crate::game::Game;
use crate::maps::{Choice, Maps};
use crate::wire;
use arena_play::{MatchSeed, Seed};
use axum::body::Bytes;
use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use tokio::sync::watch;

const TICKS: RangeInclusive<Duration> = Duration::from_millis(10)..=Duration::from_secs(60);

pub struct Room {
    pub maps: Maps,
    /// No player may take one, even while its bot is out.
    pub bot_names: Vec<String>,
    pub news: watch::Sender<News>,
    state: Mutex<State>,
    changed: Condvar,
    secret: Seed,
    secrets_drawn: AtomicU64,
}

pub struct State {
    pub game: Game,
    pub tick: Duration,
    pub is_paused: bool,
    pub is_closed: bool,
    /// Games that are over and not yet kept, by number.
    pub ended: Vec<(u64, Diary)>,
    last_tick: Instant,
}

/// Replies that are the same for everyone. They are made once, so a flood of reads never touches the game.
#[derive(Clone, Default)]
pub struct News {
    pub edition: u64,
    pub game_state: Bytes,
    pub map: Bytes,
    pub frame: Bytes,
}

pub fn check_tick(tick: Duration) -> Result<Duration, String> {
    let refusal = || format!("the tick must be from {:?} to {:?}", TICKS.start(), TICKS.end());
    Some(tick).filter(|tick| TICKS.contains(tick)).ok_or_else(refusal)
}

impl Room {
    pub fn new(maps: Maps, bot_names: Vec<String>, tick: Duration, is_paused: bool, secret: Seed) -> Room {
        let game = Game::new(1, maps.first(), secret.for_match(1));
        let state = State { game, tick, is_paused, is_closed: false, ended: Vec::new(), last_tick: Instant::now() };
        let room = Room {
            maps,
            bot_names,
            news: watch::Sender::default(),
            state: Mutex::new(state),
            changed: Condvar::new(),
            secret,
            secrets_drawn: AtomicU64::new(0),
        };
        room.change(|_| ());
        room
    }

    /// Bits that nobody can guess, even from all the others.
    pub fn draw_secret(&self) -> MatchSeed {
        self.secret.derive("live room", self.secrets_drawn.fetch_add(1, Ordering::Relaxed))
    }

    /// For changes that can wait for the next round to be shown.
    pub fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Makes a change and shows it at once.
    pub fn change(&self, change: impl FnOnce(&mut State)) {
        let mut state = self.lock();
        change(&mut state);
        self.publish(&state);
    }

    /// Returns when `is_ready`, when the room has closed, or after `patience`.
    pub fn wait(&self, patience: Duration, is_ready: impl Fn(&State) -> bool) -> MutexGuard<'_, State> {
        let waited =
            self.changed.wait_timeout_while(self.lock(), patience, |state| !state.is_closed && !is_ready(state));
        waited.unwrap_or_else(PoisonError::into_inner).0
    }

    /// Starts a new game, on `map` or else the same one.
    pub fn restart(&self, map: Option<Choice>) {
        self.change(|state| {
            let (number, map) = (state.game.number + 1, map.unwrap_or_else(|| state.game.map.clone()));
            let old = std::mem::replace(&mut state.game, Game::new(number, map, self.secret.for_match(number)));
            state.ended.push((old.number, old.shop.diary().clone()));
            state.last_tick = Instant::now();
        });
    }

    pub fn close_on_drop(&self) -> impl Drop {
        struct Closing<'a>(&'a Room);
        impl Drop for Closing<'_> {
            fn drop(&mut self) {
                self.0.change(|state| state.is_closed = true);
            }
        }
        Closing(self)
    }

    /// Plays rounds until the room closes. The tick is the pause between them, so players get all of it even after a
    /// round that came late.
    pub fn keep_time(&self) {
        let mut state = self.lock();
        while !state.is_closed {
            if let Some(left) = state.tick.checked_sub(state.last_tick.elapsed()) {
                state = self.changed.wait_timeout(state, left).unwrap_or_else(PoisonError::into_inner).0;
                continue;
            }
            if !state.is_paused {
                state.game.play_round();
            }
            // Also in a pause, when chat and arrivals go on.
            self.publish(&state);
            state.last_tick = Instant::now();
        }
    }

    fn publish(&self, state: &State) {
        let (edition, shop) = (self.news.borrow().edition + 1, &state.game.shop);
        let pace = Pace { tick: state.tick, is_paused: state.is_paused, is_closed: state.is_closed };
        self.news.send_replace(News {
            edition,
            game_state: wire::bytes(&wire::GameState::from(&**shop)),
            map: wire::bytes(&wire::Map::from(&**shop.map())),
            frame: wire::bytes(&Frame::new(edition, &state.game, pace, &self.maps)),
        });
        self.changed.notify_all();
    }
}
