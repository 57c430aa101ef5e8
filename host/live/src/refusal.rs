//! Why a request was not carried out.

use axum::Json;
use axum::extract::rejection::JsonRejection;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

pub struct Refusal(pub StatusCode, pub String);

/// A request's JSON, left for the handler to judge, so that the wrong shape is a 400 as in the original.
pub type Body = Result<Json<Value>, JsonRejection>;

impl Refusal {
    pub fn bad(why: impl Into<String>) -> Refusal {
        Refusal(StatusCode::BAD_REQUEST, why.into())
    }

    pub fn unavailable(why: impl Into<String>) -> Refusal {
        Refusal(StatusCode::SERVICE_UNAVAILABLE, why.into())
    }
}

impl From<JsonRejection> for Refusal {
    fn from(rejection: JsonRejection) -> Refusal {
        Refusal(rejection.status(), rejection.body_text())
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, Json(json!({ "error": self.1 }))).into_response()
    }
}
