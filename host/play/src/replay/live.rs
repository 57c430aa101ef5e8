//! A game in the live Black Friday room, written down as it is played and played back as a game of its own.
//!
//! Who came in and when was decided by real time, so the arrivals are among that game's rules. Its replies are what
//! each shopper then did.

use crate::{Contender, Digest, Game, MatchSeed, Playback, Record, Replay, Result, SeatResult};
use arena_game_api::{
    About, Declaration, FaultKind, Fouls, Fuel, Placing, Random, Reply, RuleValues, Scene, Seat, Value, record,
    replies, rulebook, rules,
};
use arena_games::blackfriday::{Attempt, BlackFriday, MapRule, Move, Rules, Shop, Shopper, Status};
use serde_json::json;
use std::cmp::Reverse;
use std::collections::HashMap;

/// A diary ends at the first of these, so that a room which is never restarted does not fill the memory or the disk.
const MAX_ROUNDS: u32 = 10_000_000;
const MAX_ACTS: usize = 10_000_000;
const MAX_ARRIVALS: usize = 200_000;
/// The name of the last seat, if there are more names than seats.
const OTHERS: &str = "(everyone else)";

/// What a shopper does with a round.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Act {
    Move(Move),
    Fault(FaultKind),
    /// It is passed over, at no cost.
    Wait,
    /// It is taken out, with no score.
    Leave,
}

record! {
    /// An [`Act`] as it is stored: a move's number, or one of two others.
    struct Code { word: i32 }
}

impl Act {
    const WAIT: i32 = -1;
    const LEAVE: i32 = -2;

    fn write(self, bytes: &mut Vec<u8>) {
        match self {
            Act::Move(chosen) => chosen.encode(&mut |word| replies::put_action(bytes, [word])),
            Act::Fault(kind) => replies::put_fault(bytes, kind),
            Act::Wait => replies::put_action(bytes, [Act::WAIT]),
            Act::Leave => replies::put_action(bytes, [Act::LEAVE]),
        }
    }

    fn read(reply: &Reply<Code>) -> Act {
        match *reply {
            Reply::Action(Code { word: Act::WAIT }) => Act::Wait,
            Reply::Action(Code { word: Act::LEAVE }) => Act::Leave,
            Reply::Action(Code { word }) => Move::decode(&[word]).map_or(Act::Fault(FaultKind::BadAction), Act::Move),
            Reply::Fault(kind) => Act::Fault(kind),
            Reply::Text(_) => Act::Fault(FaultKind::BadAction),
        }
    }
}

/// Those who take part in the next round, in id order.
fn present(shop: &Shop) -> impl Iterator<Item = &Shopper> {
    shop.shoppers().iter().chain(shop.arriving())
}

/// `acts` has the id and act of each who is [`present`].
fn play_round(shop: &mut Shop, acts: &[(u32, Act)]) {
    acts.iter().filter(|(_, act)| *act == Act::Leave).for_each(|(id, _)| shop.leave(*id));
    shop.play_round(|shopper| match acts.binary_search_by_key(&shopper.id, |(id, _)| *id).map(|at| acts[at].1) {
        Ok(Act::Move(chosen)) => Attempt::Move(chosen),
        Ok(Act::Fault(_)) => Attempt::Missed,
        _ => Attempt::Excused,
    });
}

/// A shop that can only be changed in ways that its diary records.
pub struct LiveShop {
    shop: Shop,
    diary: Diary,
}

/// All that is needed to play a [`LiveShop`]'s game back.
#[derive(Clone)]
pub struct Diary {
    map: MapRule,
    seed: MatchSeed,
    /// The last round with anyone in it.
    rounds: u32,
    /// The round and the guest's number.
    arrivals: Vec<(u32, usize)>,
    guests: HashMap<String, Guest>,
    replies: Vec<u8>,
    is_full: bool,
}

/// One name, through all of its visits.
#[derive(Clone, Copy)]
struct Guest {
    /// Counts up from 0 in order of first arrival.
    number: usize,
    best: i32,
    moves: u32,
}

