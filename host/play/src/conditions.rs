//! What bots may use in a match, and what they take away from it.

use crate::Code;
use arena_game_api::{Budgets, Fuel};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Conditions {
    pub storage: StorageScope,
    pub limits: Limits,
    /// Set if the organiser has granted scripts other limits.
    pub script_limits: Option<Limits>,
}

/// What one bot may use in one match. Replays and digests hold this in postcard, so it changes only with a new version.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Limits {
    pub startup: Fuel,
    pub turn: Fuel,
    pub bank: Fuel,
    /// In bytes, as is the quota.
    pub memory: u64,
    pub storage: u64,
}

/// How long a bot's storage lasts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum StorageScope {
    #[default]
    Tournament,
    Match,
}

impl Conditions {
    pub fn limits_for(&self, is_script: bool) -> Limits {
        self.script_limits.filter(|_| is_script).unwrap_or(self.limits)
    }

    pub fn limits_of(&self, code: &Code) -> Limits {
        self.limits_for(code.script.is_some())
    }

    /// The most memory that any bot may have.
    pub fn most_memory(&self) -> u64 {
        self.limits.memory.max(self.limits_for(true).memory)
    }
}

impl Limits {
    pub const DEFAULT_QUOTA: u64 = 1 << 20;

    pub fn new(Budgets { startup, turn, bank, memory }: Budgets, quota: u64) -> Limits {
        Limits { startup, turn, bank, memory, storage: quota }
    }
}

/// The same limits for every bot, with storage that lasts.
impl From<Limits> for Conditions {
    fn from(limits: Limits) -> Conditions {
        Conditions { storage: StorageScope::Tournament, limits, script_limits: None }
    }
}
