//! The site's own keys in the `[contest]` table. Any of them may change at a restart.

use arena_contest::read_size;
use arena_http as http;
use arena_tournament::TournamentFile;
use arena_tournament::file::{Mistake, Section};
use axum::http::Uri;
use std::path::Path;

const MAX_ABOUT: u64 = 4 << 20;

pub struct Settings {
    /// The organiser's text for the rules page, in Markdown.
    pub about: Option<String>,
    /// Where the public reaches the site, as a browser writes it in `Origin`.
    pub url: Option<String>,
    pub listener: http::Limits,
    /// The size of one file.
    pub upload: u64,
    pub requests_per_minute: u32,
    pub signups_per_hour: u32,
    pub uploads_per_hour: u32,
}

impl Settings {
    /// Reads the whole table, which the contest and its site share.
    pub fn read(file: &TournamentFile) -> arena_tournament::Result<(arena_contest::Settings, Settings)> {
        file.contest(|contest| {
            let mut limits = contest.section("limits")?;
            let both = (
                arena_contest::Settings::read(contest, &mut limits)?,
                Settings::read_own(contest, &mut limits, file.folder())?,
            );
            limits.finish().map(|()| both)
        })
    }

    fn read_own(contest: &mut Section, limits: &mut Section, folder: &Path) -> Result<Settings, Mistake> {
        let about = contest.text("about")?.map(|path| arena_disk::read_text(&folder.join(path), MAX_ABOUT));
        let usual = http::Limits::default();
        let most = u32::MAX as usize;
        Ok(Settings {
            about: about.transpose().map_err(|why| contest.mistake("about", why))?,
            url: contest.parsed("url", origin)?,
            listener: http::Limits {
                connections: limits.count("connections", 1..=most)?.unwrap_or(usual.connections),
                connections_per_client: limits
                    .count("connections_per_client", 1..=most)?
                    .unwrap_or(usual.connections_per_client),
                header_time: limits.duration("header_time")?.unwrap_or(usual.header_time),
                body_time: limits.duration("body_time")?.unwrap_or(usual.body_time),
                proxies: contest.list("proxies", |text| text.parse().or(Err("IP addresses")))?.unwrap_or_default(),
            },
            upload: read_size(limits, "upload")?.unwrap_or(8 << 20),
            requests_per_minute: limits.count("requests_per_minute", 1..=u32::MAX)?.unwrap_or(1_200),
            signups_per_hour: limits.count("signups_per_hour", 0..=u32::MAX)?.unwrap_or(20),
            uploads_per_hour: limits.count("uploads_per_hour", 0..=u32::MAX)?.unwrap_or(30),
        })
    }

    pub fn is_https(&self) -> bool {
        self.url.as_ref().is_some_and(|url| url.starts_with("https:"))
    }
}

fn origin(text: &str) -> Result<String, &'static str> {
    let is_root = |uri: Uri| matches!(uri.scheme_str(), Some("http" | "https")) && uri.path() == "/";
    let origin = text.parse().is_ok_and(is_root).then(|| text.trim_end_matches('/').to_lowercase());
    origin.ok_or("an address with no path, such as \"https://contest.example.org\"")
}
