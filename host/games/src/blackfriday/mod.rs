//! Black Friday: shoppers grab bargains and must leave alive. This file plays a [`Shop`] as a match with a fixed
//! roster. See `docs/games/blackfriday.md`.

mod item;
pub mod live;
mod map;
mod scene;
mod shop;
#[cfg(test)]
mod tests;
mod view;

pub use item::{Item, Kind};
pub use map::{Map, Position, Tile};
pub use shop::{Attempt, Move, Shop, Shopper, Shot, Status};
pub use view::{Line, Offer, Player, View};

use arena_game_api::{
    About, Budgets, Declaration, Fouls, Fuel, Game, Page, Placing, Random, RankBy, Reply, Scene, Seat, rules,
};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::sync::Arc;

rules! {
    pub struct Rules {
        /// `kiosk`, `supermarket`, `warehouse`, or the path of a `.map` file.
        map: MapRule = MapRule::try_from(Value::from("supermarket")).expect("built-in maps are valid"),
        /// The round after which the shop closes on anyone still inside.
        rounds: u32 = 2000,
    }
}

/// A map, and the value of `rules.map` that gave it: a built-in name, or a file that the host has read.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Value", into = "Value")]
pub struct MapRule {
    given: Value,
    pub map: Arc<Map>,
}

impl TryFrom<Value> for MapRule {
    type Error = String;

    fn try_from(given: Value) -> Result<MapRule, String> {
        let map = match (given.as_str(), given["file"].as_str().zip(given["text"].as_str())) {
            (Some(name), _) => Map::built_in(name)?,
            (_, Some((file, text))) => Map::parse(text).map_err(|why| format!("{file}: {why}"))?,
            _ => return Err(format!("expected a map's name or the path of a .map file, not {given}")),
        };
        Ok(MapRule { given, map: map.into() })
    }
}

impl From<MapRule> for Value {
    fn from(rule: MapRule) -> Value {
        rule.given
    }
}

pub struct BlackFriday {
    shop: Shop,
    rounds: u32,
    /// The seat behind each shopper's id.
    seats: Vec<Seat>,
    /// By seat: each shopper as it is, or as it left.
    players: Vec<Player>,
    /// By id: what each does in this round.
    attempts: Vec<Attempt>,
}

impl BlackFriday {
    fn round(&self) -> u32 {
        self.shop.round() - u32::from(self.is_over())
    }

    fn is_over(&self) -> bool {
        self.shop.round() > self.rounds || self.shop.shoppers().is_empty()
    }

    fn seat_of(&self, shopper: &Shopper) -> Seat {
        self.seats[shopper.id as usize]
    }
}

impl Game for BlackFriday {
    type Rules = Rules;
    type View = View;
    type Action = Move;

    fn about() -> About {
        let summary = "Roam a shop, buy the best bargains, and reach the exit alive.";
        About {
            budgets: Budgets { turn: Fuel::millis(5), bank: Fuel::millis(100), ..Budgets::default() },
            rank_by: RankBy::Score,
            file_rules: vec!["map".into()],
            ..About::new("blackfriday", summary, 1..=255)
        }
    }

    fn declare(rules: &Rules, seats: usize, view: &mut Declaration) -> Result<View, String> {
        crate::rounds::check(rules.rounds)?;
        Ok(View::declare(&rules.map.map, seats, view))
    }

    fn start(rules: &Rules, seats: usize, mut random: Random) -> BlackFriday {
        let mut seats: Vec<_> = Seat::all(seats).collect();
        random.shuffle(&mut seats);
        let mut shop = Shop::new(rules.map.map.clone(), random);
        let mut players: Vec<_> = seats.iter().map(|seat| Player::from(shop.place(seat.0.to_string()))).collect();
        players.sort_by_key(|player| seats[player.id as usize]);
        shop.admit();
        BlackFriday { shop, rounds: rules.rounds, attempts: vec![Attempt::Missed; seats.len()], seats, players }
    }

    fn next_turn(&mut self, acting: &mut Vec<Seat>) -> u32 {
        if !self.is_over() {
            acting.extend(self.shop.shoppers().iter().map(|shopper| self.seat_of(shopper)));
        }
        self.round()
    }

    fn show(&mut self, view: &View, shared: &mut Page) {
        if self.shop.round() == 1 {
            view.show_map(self.shop.map(), self.rounds, shared);
        }
        view.show_round(&self.shop, self.round(), shared);
    }

    fn show_seat(&self, view: &View, seat: Seat, own: &mut Page) {
        own.set(view.me, self.players[seat.index()]);
    }

    fn apply(&mut self, replies: &[(Seat, Reply<Move>)], fouls: &mut Fouls) {
        for ((seat, reply), shopper) in replies.iter().zip(self.shop.shoppers()) {
            // Judged on what the bot saw. Being beaten to an item hurts as much, but is not the bot's doing.
            if let Some(why) = reply.action().and_then(|chosen| self.shop.objection(shopper, *chosen)) {
                fouls.call(*seat, why);
            }
            self.attempts[shopper.id as usize] = reply.action().copied().map_or(Attempt::Missed, Attempt::Move);
        }
        self.shop.play_round(|shopper| self.attempts[shopper.id as usize]);
        for shopper in self.shop.shoppers().iter().chain(self.shop.departed()) {
            let seat = self.seat_of(shopper);
            self.players[seat.index()] = shopper.into();
        }
    }

    fn outcome(&self) -> Vec<Placing> {
        let mut scores = vec![0; self.seats.len()];
        for run in self.shop.finished() {
            scores[self.seat_of(run).index()] = run.score.into();
        }
        Placing::by_score(&scores)
    }

    fn scene(&self, _viewer: Option<Seat>) -> Scene {
        scene::draw(&self.shop, self.seats.len(), |shopper| self.seat_of(shopper))
    }

    fn public_number(&self, seat: Seat) -> usize {
        self.players[seat.index()].id as usize
    }
}
