//! Frequency: pieces raise and lower each other's scores, and how often they get a turn. See `docs/games/frequency.md`.

mod order;
mod piece;
mod scene;
#[cfg(test)]
mod tests;

pub use piece::Piece;

use arena_game_api::{
    About, Array, Budgets, Declaration, Fouls, Fuel, Game, One, Page, Placing, Random, RankBy, Reply, Scene, Seat,
    choice, record, rules,
};
use order::Order;
use piece::{PIECES_PER_SEAT, STARTING_FREQ};
use std::ops::Range;

rules! {
    pub struct Rules {
        /// How many rounds are played.
        rounds: u32 = 10_000,
    }
}

choice! {
    /// One of a piece's two numbers.
    pub enum Stat { Score, Freq }
}

choice! {
    /// Subtract 1, or add 1.
    pub enum Direction { Down, Up }
}

record! {
    /// Changes one number of any piece by 1.
    pub struct Nudge {
        /// An index into `pieces`.
        target: i32,
        stat: Stat,
        direction: Direction,
    }
}

#[derive(Clone, Copy)]
pub struct View {
    me: One<i32>,
    round: One<i32>,
    rounds: One<i32>,
    pieces: Array<Piece>,
}

pub struct Frequency {
    rounds: u32,
    pieces: Vec<Piece>,
    /// The seat behind each owner's number.
    seats: Vec<Seat>,
    /// By seat: the piece that it is playing, or last played.
    in_hand: Vec<usize>,
    round: u32,
    order: Order,
    random: Random,
    /// Pieces that have changed since the view was last shown.
    changed: Range<usize>,
}

impl Frequency {
    /// `seats` holds the seat of each owner, and `owners` the owner of each piece.
    fn with_owners(rules: &Rules, seats: Vec<Seat>, owners: &[usize], random: Random) -> Frequency {
        let mut in_hand = vec![0; seats.len()];
        for (piece, &owner) in owners.iter().enumerate() {
            in_hand[seats[owner].index()] = piece;
        }
        Frequency {
            rounds: rules.rounds,
            pieces: owners.iter().map(|&owner| Piece { owner: owner as i32, score: 0, freq: STARTING_FREQ }).collect(),
            seats,
            in_hand,
            round: 0,
            order: Order::new(owners.len()),
            random,
            changed: 0..owners.len(),
        }
    }

    /// Hands a piece to its seat for a turn.
    fn take_up(&mut self, piece: usize) -> Seat {
        let seat = self.seat_of(&self.pieces[piece]);
        self.in_hand[seat.index()] = piece;
        seat
    }

    fn seat_of(&self, piece: &Piece) -> Seat {
        self.seats[piece.owner as usize]
    }
}

impl Game for Frequency {
    type Rules = Rules;
    type View = View;
    type Action = Nudge;

    fn about() -> About {
        let summary = "Ten clones each raise or lower any score, or how often anyone gets a turn. The top clone wins.";
        let budgets = Budgets { turn: Fuel::micros(100), bank: Fuel::millis(10), ..Budgets::default() };
        About { budgets, rank_by: RankBy::Wins, ..About::new("frequency", summary, 2..=255) }
    }

    fn declare(rules: &Rules, seats: usize, view: &mut Declaration) -> Result<View, String> {
        crate::rounds::check(rules.rounds)?;
        Ok(View {
            me: view.own().one("me", "The index in `pieces` of the piece that you play in this turn."),
            round: view.shared().one("round", "This round, from 1."),
            rounds: view.shared().one("rounds", "The last round."),
            pieces: view.shared().array("pieces", "Every piece, in a fixed random order.", PIECES_PER_SEAT * seats),
        })
    }

    fn start(rules: &Rules, seats: usize, mut random: Random) -> Frequency {
        let mut owners: Vec<_> = (0..PIECES_PER_SEAT * seats).map(|piece| piece % seats).collect();
        let mut seats: Vec<_> = Seat::all(seats).collect();
        random.shuffle(&mut owners);
        random.shuffle(&mut seats);
        Frequency::with_owners(rules, seats, &owners, random)
    }

    #[inline]
    fn next_turn(&mut self, acting: &mut Vec<Seat>) -> u32 {
        loop {
            if let Some(piece) = self.order.next(&self.pieces, |bound| self.random.below(bound)) {
                acting.push(self.take_up(piece));
                return self.round;
            }
            if self.round == self.rounds {
                return self.round;
            }
            self.round += 1;
            self.order.start_round();
        }
    }

    #[inline]
    fn show(&mut self, view: &View, shared: &mut Page) {
        shared.set(view.round, self.round as i32);
        shared.set(view.rounds, self.rounds as i32);
        for piece in std::mem::take(&mut self.changed) {
            shared.put(view.pieces, piece, self.pieces[piece]);
        }
    }

    #[inline]
    fn show_seat(&self, view: &View, seat: Seat, own: &mut Page) {
        own.set(view.me, self.in_hand[seat.index()] as i32);
    }

    #[inline]
    fn apply(&mut self, replies: &[(Seat, Reply<Nudge>)], fouls: &mut Fouls) {
        let [(seat, Reply::Action(nudge))] = *replies else { return };
        let Some(target) = usize::try_from(nudge.target).ok().filter(|target| *target < self.pieces.len()) else {
            let last = self.pieces.len() - 1;
            return fouls.call(seat, format!("the target must be from 0 to {last}, not {}", nudge.target));
        };
        let piece = &mut self.pieces[target];
        let was_awake = piece.freq > 0;
        let stat = match nudge.stat {
            Stat::Score => &mut piece.score,
            Stat::Freq => &mut piece.freq,
        };
        *stat += if nudge.direction == Direction::Up { 1 } else { -1 };
        match (was_awake, piece.freq > 0) {
            (false, true) => self.order.thaw(target, |bound| self.random.below(bound)),
            (true, false) => self.order.freeze(target),
            _ => {}
        }
        self.changed = target..target + 1;
    }

    fn outcome(&self) -> Vec<Placing> {
        let mut best = vec![i64::MIN; self.seats.len()];
        for piece in &self.pieces {
            let best = &mut best[self.seat_of(piece).index()];
            *best = i64::from(piece.score).max(*best);
        }
        Placing::by_score(&best)
    }

    fn scene(&self, _viewer: Option<Seat>) -> Scene {
        scene::draw(&self.pieces, self.seats.len(), |piece| self.seat_of(piece))
    }

    fn public_number(&self, seat: Seat) -> usize {
        self.pieces[self.in_hand[seat.index()]].owner as usize
    }
}
