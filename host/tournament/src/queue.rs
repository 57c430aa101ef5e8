//! Decides which match may be played next, and which results may be kept, so that any number of workers give the
//! result of playing the schedule one match at a time.
//!
//! Matches are played on the guess that storage will not change. A result is kept once no earlier open match could
//! change the storage that it used. If that storage did change, the match is played again, and from then on that
//! entry's matches are chained: each waits for the one before.
//!
//! A stalled match leaves its entries' storage unknown, so later matches that use it are left pending too. The kept
//! matches that use any one namespace are therefore always a prefix of the schedule, which is why a run can resume.

use crate::results::Finished;
use crate::{Fixture, Storages};
use arena_play::{Namespace, Stall};
use std::collections::HashMap;
use std::iter::Peekable;
use std::sync::Arc;

/// How many finished matches may wait in a lane behind a slow one.
const MAX_WAITING: usize = 64;

/// A match to play, with its entries' storage.
pub struct Job {
    pub fixture: Fixture,
    pub storage: Vec<Arc<Namespace>>,
}

pub enum Outcome {
    Finished(Finished),
    Stalled(Stall),
}

enum State {
    Playing,
    /// It used storage that has since changed.
    Stale,
    /// With the storage that it was played on.
    Played(Outcome, Vec<Arc<Namespace>>),
}

struct Open {
    fixture: Fixture,
    state: State,
}

type Upcoming<'a> = Peekable<Box<dyn Iterator<Item = Fixture> + Send + 'a>>;

struct Lane<'a> {
    upcoming: Upcoming<'a>,
    /// In schedule order.
    open: Vec<Open>,
    /// For each entry, its first match that is pending.
    unknown_from: HashMap<usize, u64>,
}

pub struct Queue<'a> {
    /// By lane number.
    lanes: Vec<Lane<'a>>,
    /// `None` if storage ends with the match.
    storages: Option<Storages>,
    /// By entry.
    pub chained: Vec<bool>,
    /// By entry. Its later matches are not even tried, since each could take as long again.
    has_stalled: Vec<bool>,
    /// Results to be written, in an order of which any prefix is consistent.
    pub kept: Vec<Finished>,
    pub kept_size: usize,
    pub stalls: Vec<(Fixture, Stall)>,
    pub pending: u64,
}

impl Outcome {
    fn used_storage(&self, seat: usize) -> bool {
        match self {
            Outcome::Finished(finished) => finished.storage[seat].used,
            Outcome::Stalled(stall) => stall.used_storage[seat],
        }
    }
}

impl Lane<'_> {
    fn is_unknown(&self, entry: usize, number: u64) -> bool {
        self.unknown_from.get(&entry).is_some_and(|first| *first < number)
    }

    fn leave_pending(&mut self, fixture: &Fixture) {
        for &entry in &fixture.entries {
            let first = self.unknown_from.entry(entry).or_insert(fixture.number);
            *first = fixture.number.min(*first);
        }
    }
}

fn any_seats(matches: &[Open], entry: usize) -> bool {
    matches.iter().any(|open| open.fixture.entries.contains(&entry))
}

