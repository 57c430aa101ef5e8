//! Every format there is.

use super::scheme::{Course, Scheme};
use super::{free_for_all, gauntlet, knockout, round_robin, swiss};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::fmt;

/// The first is the default.
static SCHEMES: &[&Scheme] =
    &[&free_for_all::SCHEME, &round_robin::SCHEME, &gauntlet::SCHEME, &swiss::SCHEME, &knockout::SCHEME];

#[derive(Clone, Copy)]
pub struct Format(&'static Scheme);

impl Format {
    pub fn all() -> impl Iterator<Item = Format> {
        SCHEMES.iter().copied().map(Format)
    }

    pub fn named(name: &str) -> Option<Format> {
        Format::all().find(|format| format.name() == name)
    }

    pub fn name(self) -> &'static str {
        self.0.name
    }

    /// Whether every match is between two entries, so that `matches` is for each pairing.
    pub fn is_paired(self) -> bool {
        self.0.is_paired
    }

    /// How many sit at one table, given the key `seats`. `None` if everyone does.
    pub fn fixed_seats(self, seats: Option<usize>) -> Option<usize> {
        if self.is_paired() { Some(2) } else { seats }
    }

    /// Whether the file's first entry has a part of its own.
    pub fn has_challenger(self) -> bool {
        self.0.has_challenger
    }

    /// Whether later pairings depend on earlier results.
    pub fn has_rounds(self) -> bool {
        matches!(self.0.course, Course::Rounds(_))
    }

    /// Whether it takes the key `rounds`.
    pub fn takes_rounds(self) -> bool {
        matches!(&self.0.course, Course::Rounds(rounds) if rounds.can_be_counted)
    }

    /// Whether its rounds narrow down to a final.
    pub fn is_bracket(self) -> bool {
        matches!(&self.0.course, Course::Rounds(rounds) if rounds.is_bracket)
    }

    /// What it ranks by, in words, unless that is the game's own rule.
    pub fn ranked_by(self) -> Option<&'static str> {
        match &self.0.course {
            Course::Fixed(_) => None,
            Course::Rounds(rounds) => Some(rounds.ranked_by),
        }
    }

    /// The edition of its draw that a new tournament gets, from 0.
    pub(crate) fn latest_edition(self) -> usize {
        match &self.0.course {
            Course::Fixed(_) => 0,
            Course::Rounds(rounds) => rounds.pair.len() - 1,
        }
    }

    pub(crate) fn scheme(self) -> &'static Scheme {
        self.0
    }
}

impl Default for Format {
    fn default() -> Format {
        Format(SCHEMES[0])
    }
}

impl PartialEq for Format {
    fn eq(&self, other: &Format) -> bool {
        self.name() == other.name()
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Serialize for Format {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for Format {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Format, D::Error> {
        let name = String::deserialize(deserializer)?;
        Format::named(&name).ok_or_else(|| serde::de::Error::custom(format!("there is no format called `{name}`")))
    }
}
