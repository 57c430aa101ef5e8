//! Sandboxed bots in the room. To a bot, each visit is an ordinary match of one seat, whose referee passes its moves
//! to the room and waits for the round. So its budgets and faults are a match's, and it can only hold up its own thread.

use crate::game::MAX_PLAYERS;
use crate::notice::Tell;
use crate::room::{Room, State};
use crate::{Error, Notice, Result};
use arena_game_api::{
    Broken, Declaration, FaultKind, Placing, Referee, Reply, Scene, Schema, Seat, Setup, Step, Value, replies,
};
use arena_games::blackfriday::live::Act;
use arena_games::blackfriday::{Move, Player, Status, View};
use arena_play::{Bot, Code, Detail, Namespace, Venue};
use std::sync::{Arc, MutexGuard};
use std::time::Duration;

const MAX_BOTS: usize = 50;
/// What a bot's view has room for.
const MAX_SHOPPERS: usize = MAX_PLAYERS + MAX_BOTS;
const _: () = assert!(MAX_SHOPPERS < Seat::MAX_COUNT);
const ROUNDS_BETWEEN_VISITS: u32 = 5;
/// Leaves room within a name's 20 characters for a number.
const MAX_NAME_CHARS: usize = 17;

/// Gives the bots names that the shop accepts and that differ.
pub fn name_apart(bots: &mut [Code]) -> Result<Vec<String>> {
    if bots.len() > MAX_BOTS {
        return Err(Error::TooManyBots { most: MAX_BOTS, given: bots.len() });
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

/// Has a bot visit the shop again and again, until the room closes or the bot stalls.
pub fn attend(bot: &Bot, venue: &Venue, room: &Arc<Room>, tell: Tell) {
    let (mut storage, mut has_faulted) = (Arc::<Namespace>::default(), false);
    while !room.lock().is_closed {
        let mut detail = Detail::default();
        let visited = visit(bot, venue, room, &mut storage, (!has_faulted).then_some(&mut detail));
        if let Some(fault) = detail.seats.first().and_then(|seat| seat.faults.first()) {
            has_faulted = true;
            tell(Notice::Fault { bot: bot.name(), fault });
        }
        if let Err(why) = visited {
            return tell(Notice::Trouble(Error::BotLeft { bot: bot.name().into(), why }));
        }
    }
}

fn visit(
    bot: &Bot,
    venue: &Venue,
    room: &Arc<Room>,
    storage: &mut Arc<Namespace>,
    detail: Option<&mut Detail>,
) -> arena_play::Result<()> {
    let (visit, venue) = Visit::begin(room, bot.name(), venue)?;
    let played = venue.seat(room.draw_secret(), [bot]).with_storage(std::slice::from_ref(storage)).play(detail);
    let mut state = room.lock();
    if !visit.is_over(&state) {
        state.game.answer(visit.id, Act::Leave);
    }
    let back_at = state.game.shop.round() + ROUNDS_BETWEEN_VISITS;
    drop(state);
    played?.storage.into_iter().for_each(|stored| stored.apply_to(storage));
    drop(visit.wait_for(back_at));
    Ok(())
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
    /// Joins the shop. The visit is played at `venue`, but on the room's map, with one seat and this as its set-up.
    fn begin(room: &Arc<Room>, name: &str, venue: &Venue) -> arena_play::Result<(Visit, Venue)> {
        let mut state = room.lock();
        let id = state.game.add_bot(name).map_err(arena_play::Error::Host)?.id;
        let (game, map) = (state.game.number, state.game.map.rule.clone());
        drop(state);
        let view = View::declare(&map.map, MAX_SHOPPERS, &mut Declaration::default());
        let mut rules = venue.table.rules.clone();
        rules["map"] = map.into();
        let mut table = venue.table.game.table(&rules, MAX_SHOPPERS)?;
        let rounds = serde_json::from_value(rules["rounds"].take()).expect("the game has checked its rules");
        let visit = Visit { room: room.clone(), game, id, rounds, view, schema: table.schema().clone() };
        (table.seats, table.setup) = (1, Box::new(visit.clone()));
        Ok((visit, Venue { table, ..*venue }))
    }

    /// Whether the game that this bot is in has ended.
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
