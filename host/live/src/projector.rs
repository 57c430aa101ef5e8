//! The page on the projector, and the frames that it asks for one after another.

use crate::maps::Maps;
use crate::room::{Room, State as RoomState};
use arena_game_api::{Placing, Scene};
use arena_http::json;
use arena_web::assets;
use axum::Router;
use axum::body::Bytes;
use axum::extract::{Query, State};
use axum::http::header::CONTENT_TYPE;
use axum::response::Response;
use axum::routing::get;
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

const LONGEST_WAIT: Duration = Duration::from_secs(10);
const MODULES: [&str; 3] = [
    include_str!("../../web/assets/scoreboard.js"),
    include_str!("../assets/moderator.js"),
    include_str!("../assets/projector.js"),
];

pub fn routes() -> Router<Arc<Room>> {
    let file = |kind: &'static str, text: String| get(([(CONTENT_TYPE, kind)], Bytes::from(text)));
    let script = assets::bundle(assets::RENDERER.into_iter().chain(MODULES));
    let style = [assets::STYLE, include_str!("../assets/projector.css")].concat();
    Router::new()
        .route("/", file("text/html; charset=utf-8", include_str!("../assets/projector.html").into()))
        .route("/projector.css", file("text/css; charset=utf-8", style))
        .route("/projector.js", file("text/javascript; charset=utf-8", script))
        .route("/frame", get(next_frame))
}

#[derive(Deserialize)]
struct Seen {
    seen: Option<u64>,
}

/// Waits for any edition but the one seen. A slow screen skips some, and nothing queues up for it.
async fn next_frame(State(room): State<Arc<Room>>, Query(Seen { seen }): Query<Seen>) -> Response {
    let mut news = room.news.subscribe();
    let _ = tokio::time::timeout(LONGEST_WAIT, news.wait_for(|news| Some(news.edition) != seen)).await;
    json(news.borrow().frame.clone())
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
    pub fn new(edition: u64, state: &'a RoomState, maps: &'a Maps) -> Frame<'a> {
        let (game, shop) = (&state.game, &state.game.shop);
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
            tick: state.tick.as_millis(),
            paused: state.is_paused,
            closed: state.is_closed,
            title: &shop.map().name,
            map: &game.map.name,
            maps: maps.names(),
            positions: positions.collect(),
            chat: &game.chat,
            scene,
        }
    }
}
