//! The rules, the limits and the downloads.

use crate::layout::attachment;
use crate::refusal::{Refusal, Result};
use crate::site::Site;
use crate::status::Status;
use crate::visit::Visit;
use arena_contest::Charter;
use arena_library::FileKind;
use arena_play::{Limits, Quantity, StorageScope};
use arena_tournament::Terms;
use askama::Template;
use axum::body::Bytes;
use axum::extract::{Path, State};
use axum::response::Response;
use serde::Serialize;
use std::sync::Arc;

#[derive(Template, Serialize)]
#[template(path = "contest.html")]
struct ContestView<'a> {
    name: &'a str,
    #[serde(flatten)]
    status: Status,
    terms: &'a Terms,
    needs_invitation: bool,
    languages: Vec<FileKind>,
    bots_per_person: usize,
    upload_size: u64,
    uploads_per_hour: u32,
    files: Vec<&'a str>,
    #[serde(skip)]
    charter: &'a Charter,
    #[serde(skip)]
    rules: &'a str,
    #[serde(skip)]
    url: Option<&'a str>,
}

impl ContestView<'_> {
    fn limits(&self) -> impl Iterator<Item = (&str, Limits)> {
        [("Bots", self.terms.conditions.limits)]
            .into_iter()
            .chain(self.terms.conditions.script_limits.map(|limits| ("Scripts", limits)))
    }

    /// A rule that is a whole file is shown by its name.
    fn rule(&self, name: &str) -> String {
        let value = self.terms.rules.get(name).map(|value| value.get("file").unwrap_or(value));
        value.map(ToString::to_string).unwrap_or_default()
    }
}

pub async fn contest(visit: Visit) -> Result<Response> {
    let (site, charter) = (&visit.site, &visit.site.contest.charter);
    let view = ContestView {
        name: &charter.name,
        status: Status::now(site).await?,
        terms: &charter.terms,
        needs_invitation: charter.settings.invitations.is_some(),
        languages: charter.accepted().collect(),
        bots_per_person: charter.settings.limits.bots_per_person,
        upload_size: site.settings.upload,
        uploads_per_hour: site.settings.uploads_per_hour,
        files: site.contest.downloads.keys().map(String::as_str).collect(),
        charter,
        rules: &site.rules,
        url: site.settings.url.as_deref(),
    };
    Ok(visit.show("Rules", &view))
}

pub async fn file(State(site): State<Arc<Site>>, Path(name): Path<String>) -> Result<Response> {
    let (name, bytes) = site.contest.downloads.get_key_value(&name).ok_or_else(|| Refusal::missing("such file"))?;
    Ok(attachment(name, Bytes::from_owner(bytes.clone())))
}
