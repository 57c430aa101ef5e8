//! Who is asking, and the form that they want the answer in.

use super::API;
use crate::contest::Contest;
use crate::queue::{Full, Ticket};
use crate::refusal::{Refusal, Result};
use crate::store::{Person, PersonId};
use crate::token::Token;
use arena_http::{Client, bearer_token, is_too_slow};
use askama::Template;
use axum::body::Bytes;
use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE, COOKIE, HeaderName, SET_COOKIE};
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderValue, StatusCode, Uri};
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::{Form, Json};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::fmt::Display;
use std::sync::Arc;
use std::time::Duration;

const COOKIE_SECONDS: u32 = 180 * 24 * 3_600;

pub struct Visit {
    pub contest: Arc<Contest>,
    pub client: Client,
    /// A token that is nobody's makes a stranger.
    pub person: Option<Person>,
    pub is_api: bool,
}

impl FromRequestParts<Arc<Contest>> for Visit {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, contest: &Arc<Contest>) -> Result<Visit> {
        let (is_api, headers) = (is_api(&parts.uri), &parts.headers);
        let client = *parts.extensions.get().ok_or_else(|| Refusal::failure("a request has no client"))?;
        let person =
            match if is_api { bearer_token(headers).and_then(Token::parse) } else { cookie_token(headers, contest) } {
                Some(token) => contest.read(move |store| store.holder_of(&token)).await?,
                None => None,
            };
        Ok(Visit { contest: contest.clone(), client, person, is_api })
    }
}

impl Visit {
    pub fn signed_in(&self) -> Result<&Person> {
        let help =
            if self.is_api { "send yours as `Authorization: Bearer TOKEN`" } else { "sign in under “Your bots”" };
        match &self.person {
            None => Err(Refusal::new(StatusCode::UNAUTHORIZED, "this needs a valid token", help)),
            Some(person) if person.banned => Err(Refusal::forbidden("you have been banned", "ask the organiser")),
            Some(person) => Ok(person),
        }
    }

    pub fn contestant(&self) -> Result<&Person> {
        let refusal = || Refusal::forbidden("the organiser is not an entrant", "list your bots under `[[bots]]`");
        Some(self.signed_in()?).filter(|person| !person.is_organiser()).ok_or_else(refusal)
    }

    pub fn check_organiser(&self) -> Result<()> {
        let refusal = || Refusal::forbidden("only the organiser may do this", "sign in with the organiser's token");
        self.signed_in()?.is_organiser().then_some(()).ok_or_else(refusal)
    }

    pub fn is_privy_to(&self, owner: PersonId) -> bool {
        self.person.as_ref().is_some_and(|person| person.is_privy_to(owner))
    }

    pub fn show(&self, title: &str, view: &(impl Template + Serialize)) -> Response {
        self.show_in(Frame::Titled, title, view)
    }

    pub fn show_in(&self, frame: Frame, title: &str, view: &(impl Template + Serialize)) -> Response {
        if self.is_api { Json(view).into_response() } else { html(page(&self.contest, title, view, frame)) }
    }

    /// A browser is sent on to `path`, so that reloading does not do it again.
    pub fn done(&self, path: &str, answer: impl Serialize) -> Response {
        if self.is_api { Json(answer).into_response() } else { Redirect::to(path).into_response() }
    }

    /// Leave to hold something large in memory for this client.
    pub fn reserve(&self) -> Result<Reservation> {
        let place = self.contest.site.bulky.join(self.client).map_err(|full| match full {
            Full::ForAsker => Refusal::too_often("you are fetching too much at once", Duration::from_secs(1)),
            Full::ForEveryone => Refusal::busy("too many replays are being fetched", Duration::from_secs(5)),
        });
        place.map(Reservation)
    }
}

pub struct Reservation(Ticket<Client>);

