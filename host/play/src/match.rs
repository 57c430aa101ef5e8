//! Plays one match, from its seed to its record.

use crate::in_play::InPlay;
use crate::player::Player;
use crate::{
    Bot, Detail, Error, Fingerprint, Guard, MatchSeed, Namespace, Played, Record, Result, StorageScope, Stored, Table,
    Unfinished,
};
use arena_game_api::Seat;
use std::sync::Arc;

/// A referee that never ends a match, with bots that answer at length, must not fill the host's memory.
const MAX_REPLY_BYTES: usize = 256 << 20;

/// Everything that decides a match, and the guard, which can only stop it. A [`Venue`](crate::Venue) sets one up.
pub struct Match<'a> {
    pub(crate) table: &'a Table,
    pub(crate) seed: MatchSeed,
    /// By seat.
    pub(crate) bots: Vec<&'a Bot>,
    /// By seat, or empty if every seat's is.
    pub(crate) storage: &'a [Arc<Namespace>],
    absent: &'a [Seat],
    scope: StorageScope,
    guard: Guard,
}

impl<'a> Match<'a> {
    pub(crate) fn new(
        table: &'a Table,
        scope: StorageScope,
        guard: Guard,
        seed: MatchSeed,
        bots: Vec<&'a Bot>,
    ) -> Match<'a> {
        Match { table, seed, bots, storage: &[], absent: &[], scope, guard }
    }

    /// Gives each seat what its bot's earlier matches left it, if storage lasts here.
    pub fn with_storage(self, storage: &'a [Arc<Namespace>]) -> Match<'a> {
        if self.storage_lasts() { Match { storage, ..self } } else { self }
    }

    /// The bots in these seats have forfeited. They are not called, and the referee is told that they gave no reply.
    pub fn without(self, absent: &'a [Seat]) -> Match<'a> {
        Match { absent, ..self }
    }

    /// For whoever holds a stall against its bot. The machine may be to blame for one, so this gives up only once the
    /// same seat has stalled the match twice.
    pub fn play_with_second_chance(&self, mut detail: Option<&mut Detail>) -> Result<Played, Unfinished> {
        let mut warned = Vec::new();
        loop {
            match self.play(detail.as_deref_mut()) {
                Err(Unfinished { error: Error::Stalled(stall), .. }) if !warned.contains(&stall.seat) => {
                    warned.push(stall.seat)
                }
                outcome => return outcome,
            }
        }
    }

    /// The calling thread needs a stack of [`THREAD_STACK`](crate::THREAD_STACK) bytes.
    pub fn play(&self, detail: Option<&mut Detail>) -> Result<Played, Unfinished> {
        let unstarted = |broken| Unfinished { error: Error::from(broken), used_storage: vec![false; self.bots.len()] };
        let mut play = InPlay::start(self.table, self.seed, self.guard, detail).map_err(unstarted)?;
        let seated = self.bots.iter().zip(Seat::all(self.table.seats));
        let storage_of = |seat: usize| self.storage.get(seat).cloned().unwrap_or_default();
        let mut players: Vec<_> =
            seated.map(|(bot, seat)| Player::new(bot, storage_of(seat.index()), seat, &play)).collect();
        self.absent.iter().for_each(|seat| players[seat.index()].excuse());
        let played = play_turns(&mut play, &mut players).and_then(|()| self.finish(&mut play, &mut players));
        if let Some(detail) = play.detail {
            detail.times = players.iter().map(Player::time_taken).collect();
            detail.seats = players.iter_mut().filter_map(Player::take_detail).collect();
        }
        played.map_err(|error| {
            let used_storage = players.iter().map(|player| self.lasting(player.stored()).used).collect();
            Unfinished { error, used_storage }
        })
    }

    pub(crate) fn fingerprints(&self) -> Vec<Fingerprint> {
        let mut fingerprints: Vec<_> = self.bots.iter().map(|bot| bot.fingerprint()).collect();
        self.absent.iter().for_each(|seat| fingerprints[seat.index()] = fingerprints[seat.index()].absent());
        fingerprints
    }

    fn finish(&self, play: &mut InPlay, players: &mut [Player]) -> Result<Played> {
        let outcome = play.referee.outcome()?;
        let mut ranks = vec![0; players.len()];
        for (number, placing) in play.referee.public_numbers()?.into_iter().zip(&outcome) {
            ranks[number] = placing.rank;
        }
        for (player, placing) in players.iter_mut().zip(&outcome) {
            player.finish(play, &ranks, placing.rank)?;
        }
        let result = |(player, placing): (&Player, _)| {
            let stored = player.stored();
            (player.result(placing, Stored::digest(&stored.changes)), self.lasting(stored))
        };
        let (seats, storage) = players.iter().zip(outcome).map(result).unzip();
        let record = Record { seats, replies: std::mem::take(&mut play.replies) };
        let digest = record.digest(self.table, &self.seed, &self.fingerprints());
        Ok(Played { record, digest, storage })
    }

    fn storage_lasts(&self) -> bool {
        self.scope == StorageScope::Tournament
    }

    fn lasting(&self, stored: Stored) -> Stored {
        if self.storage_lasts() { stored } else { Stored { size: stored.size, ..Stored::default() } }
    }
}

fn play_turns(play: &mut InPlay, players: &mut [Player]) -> Result<()> {
    let mut writers = Vec::new();
    play.referee.advance(&[], &mut play.step)?;
    while !play.step.acting.is_empty() {
        let (turn, first_reply) = (play.step.turn, play.replies.len());
        if first_reply > MAX_REPLY_BYTES {
            return Err(Error::Referee(format!(
                "the match was not over after {} MiB of replies",
                MAX_REPLY_BYTES >> 20
            )));
        }
        if play.detail.is_some() {
            play.collect_view()?;
        }
        for position in 0..play.step.acting.len() {
            let seat = play.step.acting[position].index();
            if players[seat].take_turn(play)? {
                writers.push(seat);
            }
        }
        play.referee.advance(&play.replies[first_reply..], &mut play.step)?;
        play.steps += 1;
        while let Some((seat, why)) = play.step.fouls.0.pop() {
            players[seat.index()].foul(turn, why);
        }
        while let Some(seat) = writers.pop() {
            players[seat].keep_writes();
        }
    }
    Ok(())
}
