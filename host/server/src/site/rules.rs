//! The rules, the limits and the downloads.

use super::overview::Status;
use super::visit::{Visit, attachment};
use crate::Plan;
use crate::charter::Charter;
use crate::contest::Contest;
use crate::refusal::{Refusal, Result};
use crate::settings::Settings;
use crate::store::Kind;
use arena_play::{Error, Limits, Quantity};
use arena_tournament::{Format, StorageScope, Terms};
use askama::Template;
use axum::extract::{Path, State};
use axum::response::Response;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use serde::Serialize;
use std::sync::Arc;

const RULE_BOOKS: [(&str, &str); 5] = [
    ("blackfriday", include_str!("../../../../docs/games/blackfriday.md")),
    ("duel", include_str!("../../../../docs/games/duel.md")),
    ("frequency", include_str!("../../../../docs/games/frequency.md")),
    ("paint", include_str!("../../../../docs/games/paint.md")),
    ("spiders", include_str!("../../../../docs/games/spiders.md")),
];

#[derive(Template, Serialize)]
#[template(path = "contest.html")]
struct ContestView<'a> {
    name: &'a str,
    #[serde(flatten)]
    status: Status,
    terms: &'a Terms,
    needs_invitation: bool,
    languages: Vec<Kind>,
    bots_per_person: usize,
    upload_size: u64,
    uploads_per_hour: u32,
    files: Vec<&'a str>,
    #[serde(skip)]
    charter: &'a Charter,
    #[serde(skip)]
    rules: &'a str,
}

impl ContestView<'_> {
    fn limits(&self) -> impl Iterator<Item = (&str, Limits)> {
        [("Bots", self.terms.limits)].into_iter().chain(self.terms.script_limits.map(|limits| ("Scripts", limits)))
    }

    /// A rule that is a whole file is shown by its name.
    fn rule(&self, name: &str) -> String {
        let value = self.terms.rules.get(name).map(|value| value.get("file").unwrap_or(value));
        value.map(ToString::to_string).unwrap_or_default()
    }
}

pub async fn contest(visit: Visit) -> Result<Response> {
    let (charter, limits) = (&visit.contest.charter, &visit.contest.charter.settings.limits);
    let view = ContestView {
        name: &charter.name,
        status: Status::now(&visit.contest).await?,
        terms: &charter.terms,
        needs_invitation: charter.settings.invitations.is_some(),
        languages: charter.accepted().collect(),
        bots_per_person: limits.bots_per_person,
        upload_size: limits.upload,
        uploads_per_hour: limits.uploads_per_hour,
        files: visit.contest.downloads.keys().map(String::as_str).collect(),
        charter,
        rules: &visit.contest.site.rules,
    };
    Ok(visit.show("Rules", &view))
}

pub async fn file(State(contest): State<Arc<Contest>>, Path(name): Path<String>) -> Result<Response> {
    let (name, bytes) = contest.downloads.get_key_value(&name).ok_or_else(|| Refusal::missing("such file"))?;
    Ok(attachment(name, bytes.clone()))
}

/// The organiser's own text, and the game's rule book if it is built in.
pub fn render(plan: &Plan, settings: &Settings) -> Result<String, Error> {
    let read = |path| {
        let path = plan.file.folder().join(path);
        std::fs::read_to_string(&path).map_err(|why| Error::unreadable(&path, why).within("`contest.about`"))
    };
    let about = settings.about.as_ref().map(read).transpose()?;
    let book = RULE_BOOKS.iter().find(|(game, _)| *game == plan.game.id.name && plan.game.plugin.is_none());
    Ok(about.as_deref().into_iter().chain(book.map(|(_, text)| *text)).map(markdown).collect())
}

/// HTML in the text stays text, and a link to a file beside it, which is not served, becomes its label.
fn markdown(text: &str) -> String {
    let mut is_in_dead_link = false;
    let events = Parser::new_ext(text, Options::ENABLE_TABLES).filter_map(|event| match event {
        Event::Html(text) | Event::InlineHtml(text) => Some(Event::Text(text)),
        // Alignment would be written as an inline style, which the content security policy forbids.
        Event::Start(Tag::Table(columns)) => {
            Some(Event::Start(Tag::Table(vec![pulldown_cmark::Alignment::None; columns.len()])))
        }
        Event::Start(Tag::Link { ref dest_url, .. }) => {
            is_in_dead_link = !["https:", "http:", "mailto:", "/"].iter().any(|start| dest_url.starts_with(start));
            (!is_in_dead_link).then_some(event)
        }
        Event::End(TagEnd::Link) => (!is_in_dead_link).then_some(event),
        _ => Some(event),
    });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    html
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_game_has_its_rule_book() {
        for game in arena_play::Game::all_built_in() {
            assert!(RULE_BOOKS.iter().any(|(name, _)| *name == game.id.name), "{}", game.id.name);
        }
    }

    #[test]
    fn markup_and_dead_links_become_text() {
        let html = markdown("a <b>[b](javascript:x) [c](../c.md) [d](/ladder)");
        assert_eq!(html, "<p>a &lt;b&gt;b c <a href=\"/ladder\">d</a></p>\n");
    }
}
