//! One game, from a restart to the next: the shop, and what each shopper means to do.

use crate::diary::LiveShop;
use crate::maps::Choice;
use crate::seating::Seating;
use arena_game_api::FaultKind;
use arena_games::blackfriday::live::Act;
use arena_games::blackfriday::{Move, Shopper};
use arena_play::MatchSeed;
use std::collections::{HashMap, VecDeque};
use uuid::Uuid;

/// Over HTTP. With the bots, they must fit a match's seats.
pub const MAX_PLAYERS: usize = 200;
/// Names that have got out. Each is in every reply to `/gamestate`.
pub const MAX_FINISHED: usize = 1000;
const ROUNDS_OF_GRACE: u8 = 5;
const CHAT_LINES: usize = 30;

pub struct Game {
    /// Counts the room's games from 1.
    pub number: u64,
    pub map: Choice,
    pub shop: LiveShop,
    pub seating: Seating,
    /// The name and the words, oldest first.
    pub chat: VecDeque<(String, String)>,
    /// By shopper id.
    intents: HashMap<u32, Intent>,
    /// The shopper behind each secret id.
    players: HashMap<Uuid, u32>,
}

enum Intent {
    /// A player's first move has not come, and it is excused for so many more rounds.
    Awaited(u8),
    Repeat(Move),
    /// A bot's, which is never repeated. Time is fuel, so being late costs it only the round.
    Once(Option<Act>),
}

impl Intent {
    fn act(&mut self) -> Act {
        match self {
            Intent::Awaited(0) => Act::Fault(FaultKind::NoReply),
            Intent::Awaited(rounds) => {
                *rounds -= 1;
                Act::Wait
            }
            Intent::Repeat(chosen) => Act::Move(*chosen),
            Intent::Once(act) => act.take().unwrap_or(Act::Wait),
        }
    }
}

impl Game {
    pub fn new(number: u64, map: Choice, seed: MatchSeed) -> Game {
        Game {
            number,
            shop: LiveShop::new(map.rule.clone(), seed),
            map,
            seating: Seating::default(),
            chat: VecDeque::new(),
            intents: HashMap::new(),
            players: HashMap::new(),
        }
    }

    pub fn is_full(&self) -> bool {
        self.players.len() >= MAX_PLAYERS
    }

    /// Whether the results could take this name, should it get out.
    pub fn can_list(&self, name: &str) -> bool {
        self.shop.finished().len() < MAX_FINISHED || self.shop.finished().iter().any(|run| run.name == name)
    }

    /// The error says what is wrong with the name.
    pub fn add_player(&mut self, name: &str, secret: Uuid) -> Result<Shopper, String> {
        let shopper = self.add(name, Intent::Awaited(ROUNDS_OF_GRACE))?;
        self.players.insert(secret, shopper.id);
        Ok(shopper)
    }

    pub fn add_bot(&mut self, name: &str) -> Result<Shopper, String> {
        self.add(name, Intent::Once(None))
    }

    fn add(&mut self, name: &str, intent: Intent) -> Result<Shopper, String> {
        let shopper = self.shop.join(name)?.clone();
        self.intents.insert(shopper.id, intent);
        self.seating.seat(name, &self.shop);
        Ok(shopper)
    }

    pub fn player(&self, secret: Uuid) -> Option<&Shopper> {
        let id = *self.players.get(&secret)?;
        self.shop.present().find(|shopper| shopper.id == id)
    }

    /// Ignored unless the player is in the shop.
    pub fn steer(&mut self, secret: Uuid, chosen: Move) {
        if let Some(id) = self.players.get(&secret) {
            self.intents.insert(*id, Intent::Repeat(chosen));
        }
    }

    /// Gives a bot's act for the next round. Ignored unless it is in the shop.
    pub fn answer(&mut self, id: u32, act: Act) {
        self.intents.entry(id).and_modify(|intent| *intent = Intent::Once(Some(act)));
    }

    pub fn say(&mut self, name: String, words: String) {
        if self.chat.len() == CHAT_LINES {
            self.chat.pop_front();
        }
        self.chat.push_back((name, words));
    }

    pub fn play_round(&mut self) {
        self.shop.play_round(|shopper| self.intents.get_mut(&shopper.id).map_or(Act::Leave, Intent::act));
        let shoppers = self.shop.shoppers();
        self.intents.retain(|id, _| shoppers.binary_search_by_key(id, |shopper| shopper.id).is_ok());
        self.players.retain(|_, id| self.intents.contains_key(id));
    }
}
