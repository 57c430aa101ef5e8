//! Why a request was not carried out. This is where the contest's errors get their statuses and their advice.

use arena_contest::{Error, Name};
use axum::Extension;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use std::time::Duration;

pub type Result<T, E = Refusal> = std::result::Result<T, E>;

#[derive(Clone, Debug)]
pub struct Refusal {
    pub status: StatusCode,
    /// That of a 500 goes to the log, and never to the client.
    pub message: String,
    pub help: String,
    pub retry_after: Option<Duration>,
}

impl Refusal {
    pub fn new(status: StatusCode, message: impl Into<String>, help: impl Into<String>) -> Refusal {
        Refusal { status, message: message.into(), help: help.into(), retry_after: None }
    }

    pub fn malformed(message: impl Into<String>, help: impl Into<String>) -> Refusal {
        Refusal::new(StatusCode::BAD_REQUEST, message, help)
    }

    pub fn forbidden(message: impl Into<String>, help: impl Into<String>) -> Refusal {
        Refusal::new(StatusCode::FORBIDDEN, message, help)
    }

    pub fn missing(what: &str) -> Refusal {
        Error::Missing(what.into()).into()
    }

    pub fn too_often(message: impl Into<String>, wait: Duration) -> Refusal {
        Refusal::later(StatusCode::TOO_MANY_REQUESTS, message, wait)
    }

    pub fn busy(message: impl Into<String>, wait: Duration) -> Refusal {
        Refusal::later(StatusCode::SERVICE_UNAVAILABLE, message, wait)
    }

    fn later(status: StatusCode, message: impl Into<String>, wait: Duration) -> Refusal {
        let seconds = wait.as_secs_f64().ceil() as u64;
        let retry_after = Some(Duration::from_secs(seconds));
        Refusal { retry_after, ..Refusal::new(status, message, format!("try again in {seconds} s")) }
    }

    pub fn too_slow() -> Refusal {
        Refusal::new(StatusCode::REQUEST_TIMEOUT, "the request took too long to arrive", "try a faster connection")
    }

    pub fn failure(why: impl std::fmt::Display) -> Refusal {
        Error::failed(why).into()
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Refusal {
        let answer = |status, help: &str| Refusal::new(status, error.to_string(), help);
        let later = |status, seconds| Refusal::later(status, error.to_string(), Duration::from_secs(seconds));
        // The request is sound, but not as things stand.
        let conflict = |help: &str| answer(StatusCode::CONFLICT, help);
        match &error {
            Error::BadName(_) => answer(StatusCode::BAD_REQUEST, &format!("use {}", Name::RULE)),
            Error::NeedsPublicValue(_) => answer(StatusCode::BAD_REQUEST, "give it as `public_value`"),
            Error::NoPublicValue => answer(StatusCode::BAD_REQUEST, "leave it out"),
            Error::NotInvited => answer(StatusCode::FORBIDDEN, "ask the organiser for one"),
            Error::NotYours => answer(StatusCode::FORBIDDEN, "yours are listed at /me"),
            Error::Missing(_) => answer(StatusCode::NOT_FOUND, "check the address"),

            Error::NameTaken(_) => conflict("choose another"),
            Error::TooManyPeople(_) | Error::TooManyEntries(_) => conflict("ask the organiser for room"),
            Error::TooManyBots(_) => conflict("upload under the name of one of them to replace it, or withdraw one"),
            Error::Closed => conflict("follow the final at /final"),
            Error::StillOpen => conflict("close them first, or wait for the deadline"),
            Error::Over => conflict("to rule again, edit final/tournament.toml and play it with `arena run`"),
            Error::Disqualified(_) => conflict("ask the organiser"),
            Error::Withdrawn(_) => conflict("upload it as a new bot"),
            Error::OwnerBanned(_) => conflict("lift the ban"),
            Error::NoRoomToReturn(_) => conflict("raise `contest.limits.entries`, or disqualify another bot"),
            Error::NotAFinalist(_) => conflict("the entries decide the schedule, so none can be added now"),
            Error::Unplayable(_) => conflict("change `[[bots]]` and restart the server, or rule on some entries"),
            Error::PublicValueIsSet => conflict("it cannot be changed"),
            Error::PlayedWithOtherValue { .. } => {
                conflict("give that value, or move the folder away if it is the wrong one")
            }

            Error::CodeDropped => answer(StatusCode::GONE, "upload it again"),
            Error::ReplayDropped(_) => answer(StatusCode::GONE, "watch a later match"),
            Error::TooMuchCode(_) => answer(StatusCode::PAYLOAD_TOO_LARGE, "withdraw one, or make it smaller"),
            Error::UnknownKind(accepted) | Error::NotAModule(accepted) => {
                let help = format!("it takes {accepted}, and compiles no source; `arena build` does");
                answer(StatusCode::UNSUPPORTED_MEDIA_TYPE, &help)
            }
            Error::NoInterpreter(accepted) => {
                answer(StatusCode::UNSUPPORTED_MEDIA_TYPE, &format!("it takes {accepted}, so write the bot in another"))
            }
            Error::Unfit(unfit) => answer(StatusCode::UNPROCESSABLE_ENTITY, unfit.flaw.remedy()),
            Error::WouldStall { .. } => answer(
                StatusCode::UNPROCESSABLE_ENTITY,
                "`arena check` shows the same; code that misses the cache at every step is the usual cause",
            ),

            Error::StillOnTrial => later(StatusCode::TOO_MANY_REQUESTS, 5),
            Error::Paused => later(StatusCode::SERVICE_UNAVAILABLE, 60),
            Error::QueueFull => later(StatusCode::SERVICE_UNAVAILABLE, 30),
            Error::WorkerLost => later(StatusCode::SERVICE_UNAVAILABLE, 5),
            Error::DiskFull => answer(StatusCode::INSUFFICIENT_STORAGE, "nothing was changed; tell the organiser"),
            Error::Failed(_) => answer(StatusCode::INTERNAL_SERVER_ERROR, "its log says why; tell the organiser"),
        }
    }
}

/// The gate gives it a body.
impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, Extension(self)).into_response()
    }
}
