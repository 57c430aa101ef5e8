//! Why terms, or a field under them, cannot be played.

use crate::Format;

pub const MAX_ENTRIES: usize = 2_000;
pub const MAX_NAME: usize = 100;
pub const MAX_MATCHES: u64 = 1_000_000_000;
pub const MAX_ROUNDS: u32 = 1_000;
pub const MAX_LANES: u32 = 1_024;

#[derive(Debug, thiserror::Error)]
pub enum Invalid {
    #[error("`{key}` does not apply to a {format} tournament")]
    Misapplied { key: &'static str, format: Format },

    #[error("`{0}` is out of range")]
    OutOfRange(&'static str),

    #[error("a tournament compares entries, so `seats` must be at least 2")]
    OneSeat,

    /// The game cannot seat the table that the format needs.
    #[error("{why}")]
    Table { format: Format, most_seats: usize, why: arena_play::Error },

    #[error(transparent)]
    Rules(arena_play::Error),

    #[error("a match of {game} needs {needed} players here, and the tournament has {entries}")]
    TooFewEntries { game: String, needed: usize, entries: usize },

    #[error("there are more entries than the limit of {MAX_ENTRIES}")]
    TooManyEntries,

    #[error("some entries would never play: {entries} entries at tables of {seats} need at least {least} matches")]
    TooFewMatches { entries: usize, seats: usize, least: u64 },

    #[error("this tournament has {0} matches, and the limit is {MAX_MATCHES}")]
    TooManyMatches(u64),

    #[error("the name of {label} must have 1 to {MAX_NAME} characters")]
    BadName { label: String },

    #[error("two entries are called `{name}`: {first} and {second}")]
    SameName { name: String, first: String, second: String },

    #[error("its entries are not in the order of their names")]
    Unsorted,
}

impl Invalid {
    /// For a table that a game would not set.
    pub(crate) fn of_table(why: arena_play::Error, format: Format) -> Invalid {
        match &why {
            arena_play::Error::Seats { seats: 1, .. } => Invalid::OneSeat,
            arena_play::Error::Seats { allowed, .. } => Invalid::Table { format, most_seats: *allowed.end(), why },
            _ => Invalid::Rules(why),
        }
    }
}
