//! What comes of playing a match.

use crate::{Change, Digest, Error, Namespace, Record};
use std::sync::Arc;

pub struct Played {
    pub record: Record,
    pub digest: Digest,
    /// By seat.
    pub storage: Vec<Stored>,
}

/// What one seat's storage has to do with other matches. Where storage ends with the match, that is nothing.
#[derive(Default)]
pub struct Stored {
    /// Whether the match could have gone otherwise, had earlier matches left other contents.
    pub used: bool,
    /// What the bot's next match must find changed.
    pub changes: Vec<Change>,
    /// Its size at the end of the match, whether or not it lasts.
    pub size: u64,
}

/// A match that stalled or failed.
#[derive(Debug)]
pub struct Unfinished {
    pub error: Error,
    /// By seat: [`Stored::used`], by the time that the match stopped.
    pub used_storage: Vec<bool>,
}

impl Stored {
    /// Brings a bot's storage up to date for its next match.
    pub fn apply_to(self, storage: &mut Arc<Namespace>) {
        for change in self.changes {
            Arc::make_mut(storage).apply(change);
        }
    }

    pub fn digest(changes: &[Change]) -> Option<Digest> {
        let hashed: Vec<_> =
            changes.iter().map(|(key, value)| (key, value.as_ref().map(|value| Digest::of(value)))).collect();
        (!hashed.is_empty()).then(|| Digest::of_value("arena storage", &hashed))
    }
}

impl From<Unfinished> for Error {
    fn from(unfinished: Unfinished) -> Error {
        unfinished.error
    }
}
