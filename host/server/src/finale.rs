//! The final's page.

use crate::ladder::{Line, address, lines};
use crate::layout::Frame;
use crate::refusal::Result;
use crate::status::Status;
use crate::visit::Visit;
use arena_contest::{Progress, Verdict};
use arena_play::Digest;
use arena_tournament::{Forfeit, Round};
use arena_web::standings_page;
use askama::Template;
use axum::response::Response;
use serde::Serialize;

#[derive(Template, Serialize)]
#[template(path = "final.html")]
struct FinalView<'a> {
    #[serde(flatten)]
    status: Status,
    played: u64,
    scheduled: Option<u64>,
    /// What the public value is to be.
    public_value_source: Option<&'a str>,
    /// Once they are fixed. They decide the schedule too, so they are shown before the public value is known.
    entries: Vec<PublishedEntry>,
    #[serde(flatten)]
    revealed: Option<Revealed<'a>>,
}

#[derive(Serialize)]
struct PublishedEntry {
    name: String,
    digest: Digest,
    language: &'static str,
}

#[derive(Serialize)]
struct Revealed<'a> {
    seed: &'a str,
    public_value: Option<&'a str>,
    digest: Option<Digest>,
    standings: Vec<Line<'a>>,
    disqualified: &'a [String],
    forfeits: &'a [Forfeit],
    rounds: &'a [Round],
    #[serde(skip)]
    verdict: &'a Verdict,
}

impl FinalView<'_> {
    /// The first page of the final's report.
    fn report(&self, Revealed { verdict, .. }: &Revealed) -> String {
        standings_page("Final", &verdict.standings, &address(&verdict.bots)).body
    }
}

pub async fn finale(visit: Visit) -> Result<Response> {
    let (contest, status) = (&visit.site.contest, Status::now(&visit.site).await?);
    let finalists =
        contest.read(|_, store| store.finalists()).await?.into_iter().flat_map(|finalists| finalists.playing);
    let entries = finalists
        .map(|finalist| PublishedEntry {
            name: finalist.name,
            digest: finalist.digest,
            language: finalist.language.into(),
        })
        .collect();
    let progress = contest.progress();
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
        forfeits: &verdict.standings.forfeits,
        rounds: &verdict.standings.rounds,
        verdict,
    });
    let public_value_source = contest.charter.terms.public_value.as_deref();
    let frame = if revealed.is_some() { Frame::Plain } else { Frame::Titled };
    Ok(visit.show_in(frame, "Final", &FinalView { status, entries, played, scheduled, public_value_source, revealed }))
}
