//! What the projector shows at one moment.

use crate::game::Game;
use crate::maps::Maps;
use arena_game_api::{Placing, Scene};
use serde::Serialize;
use std::collections::VecDeque;
use std::time::Duration;

/// How the room's rounds are being played.
#[derive(Clone, Copy)]
pub struct Pace {
    pub tick: Duration,
    pub is_paused: bool,
    pub is_closed: bool,
}

/// `assets/projector.js` reads it.
#[derive(Serialize)]
pub struct Frame<'a> {
    edition: u64,
    game: u64,
    round: u32,
    /// In milliseconds.
    tick: u128,
    paused: bool,
    closed: bool,
    title: &'a str,
    map: &'a str,
    maps: Vec<&'a str>,
    /// By seat.
    positions: Vec<Standing<'a>>,
    chat: &'a VecDeque<(String, String)>,
    scene: Scene,
}

#[derive(Serialize)]
struct Standing<'a> {
    name: &'a str,
    rank: u32,
    score: i32,
    note: String,
}

impl<'a> Frame<'a> {
    pub fn new(edition: u64, game: &'a Game, pace: Pace, maps: &'a Maps) -> Frame<'a> {
        let shop = &game.shop;
        let (names, seat_of) = (game.seating.names(), game.seating.finder());
        let mut scene = shop.scene(&seat_of);
        shop.arriving().iter().for_each(|shopper| scene.note(seat_of(shopper), "coming in"));
        // The best run that got out comes first, and then the basket of whoever is still trying.
        let mut merits = [(0, None); 1 << u8::BITS];
        shop.finished().iter().for_each(|run| merits[seat_of(run).index()].0 = run.score);
        shop.present().for_each(|shopper| merits[seat_of(shopper).index()].1 = Some(shopper.score));
        let merits = &merits[..names.len()];
        let mut notes = std::mem::take(&mut scene.notes).into_iter();
        let positions = names.iter().zip(merits).zip(Placing::ranks(merits)).map(|((name, (score, _)), rank)| {
            let note = notes.next().filter(|note| !note.is_empty()).unwrap_or("did not get out".into());
            Standing { name, rank, score: *score, note }
        });
        Frame {
            edition,
            game: game.number,
            round: shop.round(),
            tick: pace.tick.as_millis(),
            paused: pace.is_paused,
            closed: pace.is_closed,
            title: &shop.map().name,
            map: &game.map.name,
            maps: maps.names(),
            positions: positions.collect(),
            chat: &game.chat,
            scene,
        }
    }
}
