//! Lists of matches, and each one as a page, as JSON or as a replay file.

use super::visit::{Frame, Visit, attachment, html, page};
use crate::refusal::{Refusal, Result};
use crate::store::{BotId, LadderMatch};
use crate::worker::{Job, Medium, Pool, Shown, Source};
use arena_http::json;
use askama::Template;
use axum::extract::{Path, Query};
use axum::response::Response;
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use std::sync::{Arc, OnceLock};
use tokio::sync::Mutex;

const PAGE: u32 = 30;
/// A match of the final is played again for its owner's log, and one slow match should not hold up every replay.
const WORKERS: usize = 2;
const KEPT_SCREENINGS: usize = 8;

/// Turns replays into what was asked for, and keeps the last few that were public, as a link may be passed around.
#[derive(Default)]
pub struct Screenings {
    worker: OnceLock<Pool>,
    recent: Mutex<VecDeque<Screening>>,
}

type Screening = ((Source, Medium), Arc<Shown>);

#[derive(Deserialize)]
pub struct Wanted {
    bot: Option<BotId>,
    before: Option<i64>,
}

#[derive(Template, Serialize)]
#[template(path = "matches.html")]
struct List {
    matches: Vec<LadderMatch>,
    #[serde(skip)]
    subject: Option<BotId>,
    /// The query for the matches before these.
    #[serde(skip)]
    earlier: Option<String>,
}

#[derive(Template)]
#[template(path = "watch.html")]
struct Watch<'a> {
    viewer: &'a str,
    path: String,
}

pub async fn list(visit: Visit, Query(Wanted { bot, before }): Query<Wanted>) -> Result<Response> {
    let matches = visit.contest.read(move |store| store.latest_matches(bot, before.unwrap_or(i64::MAX), PAGE)).await?;
    let of_bot = bot.map_or(String::new(), |bot| format!("&bot={bot}"));
    let earlier = matches.get(PAGE as usize - 1).map(|last| format!("before={}{of_bot}", last.number));
    Ok(visit.show("Matches", &List { matches, subject: bot, earlier }))
}

pub async fn watch_ladder(visit: Visit, Path(number): Path<i64>) -> Result<Response> {
    serve(visit, Source::Ladder(number), false).await
}

pub async fn save_ladder(visit: Visit, Path(number): Path<i64>) -> Result<Response> {
    serve(visit, Source::Ladder(number), true).await
}

pub async fn watch_final(visit: Visit, Path(number): Path<u64>) -> Result<Response> {
    serve(visit, Source::Final(number), false).await
}

pub async fn save_final(visit: Visit, Path(number): Path<u64>) -> Result<Response> {
    serve(visit, Source::Final(number), true).await
}

async fn serve(visit: Visit, source: Source, as_file: bool) -> Result<Response> {
    let medium = match (as_file, visit.is_api) {
        (true, _) => Medium::File,
        (false, true) => Medium::Json,
        (false, false) => Medium::Page,
    };
    let (reservation, own, contest) = (visit.reserve()?, own_entries(&visit, source).await?, visit.contest.clone());
    // It is seen through even if the client leaves, as a job that is dropped costs a worker.
    let screen = async move {
        let Screenings { worker, recent } = &contest.site.screenings;
        let key = own.is_empty().then_some((source, medium));
        if let Some((_, shown)) = recent.lock().await.iter().find(|(kept, _)| Some(*kept) == key) {
            return Ok((shown.clone(), reservation));
        }
        let worker = worker.get_or_init(|| Pool::new(&contest.launcher, WORKERS));
        let shown: Arc<Shown> = Arc::new(worker.ask(Job::Show { source, own, medium }).await?);
        let mut recent = recent.lock().await;
        key.into_iter().for_each(|key| recent.push_front((key, shown.clone())));
        recent.truncate(KEPT_SCREENINGS);
        Ok::<_, Refusal>((shown, reservation))
    };
    let (shown, reservation) = tokio::spawn(screen).await.map_err(Refusal::failure)??;
    let (path, file_name) = match source {
        Source::Ladder(number) => (format!("/matches/{number}"), format!("ladder-{number}.replay")),
        Source::Final(number) => (format!("/final/matches/{number}"), format!("final-{number}.replay")),
    };
    Ok(match medium {
        Medium::File => attachment(&file_name, reservation.hold(&*shown.bytes)),
        Medium::Json => json(reservation.hold(&*shown.bytes)),
        Medium::Page => {
            let watch = Watch { viewer: &String::from_utf8_lossy(&shown.bytes), path };
            html(reservation.hold(page(&visit.contest, &shown.title, &watch, Frame::Viewer)))
        }
    })
}

/// The names of the entries whose logs the visitor may see. Refuses if the match cannot be shown at all.
async fn own_entries(visit: &Visit, source: Source) -> Result<Vec<String>> {
    let entries = match source {
        Source::Ladder(number) => {
            let found = visit.contest.read(move |store| store.ladder_match(number)).await?;
            found.check_replay()?;
            found.seats.into_iter().map(|seat| seat.bot).collect()
        }
        Source::Final(number) => {
            let verdict = visit.contest.verdict().filter(|verdict| number < verdict.standings.matches);
            verdict.ok_or_else(|| Refusal::missing(format!("match {number} of a finished final")))?.bots.clone()
        }
    };
    Ok(entries.into_iter().filter(|bot| visit.is_privy_to(bot.owner)).map(|bot| bot.name).collect())
}