impl LiveShop {
    pub fn new(map: MapRule, seed: MatchSeed) -> LiveShop {
        LiveShop {
            shop: Shop::new(map.map.clone(), Random::new(seed.for_game())),
            diary: Diary {
                map,
                seed,
                rounds: 0,
                arrivals: Vec::new(),
                guests: HashMap::new(),
                replies: Vec::new(),
                is_full: false,
            },
        }
    }

    pub fn diary(&self) -> &Diary {
        &self.diary
    }

    /// Those who take part in the next round, in id order.
    pub fn present(&self) -> impl Iterator<Item = &Shopper> {
        present(&self.shop)
    }

    /// See [`Shop::join`]. At most [`Seat::MAX_COUNT`] may be present.
    pub fn join(&mut self, name: &str) -> Result<&Shopper, String> {
        let round = self.shop.round();
        let shopper = self.shop.join(name)?;
        if !self.diary.is_full {
            let newcomer = Guest { number: self.diary.guests.len(), best: 0, moves: 0 };
            self.diary.arrivals.push((round, self.diary.guests.entry(name.into()).or_insert(newcomer).number));
        }
        Ok(shopper)
    }

    pub fn play_round(&mut self, mut act: impl FnMut(&Shopper) -> Act) {
        let acts: Vec<_> = self.present().map(|shopper| (shopper.id, act(shopper))).collect();
        let (diary, round) = (&mut self.diary, self.shop.round());
        diary.is_full |= round > MAX_ROUNDS || diary.replies.len() > MAX_ACTS || diary.arrivals.len() > MAX_ARRIVALS;
        play_round(&mut self.shop, &acts);
        if diary.is_full || acts.is_empty() {
            return;
        }
        diary.rounds = round;
        acts.iter().for_each(|(_, act)| act.write(&mut diary.replies));
        for shopper in self.shop.shoppers().iter().chain(self.shop.departed()) {
            if let Some(guest) = diary.guests.get_mut(&shopper.name) {
                guest.moves += 1;
                guest.best = guest.best.max(if shopper.status == Status::Finished { shopper.score } else { 0 });
            }
        }
    }
}

impl std::ops::Deref for LiveShop {
    type Target = Shop;

    fn deref(&self) -> &Shop {
        &self.shop
    }
}

impl Diary {
    /// The last round that it holds, or 0 if nobody has played.
    pub fn rounds(&self) -> u32 {
        self.rounds
    }

    /// Whether the game has gone on without it.
    pub fn is_full(&self) -> bool {
        self.is_full
    }

    /// Each name gets a seat. If there are too many, those with the least to show share the last one.
    pub fn replay(&self) -> Result<Replay> {
        let mut guests: Vec<_> = self.guests.iter().collect();
        guests.sort_by_key(|(_, guest)| (Reverse((guest.best, guest.moves)), guest.number));
        let places: HashMap<_, _> =
            guests.iter().enumerate().map(|(place, (_, guest))| (guest.number, place)).collect();
        let arrivals: Vec<_> = self.arrivals.iter().map(|(round, number)| (round, places[number])).collect();
        let mut names: Vec<_> = guests.iter().map(|(name, _)| name.as_str()).collect();
        if names.len() > Seat::MAX_COUNT {
            names.truncate(Seat::MAX_COUNT - 1);
            names.push(OTHERS);
        }

        let rules = [("map", json!(self.map)), ("rounds", json!(self.rounds)), ("arrivals", json!(arrivals))];
        let table = game().table(&RuleValues::from_iter(rules.map(|(key, value)| (key.into(), value))), names.len())?;
        let mut playback = Playback::start(&table, &self.seed, &self.replies)?;
        let mut tallies = vec![(0, [0; FaultKind::ALL.len()]); names.len()];
        while !playback.is_over() {
            playback.advance(|seat, reply| {
                let (moves, faults) = &mut tallies[seat.index()];
                *moves += 1;
                if let Reply::Fault(kind) = reply {
                    faults[kind as usize] += 1;
                }
            })?;
        }
        let result = |(placing, (moves, faults))| SeatResult { placing, fuel: Fuel(0), moves, faults, stored: None };
        let seats = playback.outcome()?.into_iter().zip(tallies).map(result).collect();
        // Nobody knows what code played from the other end of a connection.
        let unknown = Contender { module: Digest([0; 32]), script: None, limits: table.game.about().budgets.into() };
        let (contenders, names) = (vec![unknown; names.len()], names.into_iter().map(String::from).collect());
        let record = Record { seats, replies: self.replies.clone() };
        Ok(Replay { is_live: true, ..Replay::new(&table, self.seed, names, contenders, record) })
    }
}

