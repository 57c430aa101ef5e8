//! Terms with their entries: everything but the seed that decides a tournament.

use crate::invalid::MAX_NAME;
use crate::terms::frozen;
use crate::{EntryIndex, Invalid, Terms};
use arena_game_api::Seat;
use arena_play::{Code, Digest, Fingerprint, Game, Unknown};
use serde::{Deserialize, Serialize, Serializer};
use serde_json::json;
use std::collections::HashMap;
use unicode_normalization::UnicodeNormalization;

/// A bot in a tournament.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Entry {
    pub name: String,
    #[serde(flatten)]
    pub fingerprint: Fingerprint,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
#[non_exhaustive]
pub struct Tournament {
    pub terms: Terms,
    /// By name, so that nobody can pick a schedule by reordering a file. A challenger comes first.
    pub entries: Vec<Entry>,
    /// The names of the entries that were left out.
    pub disqualified: Vec<String>,
}

/// A tournament as it is read from a folder, which may be a stranger's.
#[derive(Deserialize)]
struct Unchecked {
    terms: Terms,
    entries: Vec<Entry>,
    disqualified: Vec<String>,
}

/// A name decides the schedule, so it must not depend on how a system spells accents.
pub(crate) fn tidy_name(name: &str) -> String {
    name.trim().nfc().collect()
}

impl Tournament {
    /// Puts `codes` in the order of the entries.
    pub fn new(
        terms: Terms,
        game: &Game,
        codes: &mut [Code],
        mut disqualified: Vec<String>,
    ) -> Result<Tournament, Invalid> {
        check_names(codes)?;
        terms.check_field(game, codes.len())?;
        codes[usize::from(terms.format.has_challenger())..].sort_by(|a, b| a.name.cmp(&b.name));
        disqualified.sort();
        let entry = |code: &Code| Entry {
            name: code.name.clone(),
            fingerprint: Fingerprint::new(code, terms.conditions.limits_of(code)),
        };
        Ok(Tournament { entries: codes.iter().map(entry).collect(), terms, disqualified })
    }

    /// Stands for everything that decides any one match.
    pub fn identity(&self) -> Digest {
        let (terms, entries) = (self.terms.essence().to_string(), json!(self.entries).to_string());
        Digest::of_value("arena tournament", &(terms, entries, &self.disqualified))
    }

    pub fn seats(&self) -> usize {
        self.terms.seats_for(self.entries.len())
    }

    pub fn total_matches(&self) -> u64 {
        self.terms.total_matches(self.entries.len())
    }

    pub fn everyone(&self) -> Vec<EntryIndex> {
        EntryIndex::all(self.entries.len()).collect()
    }

    pub fn entry_called(&self, name: &str) -> Result<EntryIndex, Unknown> {
        let names = || self.entries.iter().map(|entry| entry.name.as_str());
        let tidy = tidy_name(name);
        names().position(|known| known == tidy).map(EntryIndex).ok_or_else(|| Unknown::new(name, names()))
    }

    /// Of a match between `entries`, from which some seats may be `absent`.
    pub fn fingerprints(&self, entries: &[EntryIndex], absent: &[Seat]) -> Vec<Fingerprint> {
        let fingerprint = |(seat, &entry): (Seat, &EntryIndex)| match self.entries[entry].fingerprint {
            fingerprint if absent.contains(&seat) => fingerprint.absent(),
            fingerprint => fingerprint,
        };
        Seat::all(entries.len()).zip(entries).map(fingerprint).collect()
    }

    /// Names the first thing that gives `other` another [`identity`](Self::identity), if it has another.
    pub(crate) fn difference(&self, other: &Tournament) -> Option<String> {
        if self.identity() == other.identity() {
            return None;
        }
        let [ours, theirs] = [&self.entries, &other.entries];
        let odd_entry = || {
            let only_ours = ours.iter().find(|entry| !theirs.contains(entry));
            only_ours.or_else(|| theirs.iter().find(|entry| !ours.contains(entry)))
        };
        Some(match frozen::first_difference(&self.terms.essence(), &other.terms.essence()) {
            Some(key) if key == "matches" => {
                format!("`matches` differs, and a {} tournament cannot be extended", self.terms.format)
            }
            Some(key) => format!("`{key}` differs"),
            None => odd_entry().map_or("the entries differ".into(), |odd| format!("the entry `{}` differs", odd.name)),
        })
    }
}

fn check_names(codes: &[Code]) -> Result<(), Invalid> {
    let mut seen = HashMap::new();
    for Code { name, label, .. } in codes {
        if name.trim().is_empty() || name.chars().count() > MAX_NAME {
            return Err(Invalid::BadName { label: label.clone() });
        }
        if let Some(first) = seen.insert(name, label) {
            return Err(Invalid::SameName { name: name.clone(), first: first.clone(), second: label.clone() });
        }
    }
    Ok(())
}

impl TryFrom<Unchecked> for Tournament {
    type Error = Invalid;

    fn try_from(Unchecked { terms, entries, disqualified }: Unchecked) -> Result<Tournament, Invalid> {
        terms.check_size(entries.len())?;
        // Their order decides the schedule, so any other would let an organiser choose one.
        let (challenger, others) = entries.split_at(terms.format.has_challenger().into());
        let is_twice = |first: &Entry| others.iter().any(|other| other.name == first.name);
        if !others.is_sorted_by(|a, b| a.name < b.name) || challenger.iter().any(is_twice) {
            return Err(Invalid::Unsorted);
        }
        Ok(Tournament { terms, entries, disqualified })
    }
}

/// This is frozen, as the terms are.
impl Serialize for Entry {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Entry { name, fingerprint: Fingerprint { module, script, limits } } = self;
        json!({ "name": name, "module": module, "script": script, "limits": frozen::limits(limits) })
            .serialize(serializer)
    }
}