impl<'a> Queue<'a> {
    pub fn new(
        lanes: Vec<Box<dyn Iterator<Item = Fixture> + Send + 'a>>,
        entries: usize,
        storages: Option<Storages>,
    ) -> Queue<'a> {
        let lane = |upcoming: Box<_>| Lane {
            upcoming: Iterator::peekable(upcoming),
            open: Vec::new(),
            unknown_from: HashMap::new(),
        };
        Queue {
            lanes: lanes.into_iter().map(lane).collect(),
            storages,
            chained: vec![false; entries],
            has_stalled: vec![false; entries],
            kept: Vec::new(),
            kept_size: 0,
            stalls: Vec::new(),
            pending: 0,
        }
    }

    /// Whether nothing is being played or waiting, so that an empty [`take`](Self::take) is final.
    pub fn is_idle(&self) -> bool {
        self.lanes.iter().all(|lane| lane.open.is_empty())
    }

    /// The earliest match that can be played now.
    pub fn take(&mut self) -> Option<Job> {
        loop {
            let (_, lane, position) = (0..self.lanes.len()).filter_map(|lane| self.next_in(lane)).min()?;
            let lane = &mut self.lanes[lane];
            if position == lane.open.len() {
                let fixture = lane.upcoming.next()?;
                let is_hopeless = |&entry: &usize| {
                    self.has_stalled[entry] || (self.chained[entry] && lane.is_unknown(entry, fixture.number))
                };
                if fixture.entries.iter().any(is_hopeless) {
                    lane.leave_pending(&fixture);
                    self.pending += 1;
                    continue;
                }
                lane.open.push(Open { fixture, state: State::Playing });
            }
            let Open { fixture, state } = &mut lane.open[position];
            *state = State::Playing;
            let storage = match &self.storages {
                Some(storages) => storages.snapshot(fixture.lane, &fixture.entries),
                None => vec![Arc::default(); fixture.entries.len()],
            };
            return Some(Job { fixture: fixture.clone(), storage });
        }
    }

    /// A lane's first playable match: its number, the lane, and its position among the open ones.
    fn next_in(&mut self, number: usize) -> Option<(u64, usize, usize)> {
        let Lane { upcoming, open, .. } = &mut self.lanes[number];
        let waiting = open.iter().filter(|open| matches!(open.state, State::Played(..))).count();
        let stale = open.iter().enumerate().filter(|(_, open)| matches!(open.state, State::Stale));
        let fresh = upcoming.peek().filter(|_| waiting < MAX_WAITING).map(|fixture| (open.len(), fixture));
        let is_free = |(position, fixture): &(usize, &Fixture)| {
            !fixture.entries.iter().any(|&entry| self.chained[entry] && any_seats(&open[..*position], entry))
        };
        let (position, fixture) = stale.map(|(position, open)| (position, &open.fixture)).chain(fresh).find(is_free)?;
        Some((fixture.number, number, position))
    }

    pub fn give(&mut self, job: Job, outcome: Outcome) {
        let lane = job.fixture.lane as usize;
        if let Some(open) = self.lanes[lane].open.iter_mut().find(|open| open.fixture.number == job.fixture.number) {
            open.state = State::Played(outcome, job.storage);
        }
        let mut position = 0;
        while position < self.lanes[lane].open.len() {
            position += usize::from(!self.settle(lane, position));
        }
    }

    /// Closes an open match if its fate is known, and says whether it did.
    fn settle(&mut self, lane: usize, position: usize) -> bool {
        let lane = &mut self.lanes[lane];
        let Open { fixture, state: State::Played(outcome, snapshot) } = &lane.open[position] else { return false };
        let mut is_unknown = false;
        if let Some(storages) = &self.storages {
            let users = || fixture.entries.iter().copied().enumerate().filter(|(seat, _)| outcome.used_storage(*seat));
            if users().any(|(_, entry)| any_seats(&lane.open[..position], entry)) {
                return false;
            }
            let mut is_stale = false;
            for (seat, entry) in users() {
                is_unknown |= lane.is_unknown(entry, fixture.number);
                if !Arc::ptr_eq(&snapshot[seat], storages.get(fixture.lane, entry)) {
                    (self.chained[entry], is_stale) = (true, true);
                }
            }
            if is_stale && !is_unknown {
                lane.open[position].state = State::Stale;
                return false;
            }
        }
        let Open { fixture, state: State::Played(outcome, snapshot) } = lane.open.remove(position) else {
            return false;
        };
        drop(snapshot);
        match outcome {
            Outcome::Finished(finished) if !is_unknown => self.keep(finished),
            unusable => {
                lane.leave_pending(&fixture);
                self.pending += 1;
                if let (Outcome::Stalled(stall), false) = (unusable, is_unknown) {
                    self.has_stalled[fixture.entries[stall.seat.index()]] = true;
                    self.stalls.push((fixture, stall));
                }
            }
        }
        true
    }

    fn keep(&mut self, finished: Finished) {
        if let Some(storages) = &mut self.storages {
            for (&entry, stored) in finished.fixture.entries.iter().zip(&finished.storage) {
                stored.changes.iter().for_each(|change| storages.apply(finished.fixture.lane, entry, change.clone()));
            }
        }
        self.kept_size += finished.size();
        self.kept.push(finished);
    }
}
