//! Plays one match, from its seed to its record.

use crate::doors::stdio::Translator;
use crate::player::Player;
use crate::{Bot, Change, Contender, Detail, Digest, Error, Guard, Limits, MatchSeed, Namespace, Record, Table};
use arena_game_api::{Broken, Referee, Seat, Step};
use std::sync::Arc;

/// A referee that never ends a match, with bots that answer at length, must not fill the host's memory.
const MAX_REPLY_BYTES: usize = 256 << 20;

/// A bot as it comes to a seat.
#[derive(Clone)]
pub struct Entrant<'a> {
    pub bot: &'a Bot,
    pub limits: Limits,
    pub storage: Arc<Namespace>,
}

/// Everything that decides a match, and the guard, which can only stop it.
pub struct Match<'a> {
    pub table: &'a Table,
    pub seed: MatchSeed,
    /// One for each of the table's seats.
    pub entrants: Vec<Entrant<'a>>,
    pub guard: Guard,
}

pub struct Played {
    pub record: Record,
    pub digest: Digest,
    /// By seat.
    pub storage: Vec<Stored>,
}

/// What one seat did with its storage.
pub struct Stored {
    /// Whether the match could have gone otherwise with other contents.
    pub used: bool,
    pub changes: Vec<Change>,
}

pub enum Unfinished {
    Stalled(Stall),
    Failed(Error),
}

/// A match that the guard stopped.
#[derive(Clone, Debug)]
pub struct Stall {
    pub seat: Seat,
    pub turn: u32,
    pub why: String,
    /// By seat: whether it had used its storage by then.
    pub used_storage: Vec<bool>,
}

impl From<Error> for Unfinished {
    fn from(error: Error) -> Unfinished {
        Unfinished::Failed(error)
    }
}

impl From<Broken> for Unfinished {
    fn from(broken: Broken) -> Unfinished {
        Unfinished::Failed(broken.into())
    }
}

impl Unfinished {
    /// For callers with no use for a stalled match. `name` gives a seat's bot.
    pub fn into_error<'a>(self, name: impl FnOnce(Seat) -> &'a str) -> Error {
        match self {
            Unfinished::Failed(error) => error,
            Unfinished::Stalled(Stall { seat, turn, why, .. }) => {
                Error::failure(format!("{} stalled the match in turn {turn}: {why}", name(seat)))
                    .with_help("nothing was scored; to wait longer, raise `limits.guard`")
            }
        }
    }
}

impl Stored {
    pub fn digest(changes: &[Change]) -> Option<Digest> {
        let hashed: Vec<_> =
            changes.iter().map(|(key, value)| (key, value.as_ref().map(|value| Digest::of(value)))).collect();
        (!hashed.is_empty()).then(|| Digest::of_value("arena storage", &hashed))
    }
}

/// What the players share.
pub(crate) struct InPlay<'a> {
    pub given: &'a Match<'a>,
    pub step: Step,
    pub replies: Vec<u8>,
    pub translator: Translator<'a>,
    pub detail: Option<&'a mut Detail>,
    referee: Box<dyn Referee + 'a>,
    steps: u64,
}

impl Match<'_> {
    /// The calling thread needs a stack of [`THREAD_STACK`](crate::THREAD_STACK) bytes.
    pub fn play(&self, detail: Option<&mut Detail>) -> Result<Played, Unfinished> {
        let mut play = InPlay {
            given: self,
            step: Step::new(self.table.schema(), self.table.seats),
            replies: Vec::with_capacity(256),
            translator: Translator::new(self.table),
            detail,
            referee: self.table.setup.start(self.seed.for_game())?,
            steps: 0,
        };
        let seated = self.entrants.iter().zip(Seat::all(self.table.seats));
        let mut players: Vec<_> = seated.map(|(entrant, seat)| Player::new(entrant, seat, &play)).collect();
        let mut played = play.play_turns(&mut players).and_then(|()| play.finish(&mut players));
        if let Err(Unfinished::Stalled(stall)) = &mut played {
            stall.used_storage = players.iter().map(|player| player.stored().used).collect();
        }
        if let Some(detail) = play.detail {
            detail.seats = players.iter_mut().filter_map(Player::take_detail).collect();
        }
        played
    }

    pub fn contenders(&self) -> Vec<Contender> {
        self.entrants.iter().map(|entrant| Contender::new(entrant.bot, entrant.limits)).collect()
    }
}

impl InPlay<'_> {
    fn play_turns(&mut self, players: &mut [Player]) -> Result<(), Unfinished> {
        let mut writers = Vec::new();
        self.referee.advance(&[], &mut self.step)?;
        while !self.step.acting.is_empty() {
            let (turn, first_reply) = (self.step.turn, self.replies.len());
            if first_reply > MAX_REPLY_BYTES {
                return Err(
                    Broken(format!("the match was not over after {} MiB of replies", MAX_REPLY_BYTES >> 20)).into()
                );
            }
            if self.detail.is_some() {
                self.collect_view()?;
            }
            for position in 0..self.step.acting.len() {
                let seat = self.step.acting[position].index();
                if players[seat].take_turn(self)? {
                    writers.push(seat);
                }
            }
            self.referee.advance(&self.replies[first_reply..], &mut self.step)?;
            self.steps += 1;
            while let Some((seat, why)) = self.step.fouls.0.pop() {
                players[seat.index()].foul(turn, why);
            }
            while let Some(seat) = writers.pop() {
                players[seat].keep_writes();
            }
        }
        Ok(())
    }

    fn finish(&mut self, players: &mut [Player]) -> Result<Played, Unfinished> {
        let outcome = self.referee.outcome()?;
        let mut ranks = vec![0; players.len()];
        for (number, placing) in self.referee.public_numbers()?.into_iter().zip(&outcome) {
            ranks[number] = placing.rank;
        }
        for (player, placing) in players.iter_mut().zip(&outcome) {
            player.finish(self, &ranks, placing.rank)?;
        }
        let storage: Vec<_> = players.iter().map(Player::stored).collect();
        let results = players.iter().zip(outcome).zip(&storage);
        let seats = results
            .map(|((player, placing), stored)| player.result(placing, Stored::digest(&stored.changes)))
            .collect();
        let record = Record { seats, replies: std::mem::take(&mut self.replies) };
        let digest = record.digest(self.given.table, &self.given.seed, &self.given.contenders());
        Ok(Played { record, digest, storage })
    }

    pub fn prepare_input(&mut self, seat: Seat, first: bool) -> Result<&[u8], Broken> {
        self.translator.prepare(&mut *self.referee, &self.step.views, seat, self.steps, first)
    }

    fn collect_view(&mut self) -> Result<(), Broken> {
        if let Some(detail) = &mut self.detail
            && let Some(seat) = detail.views_of.filter(|seat| self.step.acting.contains(seat))
        {
            let first = detail.views.is_empty();
            detail.views.extend_from_slice(self.translator.prepare(
                &mut *self.referee,
                &self.step.views,
                seat,
                self.steps,
                first,
            )?);
        }
        Ok(())
    }
}
