//! The trait that every game implements.

use crate::{About, Broken, Declaration, FaultKind, Page, Random, Rules, Scene, Seat, Value};
use serde::{Deserialize, Serialize};

/// One match of a game: a deterministic state machine, with no I/O and no randomness but the stream it is given.
///
/// After [`start`](Self::start) the host repeats [`next_turn`](Self::next_turn), [`show`](Self::show),
/// [`show_seat`](Self::show_seat) for each acting seat, and [`apply`](Self::apply). When nobody acts it shows every
/// seat the last view and asks for the [`outcome`](Self::outcome).
pub trait Game: Sized + 'static {
    /// Declared with [`rules!`](crate::rules!).
    type Rules: Rules;
    /// The handles that [`declare`](Self::declare) got for the view's fields.
    type View: Copy + Send + Sync;
    /// A [`choice!`](crate::choice!), a [`record!`](crate::record!), or an array of one.
    type Action: Value;

    fn about() -> About;

    /// Checks the rules, and names the view's fields. Only their sizes may depend on the rules or the seats.
    fn declare(rules: &Self::Rules, seats: usize, view: &mut Declaration) -> Result<Self::View, String>;

    /// Called only with rules and seats that `declare` accepted.
    fn start(rules: &Self::Rules, seats: usize, random: Random) -> Self;

    /// Adds the seats that act now to the empty `acting`, or none if the match is over. Returns the turn's number
    /// as the rules count it, from 1. Several steps may share a number.
    fn next_turn(&mut self, acting: &mut Vec<Seat>) -> u32;

    /// Brings the shared part of the view up to date.
    fn show(&mut self, _view: &Self::View, _shared: &mut Page) {}

    /// Brings one seat's own part of the view up to date.
    fn show_seat(&self, _view: &Self::View, _seat: Seat, _own: &mut Page) {}

    /// Plays one reply from each acting seat, in the order that they were named. The game decides what a fault costs.
    fn apply(&mut self, replies: &[(Seat, Reply<Self::Action>)], fouls: &mut Fouls);

    /// Each seat's placing if the match ended now.
    fn outcome(&self) -> Vec<Placing>;

    /// Draws the state as one seat may see it, or all of it.
    fn scene(&self, viewer: Option<Seat>) -> Scene;

    /// The number, from 0, by which bots know a seat, if the game deals its own. Bots get the final ranks in this order.
    fn public_number(&self, seat: Seat) -> usize {
        seat.index()
    }

    /// For a game with [`About::reply_lines`]: an acting seat's input. `first` is set if its program has just started.
    fn write_input(&self, _seat: Seat, _first: bool, _text: &mut Vec<u8>) {}

    /// For a game with [`About::reply_lines`]: the lines that stand for `action`.
    fn write_reply(_action: &Self::Action, _text: &mut Vec<u8>) {}
}

#[derive(Clone, Debug, PartialEq)]
pub enum Reply<A> {
    Action(A),
    /// The raw lines of a stdin/stdout bot, with their ends. Only in a game with [`About::reply_lines`].
    Text(Vec<u8>),
    Fault(FaultKind),
}

impl<A> Reply<A> {
    pub fn action(&self) -> Option<&A> {
        match self {
            Reply::Action(action) => Some(action),
            _ => None,
        }
    }
}

/// Replies that the rules forbid. Each is recorded as the fault `bad_action`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Fouls(pub Vec<(Seat, String)>);

impl Fouls {
    /// Tells the bot's author `why`. Only an acting seat can foul, and only its first foul in a step counts.
    #[cold]
    pub fn call(&mut self, seat: Seat, why: impl Into<String>) {
        if self.0.iter().all(|(fouled, _)| *fouled != seat) {
            self.0.push((seat, why.into()));
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Placing {
    pub score: i64,
    /// One more than the number of seats that did better.
    pub rank: u32,
    /// A first place that is not a win is a draw.
    pub won: bool,
}

impl Placing {
    /// The highest score is first, and wins unless every seat has it.
    pub fn by_score(scores: &[i64]) -> Vec<Placing> {
        let level = scores.windows(2).all(|pair| pair[0] == pair[1]);
        let placing = |(&score, rank)| Placing { score, rank, won: rank == 1 && !level };
        scores.iter().zip(Placing::ranks(scores)).map(placing).collect()
    }

    /// Whether `outcome` is a ranking of so many seats.
    pub fn check(outcome: &[Placing], seats: usize) -> Result<(), Broken> {
        let ranks: Vec<_> = outcome.iter().map(|placing| std::cmp::Reverse(placing.rank)).collect();
        if outcome.len() != seats || !Placing::ranks(&ranks).eq(outcome.iter().map(|placing| placing.rank)) {
            return Err(Broken(
                "its outcome must rank every seat, each at one more than the number that did better".into(),
            ));
        }
        if outcome.iter().any(|placing| placing.won && placing.rank != 1) {
            return Err(Broken("its outcome has a winner that is not first".into()));
        }
        Ok(())
    }

    /// The rank of each key, greatest first. Equal keys share a rank.
    pub fn ranks<K: Ord>(keys: &[K]) -> impl Iterator<Item = u32> {
        keys.iter().map(|key| 1 + keys.iter().filter(|other| *other > key).count() as u32)
    }
}
