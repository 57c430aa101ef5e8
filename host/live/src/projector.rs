//! The page on the projector, and the frames that it asks for one after another.

use crate::room::Room;
use arena_http::json;
use arena_web::assets;
use axum::Router;
use axum::body::Bytes;
use axum::extract::{Query, State};
use axum::http::header::CONTENT_TYPE;
use axum::response::Response;
use axum::routing::get;
use serde::Deserialize;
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
