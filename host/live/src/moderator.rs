//! The moderator's requests. The token goes in a header and never in a cookie, so a page on another site cannot make
//! the moderator's browser send it.

use crate::Error;
use crate::refusal::{Body, Refusal};
use crate::room::{Room, check_tick};
use arena_http::bearer_token;
use arena_play::Digest;
use axum::Router;
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::http::header::WWW_AUTHENTICATE;
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, post};
use std::sync::Arc;
use std::time::Duration;

type TheRoom = State<Arc<Room>>;

pub fn routes(token: &str) -> Router<Arc<Room>> {
    let token = Digest::of(token.as_bytes());
    let guarded = |route: MethodRouter<Arc<Room>>| route.route_layer(from_fn_with_state(token, check_token));
    Router::new()
        .route("/restart", guarded(post(async |room: TheRoom| room.restart(None))))
        .route("/changemap", guarded(post(change_map)))
        .route("/pause", guarded(post(async |room: TheRoom| room.change(|state| state.is_paused = true))))
        .route("/resume", guarded(post(async |room: TheRoom| room.change(|state| state.is_paused = false))))
        .route("/tick", guarded(post(change_tick)))
}

/// Hashes are compared, so the time taken says nothing of the token.
async fn check_token(State(token): State<Digest>, request: Request, next: Next) -> Response {
    if bearer_token(request.headers()).is_some_and(|given| Digest::of(given.as_bytes()) == token) {
        return next.run(request).await;
    }
    let why = "only the moderator may do this; send `Authorization: Bearer TOKEN` with the token printed at the start";
    ([(WWW_AUTHENTICATE, "Bearer")], Refusal(StatusCode::UNAUTHORIZED, why.into())).into_response()
}

async fn change_map(room: TheRoom, body: Body) -> Result<(), Refusal> {
    let body = body?;
    let name = body.as_str().ok_or_else(|| Refusal::bad(r#"expected a map's name, such as "kiosk""#))?;
    let unknown = |error: Error| match &error {
        Error::UnknownMap(map) => Refusal::bad(format!("{error}; {}", map.suggestion())),
        _ => Refusal::bad(error.to_string()),
    };
    room.restart(Some(room.maps.find(name).map_err(unknown)?));
    Ok(())
}

async fn change_tick(room: TheRoom, body: Body) -> Result<(), Refusal> {
    let millis = body?.as_u64().ok_or_else(|| Refusal::bad("expected a whole number of milliseconds"))?;
    let tick = check_tick(Duration::from_millis(millis)).map_err(Refusal::bad)?;
    room.change(|state| state.tick = tick);
    Ok(())
}