/// The game that plays a diary back.
pub(super) fn game() -> Game {
    Game::new(rulebook::<Rerun>(), None)
}

rules! {
    struct Course {
        map: MapRule = Rules::default().map,
        /// The last round.
        rounds: u32 = 0,
        /// In order: the round before which someone joined, and the number of their name.
        arrivals: Vec<(u32, usize)> = Vec::new(),
    }
}

/// Each shopper's name is the number of its real one.
struct Rerun {
    shop: Shop,
    seats: usize,
    rounds: u32,
    arrivals: std::iter::Peekable<std::vec::IntoIter<(u32, usize)>>,
}

impl Rerun {
    fn seat_of(&self, shopper: &Shopper) -> Seat {
        Seat(shopper.name.parse().unwrap_or(u8::MAX).min(self.seats as u8 - 1))
    }
}

impl arena_game_api::Game for Rerun {
    type Rules = Course;
    type View = ();
    type Action = Code;

    fn about() -> About {
        let summary = "Played live, in real time, so no seed can reproduce it. These are the moves as they arrived.";
        About { summary: summary.into(), ..BlackFriday::about() }
    }

    fn declare(course: &Course, _: usize, _: &mut Declaration) -> Result<(), String> {
        if course.rounds > MAX_ROUNDS { Err(format!("a live replay has at most {MAX_ROUNDS} rounds")) } else { Ok(()) }
    }

    fn start(course: &Course, seats: usize, random: Random) -> Rerun {
        let arrivals = course.arrivals.clone().into_iter().peekable();
        Rerun { shop: Shop::new(course.map.map.clone(), random), seats, rounds: course.rounds, arrivals }
    }

    /// Rounds with nobody in them pass unseen.
    fn next_turn(&mut self, acting: &mut Vec<Seat>) -> u32 {
        while self.shop.round() <= self.rounds {
            while let Some((_, name)) = self.arrivals.next_if(|(round, _)| *round <= self.shop.round()) {
                // Only a forged replay is refused here, and its replies then do not fit.
                if present(&self.shop).count() < Seat::MAX_COUNT {
                    let _ = self.shop.join(&name.to_string());
                }
            }
            acting.extend(present(&self.shop).map(|shopper| self.seat_of(shopper)));
            if !acting.is_empty() {
                break;
            }
            play_round(&mut self.shop, &[]);
        }
        self.shop.round().min(self.rounds)
    }

    fn apply(&mut self, replies: &[(Seat, Reply<Code>)], _: &mut Fouls) {
        let acts = present(&self.shop).zip(replies).map(|(shopper, (_, reply))| (shopper.id, Act::read(reply)));
        let acts: Vec<_> = acts.collect();
        play_round(&mut self.shop, &acts);
    }

    fn outcome(&self) -> Vec<Placing> {
        let mut scores = vec![0; self.seats];
        for run in self.shop.finished() {
            let best = &mut scores[self.seat_of(run).index()];
            *best = i64::from(run.score).max(*best);
        }
        Placing::by_score(&scores)
    }

    fn scene(&self, _: Option<Seat>) -> Scene {
        self.shop.scene(|shopper| self.seat_of(shopper))
    }
}
