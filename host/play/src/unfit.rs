//! Why a module is not let in. Its author must hear the same on the command line and on a contest's site.

use crate::Quantity;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize, thiserror::Error)]
#[error("{label} {flaw}")]
pub struct Unfit {
    pub label: String,
    pub flaw: Flaw,
}

/// Each message reads on from the module's label.
#[derive(Clone, Debug, Serialize, Deserialize, thiserror::Error)]
pub enum Flaw {
    /// It breaks one of the sandbox's rules, each of which has its own remedy.
    #[error("{problem}")]
    Inadmissible { problem: String, remedy: String },

    #[error("is not a bot: it exports neither `arena_turn` with `arena_block`, nor `_start`")]
    NotABot,

    #[error("is saved as UTF-16, and a script must be UTF-8")]
    Utf16,

    #[error("is not a game plugin: {0}")]
    NotAPlugin(String),

    #[error("was built for {built_for:.64}, not {game}")]
    OtherGame { built_for: String, game: String },

    #[error("was built for another version of {game}")]
    OtherVersion { game: String },

    #[error(
        "starts with {} of memory, and the limit is {}",
        Quantity::show_bytes(*needs),
        Quantity::show_bytes(*limit)
    )]
    TooMuchMemory { needs: u64, limit: u64 },
}

impl Flaw {
    /// What the module's author can do.
    pub fn remedy(&self) -> &str {
        match self {
            Flaw::Inadmissible { remedy, .. } => remedy,
            Flaw::NotABot => "build it with an SDK or as a WASI command; see docs/bots.md",
            Flaw::Utf16 => "save it again with the encoding UTF-8",
            Flaw::NotAPlugin(_) => "docs/plugins.md shows how to write one",
            Flaw::OtherGame { .. } | Flaw::OtherVersion { .. } => "build it again for this game",
            Flaw::TooMuchMemory { .. } => "link it with a smaller stack or initial memory, or raise `limits.memory`",
        }
    }
}
