//! Sandboxed bots in the room. To a bot, each visit is an ordinary match of one seat, whose referee passes its moves
//! to the room and waits for the round. So its budgets and faults are a match's, and it can only hold up its own thread.

use crate::game::MAX_PLAYERS;
use crate::room::{Room, State};
use crate::{Notice, Tell};
use arena_game_api::{
    Broken, Declaration, FaultKind, Placing, Referee, Reply, RuleValues, Scene, Schema, Seat, Setup, Step, Value,
    replies,
};
use arena_games::blackfriday::{Move, Player, Status, View};
use arena_play::{Act, Bot, Detail, Entrant, Error, Game, Guard, Limits, Match, Namespace, Result, Table};
use std::sync::{Arc, MutexGuard};
use std::time::Duration;

const MAX_BOTS: usize = 50;
/// What a bot's view has room for.
const MAX_SHOPPERS: usize = MAX_PLAYERS + MAX_BOTS;
const _: () = assert!(MAX_SHOPPERS < Seat::MAX_COUNT);
const ROUNDS_BETWEEN_VISITS: u32 = 5;
/// Leaves room within a name's 20 characters for a number.
const MAX_NAME_CHARS: usize = 17;

/// A bot that comes back each time it has died or got out.
pub struct Regular {
    pub name: String,
    pub bot: Bot,
    pub limits: Limits,
}

/// Gives the bots names that the shop accepts and that differ.
pub(crate) fn name_apart(bots: &mut [Regular]) -> Result<Vec<String>> {
    if bots.len() > MAX_BOTS {
        return Err(Error::input(format!("a room takes {MAX_BOTS} bots, not {}", bots.len()), "leave some out"));
    }
    let mut names = Vec::new();
    for bot in bots {
        let stem: String = bot.name.chars().take(MAX_NAME_CHARS).collect();
        bot.name.clone_from(&stem);
        for number in 2.. {
            if !bot.name.is_empty() && !names.contains(&bot.name) {
                break;
            }
            bot.name = format!("{stem} {number}");
        }
        names.push(bot.name.clone());
    }
    Ok(names)
}

impl Regular {
    /// Visits the shop again and again, until the room closes or the bot stalls.
    pub(crate) fn attend(&self, room: &Arc<Room>, rounds: u32, guard: Guard, tell: Tell) {
        let (mut storage, mut has_faulted) = (Arc::<Namespace>::default(), false);
        while !room.lock().is_closed {
            let mut detail = Detail::default();
            let visited = self.visit(room, rounds, guard, &mut storage, (!has_faulted).then_some(&mut detail));
            if let Some(fault) = detail.seats.first().and_then(|seat| seat.faults.first()) {
                has_faulted = true;
                tell(Notice::Fault { bot: &self.name, fault });
            }
            if let Err(error) = visited {
                return tell(Notice::Trouble(error.within(format!("{} has left the room", self.name))));
            }
        }
    }

    fn visit(
        &self,
        room: &Arc<Room>,
        rounds: u32,
        guard: Guard,
        storage: &mut Arc<Namespace>,
        detail: Option<&mut Detail>,
    ) -> Result<()> {
        let (visit, table) = Visit::begin(room, &self.name, rounds)?;
        let entrants = vec![Entrant { bot: &self.bot, limits: self.limits, storage: storage.clone() }];
        let played = Match { table: &table, seed: room.draw_secret(), entrants, guard }.play(detail);
        let mut state = room.lock();
        if !visit.is_over(&state) {
            state.game.answer(visit.id, Act::Leave);
        }
        let back_at = state.game.shop.round() + ROUNDS_BETWEEN_VISITS;
        drop(state);
        let played = played.map_err(|unfinished| unfinished.into_error(|_| "it"))?;
        for change in played.storage.into_iter().flat_map(|stored| stored.changes) {
            Arc::make_mut(storage).apply(change);
        }
        drop(visit.wait_for(back_at));
        Ok(())
    }
}

/// One stay in the shop.
#[derive(Clone)]
struct Visit {
    room: Arc<Room>,
    game: u64,
    id: u32,
    rounds: u32,
    view: View,
    schema: Schema,
}

