//! Where the contest stands: its phase, the ladder and the final.

use super::visit::{Frame, Visit, html, is_api, page};
use crate::contest::Contest;
use crate::finale::{Progress, Verdict};
use crate::ladder::Board;
use crate::refusal::{Refusal, Result};
use crate::store::{BotId, Listing, Stage, Store};
use arena_http::json;
use arena_play::Digest;
use arena_tournament::{Round, Row, Standings};
use arena_web::{standings_page, standings_table};
use askama::Template;
use axum::Json;
use axum::body::Bytes;
use axum::extract::State;
use axum::http::Uri;
use axum::response::{IntoResponse, Response};
use jiff::Timestamp;
use serde::Serialize;
use std::sync::Arc;

#[derive(Template, Serialize)]
#[template(path = "status.html")]
pub struct Status {
    pub phase: Phase,
    deadline: Option<Timestamp>,
    commitment: Digest,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    Open,
    Paused,
    Closed,
    Finished,
}

impl Status {
    pub fn at(contest: &Contest, stage: &Stage) -> Status {
        let phase = match (stage.revealed, contest.is_closed(stage), stage.paused) {
            (true, _, _) => Phase::Finished,
            (_, true, _) => Phase::Closed,
            (_, _, true) => Phase::Paused,
            _ => Phase::Open,
        };
        Status { phase, deadline: contest.charter.settings.deadline, commitment: contest.charter.commitment }
    }

    pub async fn now(contest: &Contest) -> Result<Status> {
        Ok(Status::at(contest, &contest.read(Store::stage).await?))
    }

    pub fn is_open(&self) -> bool {
        self.phase == Phase::Open
    }
}

/// The busiest page is made once for each change, so that serving it costs a copy.
#[derive(Default)]
pub struct LadderPage {
    pub board: Option<Arc<Board>>,
    page: Bytes,
    json: Bytes,
}

/// A row of standings, with the bot that it is of.
#[derive(Serialize)]
struct Line<'a> {
    id: BotId,
    version: u32,
    #[serde(flatten)]
    row: &'a Row,
}

/// `bots` is by entry.
fn lines<'a>(standings: &'a Standings, bots: &[Listing]) -> Vec<Line<'a>> {
    let line = |row: &'a Row| Line { id: bots[row.entry].id, version: bots[row.entry].version, row };
    standings.standings.iter().map(line).collect()
}

#[derive(Template, Serialize)]
#[template(path = "ladder.html")]
struct LadderView<'a> {
    #[serde(flatten)]
    status: Status,
    matches: u64,
    standings: Vec<Line<'a>>,
    #[serde(skip)]
    table: String,
}

#[derive(Template, Serialize)]
#[template(path = "final.html")]
struct FinalView<'a> {
    #[serde(flatten)]
    status: Status,
    played: u64,
    scheduled: Option<u64>,
    /// What the public value is to be.
    public_value_source: Option<&'a str>,
    /// Once entries have closed. They decide the schedule too, so they are shown before the public value is known.
    entries: Vec<Finalist>,
    #[serde(flatten)]
    revealed: Option<Revealed<'a>>,
}

#[derive(Serialize)]
struct Finalist {
    name: String,
    digest: Digest,
}

#[derive(Serialize)]
struct Revealed<'a> {
    seed: &'a str,
    public_value: Option<&'a str>,
    digest: Option<Digest>,
    standings: Vec<Line<'a>>,
    disqualified: &'a [String],
    rounds: &'a [Round],
    #[serde(skip)]
    verdict: &'a Verdict,
}

impl FinalView<'_> {
    /// The page that `arena report` would make.
    fn report(&self, Revealed { verdict, .. }: &Revealed) -> String {
        let (standings, entry_address) = (&verdict.standings, &address(&verdict.bots));
        standings_page("Final", standings, entry_address).body
    }
}

/// Gives the page of a row's bot. `bots` is by entry.
fn address(bots: &[Listing]) -> impl Fn(&Row) -> String {
    |row| format!("/bots/{}", bots[row.entry].id)
}

pub fn publish_ladder(contest: &Contest, store: &Store) -> Result<Arc<Board>> {
    let board = Arc::new(Board::of(store, &contest.charter.terms)?);
    let Board { standings, bots } = &*board;
    let (status, table) = (Status::at(contest, &store.stage()?), standings_table(standings, &address(bots)));
    let view = LadderView { status, matches: standings.matches, standings: lines(standings, bots), table };
    let json = serde_json::to_vec(&view).map_err(Refusal::failure)?.into();
    let page = page(contest, "Ladder", &view, Frame::Titled).into();
    contest.site.ladder.send_replace(LadderPage { board: Some(board.clone()), page, json });
    Ok(board)
}

pub async fn ladder(State(contest): State<Arc<Contest>>, uri: Uri) -> Response {
    let ladder = contest.site.ladder.borrow();
    if is_api(&uri) { json(ladder.json.clone()) } else { html(ladder.page.clone()) }
}

pub async fn finale(visit: Visit) -> Result<Response> {
    let (contest, status) = (&visit.contest, Status::now(&visit.contest).await?);
    let finalists = |store: &Store| {
        let roster = if store.stage()?.finalists.is_some() { store.roster()? } else { Vec::new() };
        let playing = roster.into_iter().filter(|bot| bot.state == crate::store::State::Active);
        playing.map(|bot| Ok(Finalist { digest: store.version(bot.id, bot.version)?.digest, name: bot.name })).collect()
    };
    let entries = contest.read(finalists).await?;
    let progress = contest.progress.borrow().clone();
    let (played, scheduled, verdict) = match &progress {
        Progress::Playing { done, wanted } => (*done, Some(*wanted), None),
        Progress::Finished(verdict) => (verdict.standings.matches, Some(verdict.standings.scheduled), Some(verdict)),
        _ => (0, None, None),
    };
    let revealed = verdict.map(|verdict| Revealed {
        seed: verdict.seeding.secret.reveal(),
        public_value: verdict.seeding.public_value.as_deref(),
        digest: verdict.standings.digest,
        standings: lines(&verdict.standings, &verdict.bots),
        disqualified: &verdict.standings.disqualified,
        rounds: &verdict.standings.rounds,
        verdict,
    });
    let public_value_source = contest.charter.terms.public_value.as_deref();
    let frame = if revealed.is_some() { Frame::Plain } else { Frame::Titled };
    Ok(visit.show_in(frame, "Final", &FinalView { status, entries, played, scheduled, public_value_source, revealed }))
}

/// Fails unless the database answers and the disk has room.
pub async fn health(State(contest): State<Arc<Contest>>) -> Result<Response> {
    let phase = Status::now(&contest).await?.phase;
    contest.check_disk()?;
    Ok(Json(serde_json::json!({ "ok": true, "phase": phase, "uploads_waiting": contest.uploads.waiting() }))
        .into_response())
}
