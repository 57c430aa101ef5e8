//! Lists of matches, and each one as a page, as JSON or as a replay file.

use crate::layout::{Frame, attachment, html, page};
use crate::refusal::{Refusal, Result};
use crate::visit::Visit;
use arena_contest::{BotId, LadderMatch, LadderNumber, MatchId, Medium};
use arena_http::json;
use arena_tournament::MatchNumber;
use askama::Template;
use axum::extract::{Path, Query};
use axum::response::Response;
use serde::{Deserialize, Serialize};

const PAGE: u32 = 30;

#[derive(Deserialize)]
pub struct Wanted {
    bot: Option<BotId>,
    before: Option<LadderNumber>,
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
    let matches = visit.site.contest.read(move |_, store| store.latest_matches(bot, before, PAGE)).await?;
    let of_bot = bot.map_or(String::new(), |bot| format!("&bot={bot}"));
    let earlier = matches.get(PAGE as usize - 1).map(|last| format!("before={}{of_bot}", last.number));
    Ok(visit.show("Matches", &List { matches, subject: bot, earlier }))
}

pub async fn watch_ladder(visit: Visit, Path(number): Path<LadderNumber>) -> Result<Response> {
    serve(visit, MatchId::Ladder(number), false).await
}

pub async fn save_ladder(visit: Visit, Path(number): Path<LadderNumber>) -> Result<Response> {
    serve(visit, MatchId::Ladder(number), true).await
}

pub async fn watch_final(visit: Visit, Path(number): Path<MatchNumber>) -> Result<Response> {
    serve(visit, MatchId::Final(number), false).await
}

pub async fn save_final(visit: Visit, Path(number): Path<MatchNumber>) -> Result<Response> {
    serve(visit, MatchId::Final(number), true).await
}

async fn serve(visit: Visit, id: MatchId, as_file: bool) -> Result<Response> {
    let medium = match (as_file, visit.is_api) {
        (true, _) => Medium::File,
        (false, true) => Medium::Json,
        (false, false) => Medium::Page,
    };
    let (reservation, contest, asker) = (visit.reserve()?, visit.site.contest.clone(), visit.person.clone());
    // It is seen through even if the client leaves, as a job that is dropped costs a worker.
    let screen = async move { contest.show(id, asker.as_ref(), medium).await.map(|shown| (shown, reservation)) };
    let (shown, reservation) = tokio::spawn(screen).await.map_err(Refusal::failure)??;
    let (path, file_name) = match id {
        MatchId::Ladder(number) => (format!("/matches/{number}"), format!("ladder-{number}.replay")),
        MatchId::Final(number) => (format!("/final/matches/{number}"), format!("final-{number}.replay")),
    };
    Ok(match medium {
        Medium::File => attachment(&file_name, reservation.hold(shown.bytes.clone())),
        Medium::Json => json(reservation.hold(shown.bytes.clone())),
        Medium::Page => {
            let watch = Watch { viewer: &String::from_utf8_lossy(&shown.bytes), path };
            html(reservation.hold(page(&visit.site.contest.charter.name, &shown.title, &watch, Frame::Viewer)))
        }
    })
}
