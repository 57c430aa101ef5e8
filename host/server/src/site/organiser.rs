//! The organiser's page and rulings.

use super::account::Issued;
use super::overview::{Phase, Status};
use super::visit::{Fields, Visit};
use crate::finale::{self, Progress};
use crate::refusal::{Refusal, Result};
use crate::store::{BotId, Listing, Person, PersonId, State, Store};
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
pub struct Release {
    #[serde(default)]
    public_value: String,
}

pub async fn desk(visit: Visit) -> Result<Response> {
    visit.check_organiser()?;
    let contest = visit.contest.clone();
    let read = move |store: &Store| {
        let (stage, bots) = (store.stage()?, store.roster()?);
        let explain = |bot: &Listing| {
            Ok(Suspended { bot: bot.clone(), why: store.version(bot.id, bot.version)?.stalled.unwrap_or_default() })
        };
        Ok(Desk {
            status: Status::at(&contest, &stage),
            paused: stage.paused,
            disk_is_full: contest.check_disk().is_err(),
            uploads_waiting: contest.uploads.waiting(),
            progress: contest.progress.borrow().clone(),
            awaits_start: stage.finalists.is_some() && contest.awaits_release(&stage),
            public_value_source: contest.charter.terms.public_value.clone(),
            results: finale::results_in(&contest.folder).display().to_string(),
            suspended: bots.iter().filter(|bot| bot.state == State::Suspended).map(explain).collect::<Result<_>>()?,
            people: store.contestants()?,
            bots,
        })
    };
    Ok(visit.show("Organiser", &visit.contest.transact(read).await?))
}

/// The request's line in the log is the record of each ruling.
async fn rule(visit: Visit, ruling: impl FnOnce(&Store) -> Result<()> + Send + 'static) -> Result<Response> {
    visit.check_organiser()?;
    let most = visit.contest.charter.most_entries();
    let checked = move |store: &Store| {
        if store.stage()?.revealed {
            let help = "to rule again, edit final/tournament.toml and play it with `arena run`";
            return Err(Refusal::conflict("the final is over", help));
        }
        let taken = store.places_taken()?;
        ruling(store)?;
        if store.places_taken()? > most.max(taken) {
            let help = "raise `contest.limits.entries`, or disqualify another bot";
            return Err(Refusal::conflict(format!("the contest has its {most} entries"), help));
        }
        Ok(())
    };
    visit.contest.change(checked).await?;
    Ok(visit.done("/organiser", serde_json::json!({ "ok": true })))
}

pub async fn pause<const PAUSED: bool>(visit: Visit) -> Result<Response> {
    rule(visit, |store| store.edit_stage(|stage| stage.paused = PAUSED)).await
}

pub async fn close(visit: Visit) -> Result<Response> {
    rule(visit, |store| store.edit_stage(|stage| stage.closed = true)).await
}

pub async fn release(visit: Visit, Fields(Release { public_value }): Fields<Release>) -> Result<Response> {
    let contest = visit.contest.clone();
    let given = Some(public_value.trim().to_string()).filter(|value| !value.is_empty());
    let start = move |store: &Store| {
        let stage = store.stage()?;
        if !contest.is_closed(&stage) {
            return Err(Refusal::conflict("entries are still open", "close them first, or wait for the deadline"));
        }
        match (&contest.charter.terms.public_value, &given) {
            (Some(source), None) => {
                Err(Refusal::malformed(format!("the seed needs {source}"), "give it as `public_value`"))
            }
            (None, Some(_)) => Err(Refusal::malformed("this contest has no public value", "leave it out")),
            _ if stage.released && stage.public_value != given => {
                Err(Refusal::conflict("the final has begun with another public value", "it cannot be changed"))
            }
            _ => {
                finale::check_public_value(&contest.folder, given.as_deref())?;
                store.edit_stage(|stage| (stage.released, stage.public_value) = (true, given))
            }
        }
    };
    rule(visit, start).await
}

pub async fn disqualify(visit: Visit, Path(id): Path<BotId>) -> Result<Response> {
    rule(visit, move |store| store.set_disqualified(store.bot(id)?.id, true)).await
}

/// Lifts a suspension too.
pub async fn reinstate(visit: Visit, Path(id): Path<BotId>) -> Result<Response> {
    let lift = move |store: &Store| {
        let bot = store.bot(id)?;
        if store.person(bot.owner)?.is_some_and(|owner| owner.banned) {
            return Err(Refusal::conflict(format!("the owner of {} is banned", bot.name), "lift the ban"));
        }
        store.set_stalled(bot.version_id, None)?;
        store.set_disqualified(id, false)
    };
    rule(visit, lift).await
}

pub async fn ban<const BANNED: bool>(visit: Visit, Path(id): Path<PersonId>) -> Result<Response> {
    rule(visit, move |store| store.set_banned(contestant(store, id)?.id, BANNED)).await
}

pub async fn reset_token(visit: Visit, Path(id): Path<PersonId>) -> Result<Response> {
    visit.check_organiser()?;
    let (person, token) =
        visit.contest.transact(move |store| Ok((contestant(store, id)?, store.reset_token(id)?))).await?;
    Ok(visit.show("A new token", &Issued { id, name: &person.name, token: token.reveal(), is_own: false }))
}

fn contestant(store: &Store, id: PersonId) -> Result<Person> {
    store.person(id)?.filter(|person| !person.is_organiser()).ok_or_else(|| Refusal::missing(format!("entrant {id}")))
}
