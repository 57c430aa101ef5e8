//! One match: the two doors, faults, plugin games and replays.
//!
//! A [`Game`] with rules and a number of seats is a [`Table`], and a table with its [`Conditions`] is a [`Venue`].
//! Every match is set up there: the venue admits each bot's [`Code`] as a [`Bot`], and seats the bots in a [`Match`].
//! Playing it gives a [`Record`], which is all that a [`Replay`] needs.

pub mod audit;
mod bot;
mod bounded;
mod code;
mod conditions;
pub mod conformance;
mod detail;
mod digest;
mod doors;
mod error;
mod game;
mod in_play;
mod loader;
mod r#match;
mod mismatch;
mod outcome;
mod playback;
mod player;
mod plugin;
mod quantity;
mod record;
mod replay;
mod script;
mod seed;
mod unfit;
mod unknown;
mod venue;

pub use arena_sandbox::{
    Change, Compiler, Guard, MAX_MODULE_SIZE, Namespace, Settings, THREAD_STACK, Tuning, compile_as_child, cost,
    help_as_child,
};
pub use bot::{Bot, Door};
pub use code::{Blob, Code};
pub use conditions::{Conditions, Limits, StorageScope};
pub use detail::{Detail, FaultReport, SeatDetail, TurnDetail};
pub use digest::Digest;
pub use error::{Error, Result, Stall};
pub use game::{Game, GameId, Table};
pub use loader::Loader;
pub use r#match::Match;
pub use mismatch::Mismatch;
pub use outcome::{Played, Stored, Unfinished};
pub use playback::Playback;
pub use quantity::Quantity;
pub use record::{Fingerprint, Record, SeatResult};
pub use replay::Replay;
pub use seed::{MatchSeed, Seed};
pub use unfit::{Flaw, Unfit};
pub use unknown::Unknown;
pub use venue::Venue;
