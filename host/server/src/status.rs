//! Where the contest stands, as the public is told.

use crate::refusal::Result;
use crate::site::Site;
use arena_contest::{Charter, Contest, Life};
use arena_play::Digest;
use askama::Template;
use axum::Json;
use axum::extract::State;
use axum::response::{IntoResponse, Response};
use jiff::Timestamp;
use serde::Serialize;
use std::sync::Arc;

#[derive(Template, Serialize)]
#[template(path = "status.html")]
pub struct Status {
    pub phase: PublicPhase,
    deadline: Option<Timestamp>,
    pub commitment: Digest,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum PublicPhase {
    Open,
    Paused,
    Closed,
    Finished,
}

impl Status {
    pub fn of(charter: &Charter, life: &Life) -> Status {
        let phase = match (life.is_open(), life.is_paused) {
            (true, false) => PublicPhase::Open,
            (true, true) => PublicPhase::Paused,
            (false, _) if life.is_over() => PublicPhase::Finished,
            (false, _) => PublicPhase::Closed,
        };
        Status { phase, deadline: charter.settings.deadline, commitment: charter.commitment }
    }

    pub async fn now(site: &Site) -> Result<Status> {
        Ok(Status::of(&site.contest.charter, &site.contest.read(Contest::life).await?))
    }

    pub fn is_open(&self) -> bool {
        self.phase == PublicPhase::Open
    }
}

/// Fails unless the database answers and the disk has room.
pub async fn health(State(site): State<Arc<Site>>) -> Result<Response> {
    let phase = Status::now(&site).await?.phase;
    site.contest.check_disk()?;
    Ok(Json(serde_json::json!({ "ok": true, "phase": phase, "uploads_waiting": site.uploads_waiting() }))
        .into_response())
}
