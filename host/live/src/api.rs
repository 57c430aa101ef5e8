//! The players' requests.
//!
//! A whole camp may share one address, so nothing is rationed by address: a flooder would use up everyone's ration.
//! Reads and moves cost next to nothing, chat is rationed by name, and places in a full shop go in order of asking.

use crate::game::{MAX_FINISHED, MAX_PLAYERS};
use crate::refusal::{Body, Refusal};
use crate::room::Room;
use crate::wire;
use arena_games::blackfriday::Shop;
use arena_http::{Rate, RateLimiter, json};
use axum::Router;
use axum::body::Bytes;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::response::Response;
use axum::routing::{get, post, put};
use std::sync::Arc;
use std::time::Duration;
use uuid::Uuid;
use uuid::fmt::Hyphenated;

const LONGEST_WAIT_TO_ENTER: Duration = Duration::from_secs(30);
const CHAT_RATE: Rate = Rate { count: 5, period: Duration::from_secs(5) };
const MAX_CHAT_CHARS: usize = 200;

struct Desk {
    room: Arc<Room>,
    /// It is taken in order of asking, so each connection has one place in the queue, however fast it asks.
    queue: tokio::sync::Mutex<()>,
    chatter: RateLimiter<String>,
}

pub fn routes<S>(room: &Arc<Room>) -> Router<S> {
    let desk = Desk { room: room.clone(), queue: Default::default(), chatter: RateLimiter::new(CHAT_RATE) };
    Router::new()
        .route("/register", post(register))
        .route("/gamestate", get(game_state))
        .route("/map", get(map))
        .route("/{id}/move", put(steer))
        .route("/{id}/say", post(say))
        .with_state(Arc::new(desk))
}

async fn game_state(State(desk): State<Arc<Desk>>) -> Response {
    json(desk.room.news.borrow().game_state.clone())
}

async fn map(State(desk): State<Arc<Desk>>) -> Response {
    json(desk.room.news.borrow().map.clone())
}

async fn register(State(desk): State<Arc<Desk>>, body: Body) -> Result<Response, Refusal> {
    let body = body?;
    let name = body["playerName"].as_str().ok_or_else(|| Refusal::bad(r#"expected {"playerName": "a name"}"#))?;
    Shop::check_name(name).map_err(Refusal::bad)?;
    if desk.room.bot_names.iter().any(|taken| taken == name) {
        return Err(Refusal::bad(format!("{name:?} is the name of one of the room's bots")));
    }
    let entry = async {
        let _first = desk.queue.lock().await;
        let mut news = desk.room.news.subscribe();
        loop {
            if let Some(registration) = enter(&desk.room, name)? {
                return Ok(registration);
            }
            let _ = news.changed().await;
        }
    };
    let full = |_| Refusal::unavailable(format!("the shop is full, with {MAX_PLAYERS} players; try again"));
    tokio::time::timeout(LONGEST_WAIT_TO_ENTER, entry).await.map_err(full)?
}

/// `None` while the shop is full.
fn enter(room: &Room, name: &str) -> Result<Option<Response>, Refusal> {
    let mut state = room.lock();
    if state.is_closed {
        return Err(Refusal::unavailable("the room is closing"));
    }
    if !state.game.can_list(name) {
        let why = format!("{MAX_FINISHED} names have got out, so no new ones are taken until the moderator restarts");
        return Err(Refusal::unavailable(why));
    }
    if state.game.is_full() {
        return Ok(None);
    }
    let bits = room.draw_secret().0.0;
    let id = uuid::Builder::from_random_bytes(std::array::from_fn(|index| bits[index])).into_uuid();
    let shopper = state.game.add_player(name, id).map_err(Refusal::bad)?;
    let map = state.game.shop.map().clone();
    drop(state);
    let registration = wire::Registration { id: id.to_string(), player: (&shopper).into(), map: (&*map).into() };
    Ok(Some(json(wire::bytes(&registration))))
}

/// An unknown id is no error, since clients go on sending after their death.
async fn steer(State(desk): State<Arc<Desk>>, Path(id): Path<String>, body: Body) -> Result<(), Refusal> {
    let (id, chosen) = (read_id(&id)?, body?.as_str().and_then(wire::read_move));
    let expected = r#"expected "UP", "DOWN", "LEFT", "RIGHT", "PICK" or "USE", with the quote marks"#;
    desk.room.lock().game.steer(id, chosen.ok_or_else(|| Refusal::bad(expected))?);
    Ok(())
}

async fn say(State(desk): State<Arc<Desk>>, Path(id): Path<String>, body: Bytes) -> Result<(), Refusal> {
    let id = read_id(&id)?;
    let name = desk.room.lock().game.player(id).map(|shopper| shopper.name.clone());
    let name = name.ok_or_else(|| Refusal(StatusCode::NOT_FOUND, "nobody in the shop has this id".into()))?;
    // The excess is dropped and not refused, since some clients stop at any status but 200.
    if desk.chatter.take(name.clone()).is_ok() {
        // A bot that prints its registration must not give itself away.
        let words = String::from_utf8_lossy(&body).replace(&id.to_string(), "[id]");
        desk.room.lock().game.say(name, words.chars().take(MAX_CHAT_CHARS).collect());
    }
    Ok(())
}

fn read_id(text: &str) -> Result<Uuid, Refusal> {
    text.parse().map(Hyphenated::into_uuid).map_err(|_| Refusal::bad("this is not an id; /register gives one"))
}