impl Visit {
    /// Joins the shop. The table is the game's own for the room's map, but with one seat and this as its set-up.
    fn begin(room: &Arc<Room>, name: &str, rounds: u32) -> Result<(Visit, Table)> {
        let mut state = room.lock();
        let id = state.game.add_bot(name).map_err(Error::failure)?.id;
        let (game, map) = (state.game.number, state.game.map.rule.clone());
        drop(state);
        let view = View::declare(&map.map, MAX_SHOPPERS, &mut Declaration::default());
        let rules = RuleValues::from_iter([("map".into(), map.into()), ("rounds".into(), rounds.into())]);
        let mut table = Game::built_in("blackfriday")?.table(&rules, MAX_SHOPPERS)?;
        let visit = Visit { room: room.clone(), game, id, rounds, view, schema: table.schema().clone() };
        (table.seats, table.setup) = (1, Box::new(visit.clone()));
        Ok((visit, table))
    }

    /// Whether its game is.
    fn is_over(&self, state: &State) -> bool {
        state.is_closed || state.game.number != self.game
    }

    /// `None` if the game ends before `round` is the next.
    fn wait_for(&self, round: u32) -> Option<MutexGuard<'_, State>> {
        let state = self.room.wait(Duration::MAX, |state| self.is_over(state) || state.game.shop.round() >= round);
        (!self.is_over(&state)).then_some(state)
    }
}

impl Setup for Visit {
    fn schema(&self) -> &Schema {
        &self.schema
    }

    fn start(&self, _: [u8; 32]) -> Result<Box<dyn Referee + '_>, Broken> {
        Ok(Box::new(Escort { visit: self, score: 0 }))
    }

    fn reply_text(&self, _: &[i32]) -> Result<Vec<u8>, Broken> {
        Ok(Vec::new())
    }
}

/// The referee of a visit. The bot's rounds count from 1, as they do in a match.
struct Escort<'a> {
    visit: &'a Visit,
    score: i32,
}

impl Escort<'_> {
    /// Hands the room the bot's reply, if it has given one, and returns the round in which that will have been played.
    fn pass_on(&self, mut reply: &[u8], step: &mut Step) -> u32 {
        let mut state = self.visit.room.lock();
        let mut word = [0];
        if let Some(reply) = replies::take(&mut reply, &mut word).filter(|_| !self.visit.is_over(&state)) {
            let shop = &state.game.shop;
            let (act, foul) = match (reply, Move::decode(&word)) {
                (Reply::Fault(kind), _) => (Act::Fault(kind), None),
                (_, None) => (Act::Fault(FaultKind::BadAction), Some("that is not an action of this game")),
                (_, Some(chosen)) => {
                    let me = shop.present().find(|shopper| shopper.id == self.visit.id);
                    (Act::Move(chosen), me.and_then(|me| shop.objection(me, chosen)))
                }
            };
            foul.into_iter().for_each(|why| step.fouls.call(Seat(0), why));
            state.game.answer(self.visit.id, act);
        }
        state.game.shop.round() + 1
    }
}

impl Referee for Escort<'_> {
    fn advance(&mut self, reply: &[u8], step: &mut Step) -> Result<(), Broken> {
        let Visit { id, rounds, view, .. } = *self.visit;
        step.acting.clear();
        let Some(state) = self.visit.wait_for(self.pass_on(reply, step)) else { return Ok(()) };
        let shop = &state.game.shop;
        let Some(me) = shop.shoppers().iter().chain(shop.departed()).find(|shopper| shopper.id == id) else {
            return Ok(());
        };
        if step.turn == 0 {
            view.show_map(shop.map(), rounds, &mut step.views.shared);
        }
        if me.status == Status::Shopping && step.turn < rounds {
            step.turn += 1;
            step.acting.push(Seat(0));
        }
        self.score = if me.status == Status::Finished { me.score } else { 0 };
        view.show_round(shop, step.turn, &mut step.views.shared);
        step.views.own[0].set(view.me, Player::from(me));
        Ok(())
    }

    fn input(&mut self, _: Seat, _: bool, _: &mut Vec<u8>) -> Result<(), Broken> {
        Ok(())
    }

    fn outcome(&mut self) -> Result<Vec<Placing>, Broken> {
        Ok(Placing::by_score(&[self.score.into()]))
    }

    fn public_numbers(&mut self) -> Result<Vec<usize>, Broken> {
        Ok(vec![0])
    }

    fn scene(&mut self, _: Option<Seat>) -> Result<Scene, Broken> {
        Err(Broken("a visit has no scene of its own".into()))
    }
}
