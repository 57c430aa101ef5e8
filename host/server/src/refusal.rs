//! Why a request was not carried out.

use arena_play::Error;
use axum::http::StatusCode;
use std::time::Duration;

pub type Result<T, E = Refusal> = std::result::Result<T, E>;

#[derive(Clone, Debug)]
pub struct Refusal {
    /// The message of a 500 goes to the log, and never to the client.
    pub status: StatusCode,
    pub error: Error,
    pub retry_after: Option<Duration>,
}

impl Refusal {
    pub fn new(status: StatusCode, message: impl Into<String>, help: impl Into<String>) -> Refusal {
        Refusal { status, error: Error::input(message, help), retry_after: None }
    }

    pub fn malformed(message: impl Into<String>, help: impl Into<String>) -> Refusal {
        Refusal::new(StatusCode::BAD_REQUEST, message, help)
    }

    pub fn forbidden(message: impl Into<String>, help: impl Into<String>) -> Refusal {
        Refusal::new(StatusCode::FORBIDDEN, message, help)
    }

    pub fn missing(what: impl std::fmt::Display) -> Refusal {
        Refusal::new(StatusCode::NOT_FOUND, format!("there is no {what}"), "check the address")
    }

    /// The request is sound, but not as things stand.
    pub fn conflict(message: impl Into<String>, help: impl Into<String>) -> Refusal {
        Refusal::new(StatusCode::CONFLICT, message, help)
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

    pub fn disk_full() -> Refusal {
        let help = "nothing was changed; tell the organiser";
        Refusal::new(StatusCode::INSUFFICIENT_STORAGE, "the server is out of disk space", help)
    }

    pub fn failure(why: impl std::fmt::Display) -> Refusal {
        Error::failure(why.to_string()).into()
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Refusal {
        let status = if error.is_input { StatusCode::UNPROCESSABLE_ENTITY } else { StatusCode::INTERNAL_SERVER_ERROR };
        Refusal { status, error, retry_after: None }
    }
}

impl From<rusqlite::Error> for Refusal {
    fn from(why: rusqlite::Error) -> Refusal {
        match why.sqlite_error_code() {
            Some(rusqlite::ErrorCode::DiskFull) => Refusal::disk_full(),
            _ => Refusal::failure(format!("the contest's database: {why}")),
        }
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Error {
        refusal.error
    }
}
