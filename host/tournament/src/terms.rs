//! A tournament with everything resolved: what a results folder records, and what a commitment binds.

use arena_game_api::{Placing, RankBy, RuleValues};
use arena_play::{Bot, Contender, Digest, Entrant, Error, GameId, Limits, Namespace, Result, Seed, did_you_mean};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;
use unicode_normalization::UnicodeNormalization;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    #[default]
    FreeForAll,
    RoundRobin,
    Gauntlet,
    Swiss,
    Knockout,
}

impl Format {
    /// Whether later pairings depend on earlier results.
    pub fn has_stages(self) -> bool {
        matches!(self, Format::Swiss | Format::Knockout)
    }
}

impl std::fmt::Display for Format {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(f)
    }
}

/// How long a bot's storage lasts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum StorageScope {
    #[default]
    Tournament,
    Match,
}

/// All that is settled before the entries are known.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    pub game: GameId,
    pub rules: RuleValues,
    pub rank_by: RankBy,
    pub format: Format,
    /// In a free-for-all, in all. Otherwise for each pairing.
    pub matches: u64,
    /// In a free-for-all, how many sit at one table, if not everyone.
    pub seats: Option<usize>,
    /// In a Swiss tournament, if not the default.
    pub rounds: Option<u32>,
    pub storage: StorageScope,
    pub lanes: u32,
    pub limits: Limits,
    /// Set if the organiser has granted scripts other limits.
    pub script_limits: Option<Limits>,
    /// The hash that each language's interpreter must have.
    pub interpreters: BTreeMap<String, Digest>,
    /// Describes a value that appears only after entries close, and is mixed into the seed.
    pub public_value: Option<String>,
    pub cost_version: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub name: String,
    #[serde(flatten)]
    pub contender: Contender,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tournament {
    pub terms: Terms,
    /// By name, so that nobody can pick a schedule by reordering a file. A gauntlet's challenger comes first.
    pub entries: Vec<Entry>,
    pub disqualified: Vec<String>,
}

impl Entry {
    /// A name decides the schedule, so it must not depend on how a system spells accents.
    pub(crate) fn tidy_name(name: &str) -> String {
        name.trim().nfc().collect()
    }
}

impl Terms {
    /// What an organiser publishes before entries close. It binds them to the seed and these terms, and reveals neither.
    pub fn commitment(&self, secret: &Seed) -> Result<Digest> {
        if !secret.is_generated() {
            return Err(Error::input(
                "a commitment needs a generated seed, since any other could be guessed from it",
                "`arena seed` makes one",
            ));
        }
        Ok(Digest::of_value("arena commitment", &(secret, json(self))))
    }

    pub fn limits_for(&self, is_script: bool) -> Limits {
        self.script_limits.filter(|_| is_script).unwrap_or(self.limits)
    }

    /// A bot as it comes to a seat under these terms.
    pub fn entrant<'a>(&self, bot: &'a Bot, storage: Arc<Namespace>) -> Entrant<'a> {
        Entrant { bot, limits: self.limits_for(bot.script.is_some()), storage }
    }

    /// How many play in each match, in a field of `entries`.
    pub fn seats_for(&self, entries: usize) -> usize {
        if self.format == Format::FreeForAll { self.seats.unwrap_or(entries) } else { 2 }
    }

    /// What one match adds to an entry's standing under the game's own rule.
    pub fn merit(&self, placing: &Placing) -> f64 {
        match self.rank_by {
            RankBy::Score => placing.score as f64,
            _ if placing.won => 1.0,
            RankBy::Points if placing.rank == 1 => 0.5,
            _ => 0.0,
        }
    }
}

impl Tournament {
    /// Stands for everything that decides a match. `matches` is left out where raising it only appends.
    pub fn identity(&self) -> Digest {
        let matches = if self.terms.format.has_stages() { self.terms.matches } else { 0 };
        Digest::of_value(
            "arena tournament",
            &(json(&Terms { matches, ..self.terms.clone() }), json(&self.entries), &self.disqualified),
        )
    }

    pub fn seats(&self) -> usize {
        self.terms.seats_for(self.entries.len())
    }

    pub fn entry_called(&self, name: &str) -> Result<usize> {
        let names = || self.entries.iter().map(|entry| entry.name.as_str());
        let unknown = || Error::input(format!("there is no entry called `{name}`"), did_you_mean(name, names()));
        names().position(|known| known == Entry::tidy_name(name)).ok_or_else(unknown)
    }

    pub fn contenders(&self, entries: &[usize]) -> Vec<Contender> {
        entries.iter().map(|&entry| self.entries[entry].contender).collect()
    }

    /// Names the first thing in which `other` differs.
    pub(crate) fn difference(&self, other: &Tournament) -> String {
        let [ours, theirs] = [self, other].map(|tournament| serde_json::json!(tournament.terms));
        let mut keys = ours.as_object().into_iter().flat_map(|terms| terms.keys());
        let is_free = |key: &str| key == "matches" && !self.terms.format.has_stages();
        if let Some(key) = keys.find(|key| ours[key] != theirs[key] && !is_free(key)) {
            let extension = if key == "matches" { ", and Swiss and knockout cannot be extended" } else { "" };
            return format!("`{key}` differs{extension}");
        }
        let [ours, theirs] = [&self.entries, &other.entries];
        match ours.iter().find(|entry| !theirs.contains(entry)).or(theirs.iter().find(|entry| !ours.contains(entry))) {
            Some(entry) => format!("the entry `{}` differs", entry.name),
            None => "the entries differ".into(),
        }
    }
}

pub(crate) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("plain data")
}
