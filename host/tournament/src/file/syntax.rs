//! The keys of a tournament file, and the forms that their values may take.

use crate::{Format, StorageScope};
use arena_game_api::RuleValues;
use arena_play::{Digest, Quantity};
use serde::de::{DeserializeOwned, Error, IntoDeserializer};
use serde::{Deserialize, Deserializer};
use toml::Value;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Keys {
    pub game: String,
    #[serde(default, deserialize_with = "word")]
    pub format: Format,
    pub matches: Option<Count<1_000_000_000>>,
    pub seats: Option<Count<255>>,
    pub rounds: Option<Count<1_000>>,
    #[serde(default, deserialize_with = "word")]
    pub storage: StorageScope,
    pub lanes: Option<Count<1_024>>,
    pub public_value: Option<String>,
    #[serde(default)]
    pub rules: RuleValues,
    #[serde(default)]
    pub limits: LimitKeys,
    #[serde(default)]
    pub interpreters: InterpreterKeys,
    #[serde(default)]
    pub bots: Vec<BotKeys>,
    /// For `arena serve`, which reads it with [`TournamentFile::section`](super::TournamentFile::section).
    pub contest: Option<toml::Table>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LimitKeys {
    #[serde(deserialize_with = "fuel")]
    pub startup: Option<u64>,
    #[serde(deserialize_with = "fuel")]
    pub turn: Option<u64>,
    #[serde(deserialize_with = "fuel")]
    pub bank: Option<u64>,
    #[serde(deserialize_with = "bytes")]
    pub memory: Option<u64>,
    #[serde(deserialize_with = "bytes")]
    pub storage: Option<u64>,
    #[serde(deserialize_with = "milliseconds")]
    pub guard: Option<u64>,
    pub scripts: Option<Box<LimitKeys>>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct InterpreterKeys {
    pub javascript: Option<Digest>,
    pub python: Option<Digest>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BotKeys {
    pub path: String,
    pub name: Option<String>,
    pub copies: Option<Count<{ crate::field::MAX_ENTRIES as u64 }>>,
    #[serde(default)]
    pub disqualified: bool,
}

/// A whole number from 1 to `MOST`, however it is spelt.
#[derive(Clone, Copy, Debug)]
pub struct Count<const MOST: u64>(pub u64);

impl<'de, const MOST: u64> Deserialize<'de> for Count<MOST> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = text(deserializer)?;
        let number = text
            .trim()
            .parse::<f64>()
            .ok()
            .filter(|number| number.fract() == 0.0 && (1.0..=MOST as f64).contains(number));
        number
            .map(|number| Count(number as u64))
            .ok_or_else(|| Error::custom(format!("expected a whole number from 1 to {MOST}, not `{text}`")))
    }
}

fn text<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    Ok(match Value::deserialize(deserializer)? {
        Value::String(text) => text,
        other => other.to_string(),
    })
}

fn word<'de, D: Deserializer<'de>, T: DeserializeOwned>(deserializer: D) -> Result<T, D::Error> {
    T::deserialize(text(deserializer)?.trim().to_lowercase().replace([' ', '_'], "-").into_deserializer())
}

fn amount<'de, D: Deserializer<'de>>(quantity: Quantity, deserializer: D) -> Result<Option<u64>, D::Error> {
    let text = text(deserializer)?;
    quantity.parse(&text).map(Some).map_err(|expected| Error::custom(format!("expected {expected}, not `{text}`")))
}

fn fuel<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<u64>, D::Error> {
    amount(Quantity::FUEL, deserializer)
}

fn bytes<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<u64>, D::Error> {
    amount(Quantity::BYTES, deserializer)
}

fn milliseconds<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<u64>, D::Error> {
    amount(Quantity::MILLISECONDS, deserializer)
}
