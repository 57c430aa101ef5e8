//! Who is asking, and the form that they want the answer in.

use crate::layout::{Frame, html, is_api, page};
use crate::refusal::{Refusal, Result};
use crate::site::Site;
use arena_contest::{Full, Person, Ticket, Token};
use arena_http::{Client, bearer_token, is_too_slow};
use askama::Template;
use axum::body::Bytes;
use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::header::{CONTENT_TYPE, COOKIE, HeaderName, SET_COOKIE};
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderValue, StatusCode};
use axum::response::{IntoResponse, Redirect, Response};
use axum::{Form, Json};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::sync::Arc;
use std::time::Duration;

const COOKIE_SECONDS: u32 = 180 * 24 * 3_600;

pub struct Visit {
    pub site: Arc<Site>,
    pub client: Client,
    /// A token that is nobody's makes a stranger.
    pub person: Option<Person>,
    pub is_api: bool,
}

impl FromRequestParts<Arc<Site>> for Visit {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, site: &Arc<Site>) -> Result<Visit> {
        let (is_api, headers) = (is_api(&parts.uri), &parts.headers);
        let client = *parts.extensions.get().ok_or_else(|| Refusal::failure("a request has no client"))?;
        let token = if is_api { bearer_token(headers).and_then(Token::parse) } else { cookie_token(headers, site) };
        let person = match token {
            Some(token) => site.contest.read(move |_, store| store.holder_of(&token)).await?,
            None => None,
        };
        Ok(Visit { site: site.clone(), client, person, is_api })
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

    pub fn entrant(&self) -> Result<&Person> {
        let refusal = || Refusal::forbidden("the organiser is not an entrant", "list your bots under `[[bots]]`");
        Some(self.signed_in()?).filter(|person| !person.is_organiser()).ok_or_else(refusal)
    }

    pub fn check_organiser(&self) -> Result<()> {
        let refusal = || Refusal::forbidden("only the organiser may do this", "sign in with the organiser's token");
        self.signed_in()?.is_organiser().then_some(()).ok_or_else(refusal)
    }

    pub fn show(&self, title: &str, view: &(impl Template + Serialize)) -> Response {
        self.show_in(Frame::Titled, title, view)
    }

    pub fn show_in(&self, frame: Frame, title: &str, view: &(impl Template + Serialize)) -> Response {
        if self.is_api {
            Json(view).into_response()
        } else {
            html(page(&self.site.contest.charter.name, title, view, frame))
        }
    }

    /// A browser is sent on to `path`, so that reloading does not do it again.
    pub fn done(&self, path: &str, answer: impl Serialize) -> Response {
        if self.is_api { Json(answer).into_response() } else { Redirect::to(path).into_response() }
    }

    /// Leave to hold something large in memory for this client.
    pub fn reserve(&self) -> Result<Reservation> {
        let place = self.site.bulky.join(self.client).map_err(|full| match full {
            Full::ForAsker => Refusal::too_often("you are fetching too much at once", Duration::from_secs(1)),
            Full::ForEveryone => Refusal::busy("too many replays are being fetched", Duration::from_secs(5)),
        });
        place.map(Reservation)
    }
}

pub struct Reservation(Ticket<Client>);

impl Reservation {
    /// The reservation lasts until the last of `bytes` has been sent.
    pub fn hold(self, bytes: impl AsRef<[u8]> + Send + 'static) -> Bytes {
        struct Held<T> {
            bytes: T,
            _place: Ticket<Client>,
        }
        impl<T: AsRef<[u8]>> AsRef<[u8]> for Held<T> {
            fn as_ref(&self) -> &[u8] {
                self.bytes.as_ref()
            }
        }
        Bytes::from_owner(Held { bytes, _place: self.0 })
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

fn cookie_token(headers: &HeaderMap, site: &Site) -> Option<Token> {
    let name = cookie_name(site);
    let mut cookies = headers.get_all(COOKIE).iter().flat_map(|line| line.as_bytes().split(|byte| *byte == b';'));
    cookies.find_map(|cookie| Token::parse(str::from_utf8(cookie).ok()?.trim().strip_prefix(&name)?.strip_prefix('=')?))
}

/// Cookies take no notice of ports, so each contest has its own. The prefix keeps sibling domains from setting it.
fn cookie_name(site: &Site) -> String {
    format!("{}arena-{:.8}", if site.settings.is_https() { "__Host-" } else { "" }, site.contest.charter.commitment)
}

/// Signs a browser in, or out.
pub fn cookie(site: &Site, token: Option<&Token>) -> [(HeaderName, String); 1] {
    let (value, seconds) = token.map_or(("", 0), |token| (token.reveal(), COOKIE_SECONDS));
    let (name, secure) = (cookie_name(site), if site.settings.is_https() { "; Secure" } else { "" });
    [(SET_COOKIE, format!("{name}={value}; Path=/; Max-Age={seconds}; HttpOnly; SameSite=Lax{secure}"))]
}
