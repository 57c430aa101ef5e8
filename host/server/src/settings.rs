//! The `[contest]` table of a tournament file. None of it is part of the commitment, so it may change at any restart.

use arena_http as http;
use arena_play::Quantity;
use arena_tournament::MAX_ENTRIES;
use axum::http::Uri;
use jiff::Timestamp;
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use std::net::IpAddr;
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::Duration;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub name: Option<String>,
    /// A Markdown file for the rules page.
    pub about: Option<PathBuf>,
    /// Where the public reaches the site.
    #[serde(deserialize_with = "origin")]
    pub url: Option<String>,
    #[serde(deserialize_with = "moment")]
    pub deadline: Option<Timestamp>,
    /// Without a list, anyone may sign up.
    #[serde(deserialize_with = "codes")]
    pub invitations: Option<Vec<String>>,
    #[serde(rename = "final")]
    pub final_start: FinalStart,
    pub proxies: Vec<IpAddr>,
    pub ladder: LadderSettings,
    pub limits: SiteLimits,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FinalStart {
    #[default]
    Automatic,
    Manual,
}

#[derive(Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LadderSettings {
    /// How long each worker waits between matches while no entry is uncertain.
    #[serde(deserialize_with = "duration")]
    pub rest: Duration,
    /// How many of the latest matches count.
    pub history: NonZeroU32,
    /// The disk space for replays.
    #[serde(deserialize_with = "bytes")]
    pub replays: u64,
}

impl Default for LadderSettings {
    fn default() -> LadderSettings {
        let history = const { NonZeroU32::new(20_000).unwrap() };
        LadderSettings { rest: Duration::from_secs(1), history, replays: 1 << 30 }
    }
}

#[derive(Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SiteLimits {
    pub people: u32,
    #[serde(deserialize_with = "entries")]
    pub entries: usize,
    pub bots_per_person: usize,
    #[serde(deserialize_with = "bytes")]
    pub upload: u64,
    #[serde(deserialize_with = "bytes")]
    pub disk_per_person: u64,
    #[serde(deserialize_with = "bytes")]
    pub free_disk: u64,
    #[serde(deserialize_with = "positive")]
    pub queue: u16,
    #[serde(deserialize_with = "positive")]
    pub requests_per_minute: u32,
    pub signups_per_hour: u32,
    pub uploads_per_hour: u32,
    #[serde(deserialize_with = "positive")]
    pub connections: usize,
    #[serde(deserialize_with = "positive")]
    pub connections_per_client: usize,
    #[serde(deserialize_with = "duration")]
    pub header_time: Duration,
    #[serde(deserialize_with = "duration")]
    pub body_time: Duration,
    #[serde(deserialize_with = "duration")]
    pub trial_time: Duration,
}

impl Default for SiteLimits {
    fn default() -> SiteLimits {
        let http::Limits { connections, connections_per_client, header_time, body_time, .. } = http::Limits::default();
        SiteLimits {
            people: 1_000,
            entries: 1_000,
            bots_per_person: 3,
            upload: 8 << 20,
            disk_per_person: 32 << 20,
            free_disk: 256 << 20,
            queue: 32,
            requests_per_minute: 1_200,
            signups_per_hour: 20,
            uploads_per_hour: 30,
            connections,
            connections_per_client,
            header_time,
            body_time,
            trial_time: Duration::from_secs(15),
        }
    }
}

impl Settings {
    pub fn listener(&self) -> http::Limits {
        let SiteLimits { connections, connections_per_client, header_time, body_time, .. } = self.limits;
        http::Limits { connections, connections_per_client, header_time, body_time, proxies: self.proxies.clone() }
    }

    pub fn is_https(&self) -> bool {
        self.url.as_ref().is_some_and(|url| url.starts_with("https:"))
    }
}

fn parsed<'de, D: Deserializer<'de>, T>(
    deserializer: D,
    parse: impl FnOnce(&str) -> Result<T, &'static str>,
) -> Result<T, D::Error> {
    let text = match toml::Value::deserialize(deserializer)? {
        toml::Value::String(text) => text,
        toml::Value::Datetime(moment) => moment.to_string(),
        other => other.to_string(),
    };
    parse(text.trim()).map_err(|expected| Error::custom(format!("expected {expected}, not `{text}`")))
}

/// With none of these, nobody could use the site.
fn positive<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default + PartialEq>(
    deserializer: D,
) -> Result<T, D::Error> {
    Some(T::deserialize(deserializer)?)
        .filter(|count| *count != T::default())
        .ok_or(Error::custom("expected at least 1"))
}

fn entries<'de, D: Deserializer<'de>>(deserializer: D) -> Result<usize, D::Error> {
    let too_many = || Error::custom(format!("expected at most {MAX_ENTRIES}, which is a tournament's limit"));
    Some(usize::deserialize(deserializer)?).filter(|entries| *entries <= MAX_ENTRIES).ok_or_else(too_many)
}

fn codes<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Vec<String>>, D::Error> {
    let codes = Vec::<String>::deserialize(deserializer)?;
    if codes.iter().any(|code| code.trim().is_empty()) {
        return Err(Error::custom("an empty code would let anyone in"));
    }
    Ok(Some(codes))
}

fn bytes<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
    // A disk is larger than any size that a bot may be granted, so a bare number has no upper limit.
    parsed(deserializer, |text| text.parse().or_else(|_| Quantity::BYTES.parse(text)))
}

fn duration<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Duration, D::Error> {
    parsed(deserializer, |text| Quantity::MILLISECONDS.parse(text).map(Duration::from_millis))
}

fn moment<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Timestamp>, D::Error> {
    parsed(deserializer, |text| {
        text.parse().map(Some).or(Err("a date and time with its offset from UTC, such as 2030-06-01T18:00:00+02:00"))
    })
}

/// As a browser writes it in `Origin`.
fn origin<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    parsed(deserializer, |text| {
        let is_root = |uri: Uri| matches!(uri.scheme_str(), Some("http" | "https")) && uri.path() == "/";
        let origin = text.parse().is_ok_and(is_root).then(|| Some(text.trim_end_matches('/').to_lowercase()));
        origin.ok_or("an address with no path, such as \"https://contest.example.org\"")
    })
}
