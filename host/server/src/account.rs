//! Signing up and in, and an entrant's own page.

use crate::refusal::{Refusal, Result};
use crate::status::Status;
use crate::visit::{Fields, Visit, cookie};
use arena_contest::{Listing, Name, Person, PersonId, Token, log};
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
    let name = Name::parse(&application.name)?;
    // Before the invitation is looked at, so that guessing one is as slow as signing up.
    let too_many = |wait| Refusal::too_often("too many sign-ups have come from your address", wait);
    visit.site.signup_rate.take(visit.client).map_err(too_many)?;
    let (id, token) = visit.site.contest.sign_up(name, &application.invitation).await?;
    let name = application.name.trim();
    log!("signed_up", person = name, client = visit.client.to_string());
    Ok((StatusCode::CREATED, welcome(&visit, id, name, &token)).into_response())
}

pub async fn renew_token(visit: Visit) -> Result<Response> {
    let Person { id, name, .. } = visit.signed_in()?.clone();
    let token = visit.site.contest.renew_token(id).await?;
    Ok(welcome(&visit, id, &name, &token))
}

fn welcome(visit: &Visit, id: PersonId, name: &str, token: &Token) -> Response {
    let shown = visit.show("Your token", &Issued { id, name, token: token.reveal(), is_own: true });
    ((!visit.is_api).then(|| cookie(&visit.site, Some(token))), shown).into_response()
}

pub async fn sign_in(visit: Visit, Fields(Credentials { token }): Fields<Credentials>) -> Result<Response> {
    let unknown = || Refusal::new(StatusCode::UNAUTHORIZED, "that is nobody's token", "the organiser can reset yours");
    let token = Token::parse(&token).ok_or_else(unknown)?;
    let cookie = cookie(&visit.site, Some(&token));
    let person = visit.site.contest.read(move |_, store| store.holder_of(&token)).await?.ok_or_else(unknown)?;
    Ok((cookie, Redirect::to(if person.is_organiser() { "/organiser" } else { "/me" })).into_response())
}

pub async fn sign_out(visit: Visit) -> Response {
    (cookie(&visit.site, None), Redirect::to("/me")).into_response()
}

pub async fn me(visit: Visit) -> Result<Response> {
    let (charter, status) = (&visit.site.contest.charter, Status::now(&visit.site).await?);
    if visit.person.is_none() && !visit.is_api {
        return Ok(visit.show("Enter", &Join { status, needs_invitation: charter.settings.invitations.is_some() }));
    }
    let person = visit.signed_in()?;
    let id = person.id;
    let bots = visit.site.contest.read(move |_, store| store.bots_of(id)).await?;
    Ok(visit.show("Your bots", &Me { person, bots, status, extensions: charter.extensions() }))
}