impl Reservation {
    /// The reservation lasts until the last of `bytes` has been sent.
    pub fn hold(self, bytes: impl Into<Vec<u8>>) -> Bytes {
        struct Held {
            bytes: Vec<u8>,
            _place: Ticket<Client>,
        }
        impl AsRef<[u8]> for Held {
            fn as_ref(&self) -> &[u8] {
                &self.bytes
            }
        }
        Bytes::from_owner(Held { bytes: bytes.into(), _place: self.0 })
    }
}

/// A request's fields, as a form or as JSON.
pub struct Fields<T>(pub T);

impl<S: Send + Sync, T: DeserializeOwned> FromRequest<S> for Fields<T> {
    type Rejection = Response;

    async fn from_request(mut request: Request, state: &S) -> Result<Fields<T>, Response> {
        // So that a request with no body has no fields.
        let form = HeaderValue::from_static("application/x-www-form-urlencoded");
        if request.headers_mut().entry(CONTENT_TYPE).or_insert(form).as_bytes().starts_with(b"application/json") {
            Json::from_request(request, state).await.map(|Json(fields)| Fields(fields)).map_err(rejected)
        } else {
            Form::from_request(request, state).await.map(|Form(fields)| Fields(fields)).map_err(rejected)
        }
    }
}

fn rejected(rejection: impl std::error::Error + IntoResponse + 'static) -> Response {
    if is_too_slow(&rejection) { Refusal::too_slow().into_response() } else { rejection.into_response() }
}

pub fn is_api(uri: &Uri) -> bool {
    uri.path().strip_prefix(API).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

fn cookie_token(headers: &HeaderMap, contest: &Contest) -> Option<Token> {
    let name = cookie_name(contest);
    let mut cookies = headers.get_all(COOKIE).iter().flat_map(|line| line.as_bytes().split(|byte| *byte == b';'));
    cookies.find_map(|cookie| Token::parse(str::from_utf8(cookie).ok()?.trim().strip_prefix(&name)?.strip_prefix('=')?))
}

/// Cookies take no notice of ports, so each contest has its own. The prefix keeps sibling domains from setting it.
fn cookie_name(contest: &Contest) -> String {
    format!(
        "{}arena-{:.8}",
        if contest.charter.settings.is_https() { "__Host-" } else { "" },
        contest.charter.commitment
    )
}

/// Signs a browser in, or out.
pub fn cookie(contest: &Contest, token: Option<&Token>) -> [(HeaderName, String); 1] {
    let (value, seconds) = token.map_or(("", 0), |token| (token.reveal(), COOKIE_SECONDS));
    let (name, secure) = (cookie_name(contest), if contest.charter.settings.is_https() { "; Secure" } else { "" });
    [(SET_COOKIE, format!("{name}={value}; Path=/; Max-Age={seconds}; HttpOnly; SameSite=Lax{secure}"))]
}

#[derive(Template)]
#[template(path = "layout.html")]
struct Layout<'a> {
    site: &'a str,
    title: &'a str,
    body: &'a dyn Display,
    frame: Frame,
}

/// What the layout puts around a body.
#[derive(Clone, Copy, PartialEq)]
pub enum Frame {
    Titled,
    /// The body has its own heading.
    Plain,
    Viewer,
}

/// `body` is HTML. The layout is the same for everyone, so that a page can be made once and served to all.
pub fn page(contest: &Contest, title: &str, body: &dyn Display, frame: Frame) -> String {
    Layout { site: &contest.charter.name, title, body, frame }.to_string()
}

pub fn html(page: impl Into<Bytes>) -> Response {
    Html(page.into()).into_response()
}

/// Something to save and never to show, whatever is in it. `name` must be of the server's own making.
pub fn attachment(name: &str, bytes: Bytes) -> Response {
    let disposition = format!("attachment; filename=\"{name}\"");
    ([(CONTENT_TYPE, "application/octet-stream"), (CONTENT_DISPOSITION, &disposition)], bytes).into_response()
}
