//! The contest's own keys in the `[contest]` table. None is part of the commitment, so any may change at a restart.

use arena_play::Quantity;
use arena_tournament::MAX_ENTRIES;
use arena_tournament::file::{Mistake, Section};
use jiff::Timestamp;
use std::time::Duration;

pub struct Settings {
    pub name: Option<String>,
    pub deadline: Option<Timestamp>,
    /// Without a list, anyone may sign up.
    pub invitations: Option<Vec<String>>,
    /// Whether the final waits for the organiser, even if it needs no public value.
    pub is_final_manual: bool,
    pub ladder: LadderSettings,
    pub limits: Limits,
}

pub struct LadderSettings {
    /// How long each worker waits between matches while no entry is uncertain.
    pub rest: Duration,
    /// How many of the latest matches count.
    pub history: u32,
    /// The disk space for replays.
    pub replays: u64,
}

pub struct Limits {
    pub people: u32,
    pub entries: usize,
    pub bots_per_person: usize,
    pub disk_per_person: u64,
    pub free_disk: u64,
    pub queue: u16,
    pub trial_time: Duration,
}

impl Settings {
    /// Reads its own keys of `[contest]` and of `[contest.limits]`, and leaves the site's.
    pub fn read(contest: &mut Section, limits: &mut Section) -> Result<Settings, Mistake> {
        let moment = "a date and time with its offset from UTC, such as 2030-06-01T18:00:00+02:00";
        let code = |code: &str| match code {
            "" => Err("codes that are not empty, as an empty one would let anyone in"),
            code => Ok(code.to_string()),
        };
        Ok(Settings {
            name: contest.text("name")?,
            deadline: contest.parsed("deadline", |text| text.parse().or(Err(moment)))?,
            invitations: contest.list("invitations", code)?,
            is_final_manual: contest.choice("final", [("automatic", false), ("manual", true)])?.unwrap_or(false),
            ladder: LadderSettings::read(contest.section("ladder")?)?,
            limits: Limits {
                people: limits.count("people", 0..=u32::MAX)?.unwrap_or(1_000),
                entries: limits.count("entries", 0..=MAX_ENTRIES)?.unwrap_or(1_000),
                bots_per_person: limits.count("bots_per_person", 0..=u32::MAX as usize)?.unwrap_or(3),
                disk_per_person: read_size(limits, "disk_per_person")?.unwrap_or(32 << 20),
                free_disk: read_size(limits, "free_disk")?.unwrap_or(256 << 20),
                queue: limits.count("queue", 1..=u16::MAX)?.unwrap_or(32),
                trial_time: limits.duration("trial_time")?.unwrap_or(Duration::from_secs(15)),
            },
        })
    }
}

impl LadderSettings {
    fn read(mut ladder: Section) -> Result<LadderSettings, Mistake> {
        let settings = LadderSettings {
            rest: ladder.duration("rest")?.unwrap_or(Duration::from_secs(1)),
            history: ladder.count("history", 1..=u32::MAX)?.unwrap_or(20_000),
            replays: read_size(&mut ladder, "replays")?.unwrap_or(1 << 30),
        };
        ladder.finish().map(|()| settings)
    }
}

/// A disk is larger than any size that a bot may be granted, so a bare number of bytes has no upper limit.
pub fn read_size(section: &mut Section, key: &'static str) -> Result<Option<u64>, Mistake> {
    section.parsed(key, |text| text.parse().or_else(|_| Quantity::BYTES.parse(text)))
}
