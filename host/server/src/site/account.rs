//! Signing up and in, and an entrant's own page.

use super::overview::Status;
use super::visit::{Fields, Visit, cookie};
use crate::log::log;
use crate::name::Name;
use crate::refusal::{Refusal, Result};
use crate::store::{Listing, Person, PersonId, Store};
use crate::token::Token;
use arena_play::Digest;
use askama::Template;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect, Response};
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
pub struct Application {
    name: String,
    #[serde(default)]
    invitation: String,
}

#[derive(Deserialize)]
pub struct Credentials {
    token: String,
}

/// The only time that a token is shown.
#[derive(Template, Serialize)]
#[template(path = "token.html")]
pub struct Issued<'a> {
    pub id: PersonId,
    pub name: &'a str,
    pub token: &'a str,
    #[serde(skip)]
    pub is_own: bool,
}

#[derive(Template, Serialize)]
#[template(path = "join.html")]
struct Join {
    status: Status,
    needs_invitation: bool,
}

#[derive(Template, Serialize)]
#[template(path = "me.html")]
struct Me<'a> {
    #[serde(flatten)]
    person: &'a Person,
    bots: Vec<Listing>,
    #[serde(skip)]
    status: Status,
    #[serde(skip)]
    extensions: String,
}

pub async fn sign_up(visit: Visit, Fields(application): Fields<Application>) -> Result<Response> {
    let (contest, name) = (visit.contest.clone(), Name::parse(&application.name)?);
    // Before the invitation is looked at, so that guessing one is as slow as signing up.
    let too_many = |wait| Refusal::too_often("too many sign-ups have come from your address", wait);
    contest.site.signup_rate.take(visit.client).map_err(too_many)?;
    // Hashes are compared, so that the time taken tells nothing of a code.
    let hash = |code: &String| Digest::of(code.trim().as_bytes());
    let is_invited = |codes: &Vec<String>| codes.iter().map(hash).any(|code| code == hash(&application.invitation));
    if !contest.charter.settings.invitations.as_ref().is_none_or(is_invited) {
        return Err(Refusal::forbidden("signing up needs a valid invitation code", "ask the organiser for one"));
    }
    let admit = move |store: &Store| {
        contest.check_open(&store.stage()?)?;
        contest.check_disk()?;
        store.sign_up(&name, contest.charter.settings.limits.people)
    };
    let (id, token) = visit.contest.transact(admit).await?;
    let name = application.name.trim();
    log!("signed_up", person = name, client = visit.client.to_string());
    Ok((StatusCode::CREATED, welcome(&visit, id, name, &token)).into_response())
}

pub async fn renew_token(visit: Visit) -> Result<Response> {
    let Person { id, name, .. } = visit.signed_in()?.clone();
    let token = visit.contest.transact(move |store| store.reset_token(id)).await?;
    Ok(welcome(&visit, id, &name, &token))
}

fn welcome(visit: &Visit, id: PersonId, name: &str, token: &Token) -> Response {
    let shown = visit.show("Your token", &Issued { id, name, token: token.reveal(), is_own: true });
    ((!visit.is_api).then(|| cookie(&visit.contest, Some(token))), shown).into_response()
}

pub async fn sign_in(visit: Visit, Fields(Credentials { token }): Fields<Credentials>) -> Result<Response> {
    let unknown = || Refusal::new(StatusCode::UNAUTHORIZED, "that is nobody's token", "the organiser can reset yours");
    let token = Token::parse(&token).ok_or_else(unknown)?;
    let cookie = cookie(&visit.contest, Some(&token));
    let person = visit.contest.transact(move |store| store.holder_of(&token)).await?.ok_or_else(unknown)?;
    Ok((cookie, Redirect::to(if person.is_organiser() { "/organiser" } else { "/me" })).into_response())
}

pub async fn sign_out(visit: Visit) -> Response {
    (cookie(&visit.contest, None), Redirect::to("/me")).into_response()
}

pub async fn me(visit: Visit) -> Result<Response> {
    let (charter, status) = (&visit.contest.charter, Status::now(&visit.contest).await?);
    if visit.person.is_none() && !visit.is_api {
        return Ok(visit.show("Enter", &Join { status, needs_invitation: charter.settings.invitations.is_some() }));
    }
    let person = visit.signed_in()?;
    let id = person.id;
    let bots = visit.contest.read(move |store| store.bots_of(id)).await?;
    Ok(visit.show("Your bots", &Me { person, bots, status, extensions: charter.extensions() }))
}
