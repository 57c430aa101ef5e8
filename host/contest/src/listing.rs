//! People and their bots, as anyone may know them.

use crate::{BotId, PersonId, VersionId};
use arena_library::FileKind;
use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
pub struct Person {
    pub id: PersonId,
    pub name: String,
    pub banned: bool,
}

/// A contest's bot, at one of its versions.
#[derive(Clone, Debug, Serialize)]
pub struct Listing {
    pub id: BotId,
    /// `person/bot`, as standings and replays call it.
    pub name: String,
    #[serde(skip)]
    pub owner: PersonId,
    #[serde(skip)]
    pub version_id: VersionId,
    pub version: u32,
    pub language: FileKind,
    pub state: State,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    Active,
    /// The version in play stalled a match.
    Suspended,
    /// By name, or because its owner is banned.
    Disqualified,
    Withdrawn,
}

impl Person {
    pub fn is_organiser(&self) -> bool {
        self.id == PersonId::ORGANISER
    }

    /// Whether they may see the code, logs and storage of `owner`.
    pub fn is_privy_to(&self, owner: PersonId) -> bool {
        self.is_organiser() || (self.id == owner && !self.banned)
    }
}

impl Listing {
    /// Its name without its owner's.
    pub fn own_name(&self) -> &str {
        self.name.rsplit('/').next().unwrap_or_default()
    }
}

impl std::fmt::Display for State {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(f)
    }
}
