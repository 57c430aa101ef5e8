//! Decides which match may be played next, and which results may be kept, so that any number of workers give the
//! result of playing the schedule one match at a time.
//!
//! Matches are played on the guess that storage will not change. What comes of one, be it a result, a stall or a
//! failure, is believed only once no earlier open match could change the storage that it used. If that storage did
//! change, the match is played again, and from then on that entry's matches are chained: each waits for the one before.
//!
//! So the kept matches that use any one namespace are always a prefix of the schedule, which is why a run can resume.

#[cfg(test)]
mod tests;

use crate::results::Finished;
use crate::{EntryIndex, Fixture, MatchNumber, Storages};
use arena_game_api::Seat;
use arena_play::{Error, Namespace, Stall, Unfinished};
use std::iter::Peekable;
use std::sync::Arc;

/// How many finished matches may wait in a lane behind a slow one.
const MAX_WAITING: usize = 64;

/// A match to play.
pub struct Assignment {
    pub fixture: Fixture,
    /// By seat.
    pub storage: Vec<Arc<Namespace>>,
    /// The seats whose entries have forfeited.
    pub absent: Vec<Seat>,
}

pub type Outcome = Result<Finished, Unfinished>;

/// One lane's matches that are still to be played, in schedule order.
pub type Upcoming<'a> = Box<dyn Iterator<Item = Fixture> + Send + 'a>;

/// What is settled, and waits to be written in one transaction.
#[derive(Default)]
pub struct Kept {
    /// In an order of which any prefix is consistent.
    pub matches: Vec<Finished>,
    pub bytes: usize,
    /// Each entry that has just forfeited, and the match that it stalled.
    pub stalls: Vec<(EntryIndex, MatchNumber, Stall)>,
}

enum State {
    Playing,
    /// It used storage that has since changed, or one of its entries has forfeited it.
    ToPlayAgain,
    /// With the storage that it was played on.
    Played(Outcome, Vec<Arc<Namespace>>),
    /// It stays open, so nothing that could depend on it is ever kept.
    Failed,
}

struct Open {
    fixture: Fixture,
    state: State,
}

struct LaneQueue<'a> {
    upcoming: Peekable<Upcoming<'a>>,
    /// In schedule order.
    open: Vec<Open>,
}

pub struct Queue<'a> {
    /// By lane.
    lanes: Vec<LaneQueue<'a>>,
    /// As the kept matches have left them.
    pub storages: Storages,
    /// How many assignments have been taken and not given back.
    playing: usize,
    /// By entry.
    has_forfeited: Vec<bool>,
    /// By entry.
    pub chained: Vec<bool>,
    pub kept: Kept,
    /// The earliest match that has failed. Those before it are still played, and no more of those after it.
    pub failure: Option<(MatchNumber, Error)>,
}

fn used_storage(outcome: &Outcome, seat: usize) -> bool {
    match outcome {
        Ok(finished) => finished.storage[seat].used,
        Err(unfinished) => unfinished.used_storage[seat],
    }
}

fn any_seats(matches: &[Open], entry: EntryIndex) -> bool {
    matches.iter().any(|open| open.fixture.entries.contains(&entry))
}

