//! What the contest server and the live room share of HTTP. It knows nothing of contests.

mod client;
mod deadline;
mod listener;
mod rate;

pub use client::Client;
pub use deadline::is_too_slow;
pub use listener::{Limits, serve, stop_signal};
pub use rate::{Rate, RateLimiter};

use axum::body::Bytes;
use axum::http::HeaderMap;
use axum::http::header::{AUTHORIZATION, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};

pub fn bearer_token(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = headers.get(AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then_some(token.trim())
}

/// Answers with JSON that has already been written.
pub fn json(text: Bytes) -> Response {
    ([(CONTENT_TYPE, "application/json")], text).into_response()
}
