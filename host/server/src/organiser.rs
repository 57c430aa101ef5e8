//! The organiser's page and rulings.

use crate::account::Issued;
use crate::refusal::Result;
use crate::status::{PublicPhase, Status};
use crate::visit::{Fields, Visit};
use arena_contest::{
    BotId, Contest, Cost, Forecast, Listing, Person, PersonId, Progress, Ruling, State, Store, results_in,
};
use arena_play::Quantity;
use askama::Template;
use axum::extract::Path;
use axum::response::Response;
use serde::{Deserialize, Serialize};

#[derive(Template, Serialize)]
#[template(path = "organiser.html")]
struct Desk {
    #[serde(flatten)]
    status: Status,
    paused: bool,
    disk_is_full: bool,
    uploads_waiting: usize,
    #[serde(rename = "final")]
    progress: Progress,
    /// Whether the final has been written out, and starts when the organiser says.
    awaits_start: bool,
    public_value_source: Option<String>,
    results: String,
    forecast: Option<Forecast>,
    suspended: Vec<Suspended>,
    bots: Vec<Listing>,
    people: Vec<Person>,
}

#[derive(Serialize)]
struct Suspended {
    #[serde(flatten)]
    bot: Listing,
    why: String,
}

#[derive(Deserialize)]
pub struct Start {
    #[serde(default)]
    public_value: String,
}

/// Such as `3.5 hours of one core, and 1.2GiB`.
fn describe(cost: &Cost) -> String {
    let units = [(86_400.0, "days"), (3_600.0, "hours"), (60.0, "minutes")];
    let (size, unit) = units.into_iter().find(|(size, _)| cost.seconds >= 2.0 * size).unwrap_or((1.0, "seconds"));
    format!("{:.1} {unit} of one core, and {}", cost.seconds.max(0.0) / size, Quantity::show_bytes(cost.bytes as u64))
}

pub async fn desk(visit: Visit) -> Result<Response> {
    visit.check_organiser()?;
    let uploads_waiting = visit.site.uploads_waiting();
    let read = move |contest: &Contest, store: &Store| {
        let (life, bots, progress) = (contest.life(store)?, store.roster()?, contest.progress());
        let explain = |bot: &Listing| {
            Ok(Suspended { bot: bot.clone(), why: store.version(bot.id, bot.version)?.stalled.unwrap_or_default() })
        };
        let suspended = bots.iter().filter(|bot| bot.state == State::Suspended).map(explain);
        Ok(Desk {
            status: Status::of(&contest.charter, &life),
            paused: life.is_paused,
            disk_is_full: contest.check_disk().is_err(),
            uploads_waiting,
            awaits_start: matches!(progress, Progress::Ready) && life.phase == arena_contest::Phase::Fixed,
            progress,
            public_value_source: contest.charter.terms.public_value.clone(),
            results: results_in(&contest.folder).display().to_string(),
            forecast: contest.forecast().filter(|_| life.is_open()),
            suspended: suspended.collect::<arena_contest::Result<_>>()?,
            people: store.entrants()?,
            bots,
        })
    };
    Ok(visit.show("Organiser", &visit.site.contest.read(read).await?))
}

/// The request's line in the log is the record of each ruling.
pub async fn rule(visit: Visit, ruling: Ruling) -> Result<Response> {
    visit.check_organiser()?;
    visit.site.contest.rule(ruling).await?;
    Ok(done(&visit))
}

pub async fn start_final(visit: Visit, Fields(Start { public_value }): Fields<Start>) -> Result<Response> {
    visit.check_organiser()?;
    visit.site.contest.start_final(&public_value).await?;
    Ok(done(&visit))
}

fn done(visit: &Visit) -> Response {
    visit.done("/organiser", serde_json::json!({ "ok": true }))
}

pub async fn disqualify(visit: Visit, Path(id): Path<BotId>) -> Result<Response> {
    rule(visit, Ruling::Disqualify(id)).await
}

pub async fn reinstate(visit: Visit, Path(id): Path<BotId>) -> Result<Response> {
    rule(visit, Ruling::Reinstate(id)).await
}

pub async fn ban(visit: Visit, Path(id): Path<PersonId>) -> Result<Response> {
    rule(visit, Ruling::Ban(id)).await
}

pub async fn unban(visit: Visit, Path(id): Path<PersonId>) -> Result<Response> {
    rule(visit, Ruling::Unban(id)).await
}

pub async fn reset_token(visit: Visit, Path(id): Path<PersonId>) -> Result<Response> {
    visit.check_organiser()?;
    let (person, token) = visit.site.contest.reset_token(id).await?;
    Ok(visit.show("A new token", &Issued { id, name: &person.name, token: token.reveal(), is_own: false }))
}
