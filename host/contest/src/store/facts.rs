//! What a contest has one of. Each is stored as JSON, so its fields are a stored format.

use super::Store;
use super::database::damaged;
use crate::{BotId, Error, Life, Phase, Result, VersionId};
use arena_kit::Language;
use arena_library::FileKind;
use arena_play::{Blob, Digest, Seed};
use arena_tournament::Defaults;
use jiff::Timestamp;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub trait Fact: Serialize + DeserializeOwned {
    const KEY: &str;
}

/// What the organiser has committed to.
#[derive(Serialize, Deserialize)]
pub struct Promise {
    pub secret: Seed,
    pub commitment: Digest,
    /// As they were hashed. Release 0.1.0 could commit to terms that are not valid.
    pub terms: serde_json::Value,
    /// Release 0.1.0 recorded none.
    pub defaults: Option<Defaults>,
}

/// The deadline at the last start.
#[derive(Serialize, Deserialize)]
pub struct Deadline(pub Option<Timestamp>);

/// Who is in the final. A list that decides the schedule must not change once it is published.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Finalists {
    pub playing: Vec<Finalist>,
    /// The names of the bots that were suspended or disqualified by then.
    pub left_out: Vec<String>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Finalist {
    pub name: String,
    pub bot: BotId,
    pub version: VersionId,
    /// The hash of that version's file.
    pub digest: Digest,
    pub language: FileKind,
}

/// The result that was published with the seed.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Revelation {
    pub digest: Digest,
    /// Of the format's draw, so that a later release can play the same final again.
    pub edition: usize,
}

/// A [`Life`] as it is stored. Its entries are fixed if there are [`Finalists`].
#[derive(Default, Serialize, Deserialize)]
struct StoredLife {
    paused: bool,
    closed: bool,
    released: bool,
    public_value: Option<String>,
    revealed: bool,
}

impl Fact for Promise {
    const KEY: &str = "promise";
}

impl Fact for Deadline {
    const KEY: &str = "deadline";
}

impl Fact for Finalists {
    const KEY: &str = "finalists";
}

impl Fact for Revelation {
    const KEY: &str = "revelation";
}

impl Fact for StoredLife {
    const KEY: &str = "stage";
}

impl Store {
    pub(crate) fn fact<T: Fact>(&self) -> Result<Option<T>> {
        let json: Option<String> = self.one("SELECT value FROM facts WHERE key = ?", [T::KEY], |row| row.get(0))?;
        json.map(|json| serde_json::from_str(&json)).transpose().map_err(|why| damaged(T::KEY, why))
    }

    pub(crate) fn set_fact<T: Fact>(&self, fact: &T) -> Result<()> {
        self.run("REPLACE INTO facts VALUES (?, ?)", [T::KEY, &serde_json::to_string(fact).map_err(Error::failed)?])
    }

    /// `None` until the entries are fixed.
    pub fn finalists(&self) -> Result<Option<Finalists>> {
        self.fact()
    }

    /// As it has been recorded, which a deadline may have overtaken.
    pub(crate) fn life(&self) -> Result<Life> {
        let StoredLife { paused, closed, released, public_value, revealed } = self.fact()?.unwrap_or_default();
        let has_finalists = || self.one("SELECT 1 FROM facts WHERE key = ?", [Finalists::KEY], |_| Ok(()));
        let phase = if revealed {
            Phase::Over { public_value }
        } else if released {
            Phase::Final { public_value }
        } else if !closed {
            Phase::Open
        } else if has_finalists()?.is_some() {
            Phase::Fixed
        } else {
            Phase::Closing
        };
        Ok(Life { phase, is_paused: paused })
    }

    pub(crate) fn set_life(&self, life: &Life) -> Result<()> {
        let (released, public_value) = match &life.phase {
            Phase::Open | Phase::Closing | Phase::Fixed => (false, None),
            Phase::Final { public_value } | Phase::Over { public_value } => (true, public_value.clone()),
        };
        let (paused, closed, revealed) = (life.is_paused, !life.is_open(), life.is_over());
        self.set_fact(&StoredLife { paused, closed, released, public_value, revealed })
    }

    pub(crate) fn advance_to(&self, phase: Phase) -> Result<()> {
        self.set_life(&Life { phase, ..self.life()? })
    }

    pub(crate) fn interpreter(&self, language: Language) -> Result<Option<Blob>> {
        let sql = "SELECT module FROM interpreters WHERE language = ?";
        self.one(sql, [language.name()], |row| Ok(Blob::new(row.get_ref(0)?.as_blob()?)))
    }

    pub(crate) fn set_interpreter(&self, language: Language, module: &[u8]) -> Result<()> {
        self.run("REPLACE INTO interpreters VALUES (?, ?)", (language.name(), module))
    }
}
