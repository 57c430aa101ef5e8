//! The ladder's page.

use crate::layout::{Frame, html, is_api, page};
use crate::refusal::{Refusal, Result};
use crate::site::{LadderPage, Site};
use crate::status::Status;
use arena_contest::{Board, BotId, Listing};
use arena_http::json;
use arena_tournament::{Row, Standings};
use arena_web::standings_table;
use askama::Template;
use axum::extract::State;
use axum::http::Uri;
use axum::response::Response;
use serde::Serialize;
use std::sync::{Arc, PoisonError};

/// A row of standings, with the bot that it is of.
#[derive(Serialize)]
pub struct Line<'a> {
    id: BotId,
    version: u32,
    #[serde(flatten)]
    row: &'a Row,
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

/// `bots` is by entry.
pub fn lines<'a>(standings: &'a Standings, bots: &[Listing]) -> Vec<Line<'a>> {
    let line = |row: &'a Row| Line { id: bots[row.entry.0].id, version: bots[row.entry.0].version, row };
    standings.standings.iter().map(line).collect()
}

/// Gives the page of a row's bot. `bots` is by entry.
pub fn address(bots: &[Listing]) -> impl Fn(&Row) -> String {
    |row| format!("/bots/{}", bots[row.entry.0].id)
}

pub async fn ladder(State(site): State<Arc<Site>>, uri: Uri) -> Result<Response> {
    let mut kept = site.ladder.lock().unwrap_or_else(PoisonError::into_inner);
    let board = site.contest.board();
    let current = kept.take().filter(|kept| Arc::ptr_eq(&kept.board, &board));
    let current = kept.insert(current.map_or_else(|| render(&site, board), Ok)?);
    Ok(if is_api(&uri) { json(current.json.clone()) } else { html(current.page.clone()) })
}

fn render(site: &Site, board: Arc<Board>) -> Result<LadderPage> {
    let (Board { standings, bots, life }, charter) = (&*board, &site.contest.charter);
    let (status, table) = (Status::of(charter, life), standings_table(standings, &address(bots)));
    let view = LadderView { status, matches: standings.matches, standings: lines(standings, bots), table };
    let json = serde_json::to_vec(&view).map_err(Refusal::failure)?.into();
    let page = page(&charter.name, "Ladder", &view, Frame::Titled).into();
    Ok(LadderPage { board, page, json })
}
