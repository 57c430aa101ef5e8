//! Who has which colour and row on the projector. There are only so many, and any number of names may come.

use crate::diary::LiveShop;
use arena_game_api::Seat;
use arena_games::blackfriday::Shopper;
use std::collections::HashMap;

/// The names, by seat.
#[derive(Default)]
pub struct Seating(Vec<String>);

impl Seating {
    /// Once all seats are taken, the absent name with the lowest score gives its own up.
    pub fn seat(&mut self, name: &str, shop: &LiveShop) {
        if self.0.iter().any(|seated| seated == name) {
            return;
        }
        if self.0.len() < Seat::MAX_COUNT {
            return self.0.push(name.into());
        }
        let finished = shop.finished().iter().map(|run| (run.name.as_str(), run.score));
        let present = shop.present().map(|shopper| (shopper.name.as_str(), i32::MAX));
        let claims: HashMap<_, _> = finished.chain(present).collect();
        if let Some(weakest) = self.0.iter_mut().min_by_key(|seated| claims.get(seated.as_str()).copied()) {
            *weakest = name.into();
        }
    }

    pub fn names(&self) -> &[String] {
        &self.0
    }

    /// Gives each shopper's seat, or for a name that has lost its own, one past the last.
    pub fn finder(&self) -> impl Fn(&Shopper) -> Seat {
        let seats: HashMap<_, _> = self.0.iter().zip(Seat::all(self.0.len())).collect();
        move |shopper| seats.get(&shopper.name).copied().unwrap_or(Seat(u8::MAX))
    }
}
