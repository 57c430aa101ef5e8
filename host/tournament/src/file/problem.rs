//! What can be wrong in a tournament file.

use super::place::KeyPath;
use crate::Invalid;
use arena_play::Unknown;

/// A problem, and the key that has it. The file turns that into a line.
#[derive(Debug)]
pub struct Mistake {
    pub(super) key: KeyPath,
    pub(super) problem: Box<Problem>,
}

#[derive(Debug, thiserror::Error)]
pub enum Problem {
    /// `line` is the text of the line that is not TOML.
    #[error("{why}")]
    Syntax { why: String, line: String },

    #[error("this is not KEY=VALUE for a key of the tournament file")]
    MalformedOverride,

    #[error("this does not apply to a single match")]
    NotForOneMatch,

    #[error("unknown key `{}`", .0.name)]
    UnknownKey(Unknown),

    /// A key that belongs at the top was added at the end of the file, where it fell into the last table.
    #[error("`{0}` is inside a table")]
    Misplaced(String),

    #[error("the key `{0}` is missing")]
    Missing(&'static str),

    #[error("unknown value `{}`", .0.name)]
    UnknownValue(Unknown),

    #[error("expected {expected}, not `{found}`")]
    Unexpected { expected: String, found: String },

    #[error("`{0}` is one table, and must be a list of them")]
    NotAList(&'static str),

    /// A bare number that is far too small for what it counts. The usual unit was probably meant.
    #[error("`{key} = {amount}` has no unit, and so means {amount} {bare_unit}, which is too little for any bot")]
    NeedsUnit { key: &'static str, amount: u64, bare_unit: &'static str, usual_unit: &'static str },

    #[error("the pattern `{pattern}` {why}")]
    Pattern { pattern: String, why: String },

    #[error("the challenger is disqualified")]
    NoChallenger,

    #[error(transparent)]
    Unreadable(#[from] arena_disk::Error),

    #[error(transparent)]
    Invalid(#[from] Invalid),
}

impl Mistake {
    pub fn new(key: &[&str], problem: impl Into<Problem>) -> Mistake {
        Mistake { key: key.iter().map(ToString::to_string).collect(), problem: Box::new(problem.into()) }
    }
}

impl From<Invalid> for Mistake {
    fn from(invalid: Invalid) -> Mistake {
        use arena_play::Error::{BadRule, UnknownRule};
        let key = match &invalid {
            Invalid::Misapplied { key, .. } | Invalid::OutOfRange(key) => vec![key.to_string()],
            Invalid::OneSeat => vec!["seats".into()],
            Invalid::Table { format, .. } => vec![if format.is_paired() { "format" } else { "seats" }.into()],
            Invalid::TooFewMatches { .. } | Invalid::TooManyMatches(_) => vec!["matches".into()],
            Invalid::Rules(UnknownRule { rule: Unknown { name: rule, .. }, .. } | BadRule { rule: Some(rule), .. }) => {
                vec!["rules".into(), rule.clone()]
            }
            _ => Vec::new(),
        };
        Mistake { key, problem: Box::new(invalid.into()) }
    }
}
