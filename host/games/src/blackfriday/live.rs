//! Plays back a game of the live room, as a game of its own.
//!
//! Who came in and when was decided by real time, so the arrivals are among this game's rules. Its replies are what
//! each shopper then did.

use super::{Attempt, BlackFriday, MapRule, Move, Rules, Shop, Shopper};
use arena_game_api::{
    About, Declaration, FaultKind, Fouls, Game, Placing, Random, Reply, Scene, Seat, Value, record, replies, rules,
};

pub const MAX_ROUNDS: u32 = 10_000_000;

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
    pub struct StoredAct { word: i32 }
}

impl Act {
    const WAIT: i32 = -1;
    const LEAVE: i32 = -2;

    pub fn write(self, bytes: &mut Vec<u8>) {
        match self {
            Act::Move(chosen) => chosen.encode(&mut |word| replies::put_action(bytes, [word])),
            Act::Fault(kind) => replies::put_fault(bytes, kind),
            Act::Wait => replies::put_action(bytes, [Act::WAIT]),
            Act::Leave => replies::put_action(bytes, [Act::LEAVE]),
        }
    }

    fn read(reply: &Reply<StoredAct>) -> Act {
        match *reply {
            Reply::Action(StoredAct { word: Act::WAIT }) => Act::Wait,
            Reply::Action(StoredAct { word: Act::LEAVE }) => Act::Leave,
            Reply::Action(StoredAct { word }) => {
                Move::decode(&[word]).map_or(Act::Fault(FaultKind::BadAction), Act::Move)
            }
            Reply::Fault(kind) => Act::Fault(kind),
            Reply::Text(_) => Act::Fault(FaultKind::BadAction),
        }
    }
}

/// Those who take part in the next round, in id order.
pub fn present(shop: &Shop) -> impl Iterator<Item = &Shopper> {
    shop.shoppers().iter().chain(shop.arriving())
}

/// `acts` has the id and act of each who is [`present`].
pub fn play_round(shop: &mut Shop, acts: &[(u32, Act)]) {
    acts.iter().filter(|(_, act)| *act == Act::Leave).for_each(|(id, _)| shop.leave(*id));
    shop.play_round(|shopper| match acts.binary_search_by_key(&shopper.id, |(id, _)| *id).map(|at| acts[at].1) {
        Ok(Act::Move(chosen)) => Attempt::Move(chosen),
        Ok(Act::Fault(_)) => Attempt::Missed,
        _ => Attempt::Excused,
    });
}

rules! {
    pub struct Course {
        map: MapRule = Rules::default().map,
        /// The last round.
        rounds: u32 = 0,
        /// In order: the round before which someone joined, and the number of their name.
        arrivals: Vec<(u32, usize)> = Vec::new(),
    }
}

/// A replay holds the real names, so here each shopper is called by the number of its name.
pub struct Rerun {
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

impl Game for Rerun {
    type Rules = Course;
    type View = ();
    type Action = StoredAct;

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

    fn apply(&mut self, replies: &[(Seat, Reply<StoredAct>)], _: &mut Fouls) {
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
