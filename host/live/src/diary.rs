//! A game of the room, written down as it is played, so that it can be kept as a replay.

use arena_game_api::{FaultKind, Fuel, Random, Reply, RuleValues, Seat, rulebook};
use arena_games::blackfriday::live::{Act, MAX_ROUNDS, Rerun, play_round, present};
use arena_games::blackfriday::{MapRule, Shop, Shopper, Status};
use arena_play::{Digest, Fingerprint, Game, Limits, MatchSeed, Playback, Record, Replay, Result, SeatResult};
use serde_json::json;
use std::cmp::Reverse;
use std::collections::HashMap;

/// A diary ends at the first of these limits or at [`MAX_ROUNDS`], so that a room which is never restarted does not fill
/// the memory or the disk.
const MAX_ACTS: usize = 10_000_000;
const MAX_ARRIVALS: usize = 200_000;
/// The name of the last seat, if there are more names than seats.
const OTHERS: &str = "(everyone else)";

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
        let rules = RuleValues::from_iter(rules.map(|(key, value)| (key.into(), value)));
        let table = Game::new(rulebook::<Rerun>(), None).table(&rules, names.len())?;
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
        let limits = Limits::new(table.game.about().budgets, Limits::DEFAULT_QUOTA);
        let unknown = Fingerprint { module: Digest([0; 32]), script: None, limits };
        let (fingerprints, names) = (vec![unknown; names.len()], names.into_iter().map(String::from).collect());
        let record = Record { seats, replies: self.replies.clone() };
        Ok(Replay { is_live: true, ..Replay::new(&table, self.seed, names, fingerprints, record) })
    }
}