impl<'a> Queue<'a> {
    /// `has_forfeited` is by entry.
    pub fn new(lanes: Vec<Upcoming<'a>>, storages: Storages, has_forfeited: Vec<bool>) -> Queue<'a> {
        let lane = |upcoming: Upcoming<'a>| LaneQueue { upcoming: upcoming.peekable(), open: Vec::new() };
        Queue {
            lanes: lanes.into_iter().map(lane).collect(),
            storages,
            playing: 0,
            chained: vec![false; has_forfeited.len()],
            has_forfeited,
            kept: Kept::default(),
            failure: None,
        }
    }

    /// Whether nothing is being played, so that an empty [`take`](Self::take) is final.
    pub fn is_idle(&self) -> bool {
        self.playing == 0
    }

    /// The earliest match that can be played now.
    pub fn take(&mut self) -> Option<Assignment> {
        let (number, lane, position) = (0..self.lanes.len()).filter_map(|lane| self.next_in(lane)).min()?;
        if self.failure.as_ref().is_some_and(|(failed, _)| *failed < number) {
            return None;
        }
        let lane = &mut self.lanes[lane];
        if position == lane.open.len() {
            lane.open.push(Open { fixture: lane.upcoming.next()?, state: State::Playing });
        }
        let Open { fixture, state } = &mut lane.open[position];
        *state = State::Playing;
        self.playing += 1;
        let absent = Seat::all(fixture.entries.len()).filter(|seat| self.has_forfeited[fixture.entries[seat.index()]]);
        Some(Assignment {
            fixture: fixture.clone(),
            storage: self.storages.snapshot(fixture),
            absent: absent.collect(),
        })
    }

    /// A lane's first playable match: its number, the lane, and its position among the open ones.
    fn next_in(&mut self, lane: usize) -> Option<(MatchNumber, usize, usize)> {
        let LaneQueue { upcoming, open } = &mut self.lanes[lane];
        let waiting = open.iter().filter(|open| matches!(open.state, State::Played(..))).count();
        let again = open.iter().enumerate().filter(|(_, open)| matches!(open.state, State::ToPlayAgain));
        let fresh = upcoming.peek().filter(|_| waiting < MAX_WAITING).map(|fixture| (open.len(), fixture));
        let is_free = |(position, fixture): &(usize, &Fixture)| {
            !fixture.entries.iter().any(|&entry| self.chained[entry] && any_seats(&open[..*position], entry))
        };
        let (position, fixture) = again.map(|(position, open)| (position, &open.fixture)).chain(fresh).find(is_free)?;
        Some((fixture.number, lane, position))
    }

    pub fn give(&mut self, assignment: Assignment, outcome: Outcome) {
        self.playing -= 1;
        let lane = assignment.fixture.lane.0 as usize;
        if let Some(open) =
            self.lanes[lane].open.iter_mut().find(|open| open.fixture.number == assignment.fixture.number)
        {
            open.state = State::Played(outcome, assignment.storage);
        }
        let mut position = 0;
        while position < self.lanes[lane].open.len() {
            position += usize::from(!self.settle(lane, position));
        }
    }

    /// Acts on a played match as soon as it can be believed, and says whether that closed it.
    fn settle(&mut self, lane: usize, position: usize) -> bool {
        let open = &mut self.lanes[lane].open;
        let Open { fixture, state: State::Played(outcome, snapshot) } = &open[position] else { return false };
        let users = || fixture.entries.iter().copied().enumerate().filter(|(seat, _)| used_storage(outcome, *seat));
        if users().any(|(_, entry)| any_seats(&open[..position], entry)) {
            return false;
        }
        let mut is_stale = false;
        for (seat, entry) in users() {
            if !Arc::ptr_eq(&snapshot[seat], self.storages.get(fixture.lane, entry)) {
                (self.chained[entry], is_stale) = (true, true);
            }
        }
        let Open { fixture, state } = &mut open[position];
        let State::Played(outcome, snapshot) = std::mem::replace(state, State::ToPlayAgain) else { return false };
        // Or applying its changes would copy each namespace.
        drop(snapshot);
        match outcome.map_err(Error::from) {
            _ if is_stale => {}
            Ok(finished) => {
                open.remove(position);
                self.keep(finished);
                return true;
            }
            Err(Error::Stalled(stall)) => {
                let entry = fixture.entries[stall.seat.index()];
                if !std::mem::replace(&mut self.has_forfeited[entry], true) {
                    self.chained[entry] = false;
                    self.kept.stalls.push((entry, fixture.number, stall));
                }
            }
            Err(error) => {
                *state = State::Failed;
                if self.failure.as_ref().is_none_or(|(failed, _)| fixture.number < *failed) {
                    self.failure = Some((fixture.number, error));
                }
            }
        }
        false
    }

    fn keep(&mut self, finished: Finished) {
        for (&entry, stored) in finished.fixture.entries.iter().zip(&finished.storage) {
            stored.changes.iter().for_each(|change| self.storages.apply(finished.fixture.lane, entry, change.clone()));
        }
        self.kept.bytes += finished.size();
        self.kept.matches.push(finished);
    }
}
