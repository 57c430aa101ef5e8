//! A bot's page, and what only its owner and the organiser may fetch.

use crate::layout::attachment;
use crate::refusal::{Refusal, Result};
use crate::visit::Visit;
use arena_contest::{BotId, Contest, LadderMatch, Listing, State, Store, Version, check_changeable};
use arena_play::Quantity;
use arena_tournament::{MatchNumber, Row, TrialReport};
use askama::Template;
use axum::extract::{Path, Query};
use axum::response::Response;
use serde::{Deserialize, Serialize};

const MATCHES_SHOWN: u32 = 15;

#[derive(Template, Serialize)]
#[template(path = "bot.html")]
struct BotView<'a> {
    #[serde(flatten)]
    bot: Listing,
    standing: Option<&'a Row>,
    matches: Vec<LadderMatch>,
    /// The first few, once the final is over.
    final_matches: &'a [MatchNumber],
    #[serde(flatten)]
    private: Option<Private>,
    #[serde(skip)]
    may_change: bool,
}

#[derive(Serialize)]
struct Private {
    versions: Vec<Version>,
    storage: Vec<StoredKey>,
}

#[derive(Serialize)]
struct StoredKey {
    key: String,
    size: u64,
}

impl StoredKey {
    fn encoded(&self) -> impl std::fmt::Display {
        percent_encoding::utf8_percent_encode(&self.key, percent_encoding::NON_ALPHANUMERIC)
    }
}

#[derive(Template, Serialize)]
#[template(path = "version.html")]
struct VersionView {
    bot: Listing,
    version: Version,
    report: Option<TrialReport>,
    #[serde(skip)]
    described: Option<String>,
}

#[derive(Deserialize)]
pub struct Key {
    key: String,
}

pub async fn bot(visit: Visit, Path(id): Path<BotId>) -> Result<Response> {
    let (contest, person) = (&visit.site.contest, visit.person.clone());
    let read = move |contest: &Contest, store: &Store| {
        let bot = store.bot(id)?;
        let matches = store.latest_matches(Some(id), None, MATCHES_SHOWN)?;
        let person = person.filter(|person| person.is_privy_to(bot.owner));
        let private = person.as_ref().map(|_| private(store, id)).transpose()?;
        let is_owner = person.is_some_and(|person| !person.is_organiser());
        let may_change = is_owner && contest.life(store)?.check_open().and(check_changeable(&bot)).is_ok();
        Ok(BotView { bot, standing: None, matches, final_matches: &[], private, may_change })
    };
    let view = contest.read(read).await?;
    let (board, verdict) = (contest.board(), contest.verdict());
    let standing = board.row_of(view.bot.version_id);
    let final_matches = verdict.as_ref().map_or(&[][..], |verdict| verdict.matches_of(&view.bot));
    Ok(visit.show(&view.bot.name.clone(), &BotView { standing, final_matches, ..view }))
}

fn private(store: &Store, id: BotId) -> arena_contest::Result<Private> {
    let keys = store.stored_sizes(id)?.into_iter().map(|(key, size)| StoredKey { key, size: size.into() });
    Ok(Private { versions: store.versions(id)?, storage: keys.collect() })
}

/// Reads something of a bot that only its owner and the organiser may see.
async fn confide<T: Send + 'static>(
    visit: &Visit,
    id: BotId,
    read: impl FnOnce(&Store, Listing) -> arena_contest::Result<T> + Send + 'static,
) -> Result<T> {
    Ok(visit.site.contest.confide(visit.signed_in()?.clone(), id, read).await?)
}

pub async fn version(visit: Visit, Path((id, number)): Path<(BotId, u32)>) -> Result<Response> {
    let describe = visit.site.describe;
    let read = move |store: &Store, bot| {
        let version = store.version(id, number)?;
        let report = store.report(version.id)?;
        Ok(VersionView { bot, version, described: report.as_ref().map(describe), report })
    };
    let view = confide(&visit, id, read).await?;
    Ok(visit.show(&format!("{}, version {number}", view.bot.name), &view))
}

pub async fn code(visit: Visit, Path((id, number)): Path<(BotId, u32)>) -> Result<Response> {
    let reservation = visit.reserve()?;
    let read = move |store: &Store, bot| Ok((bot, store.file(store.version(id, number)?.id)?));
    let (bot, file): (Listing, _) = confide(&visit, id, read).await?;
    Ok(attachment(&format!("{}.{}", bot.own_name(), file.kind.extension()), reservation.hold(file.bytes)))
}

pub async fn stored_value(visit: Visit, Path(id): Path<BotId>, Query(Key { key }): Query<Key>) -> Result<Response> {
    let reservation = visit.reserve()?;
    let read = move |store: &Store, _| store.stored_value(id, &key);
    let value = confide(&visit, id, read).await?.ok_or_else(|| Refusal::missing("such key"))?;
    Ok(attachment("value", reservation.hold(value)))
}

pub async fn play_version(visit: Visit, Path((id, number)): Path<(BotId, u32)>) -> Result<Response> {
    let owner = visit.entrant()?.id;
    // It moves the ladder as much as an upload does.
    visit.site.count_upload(owner)?;
    Ok(visit.done(&format!("/bots/{id}"), visit.site.contest.choose_version(owner, id, number).await?))
}

pub async fn withdraw(visit: Visit, Path(id): Path<BotId>) -> Result<Response> {
    Ok(visit.done("/me", visit.site.contest.withdraw(visit.entrant()?.id, id).await?))
}
