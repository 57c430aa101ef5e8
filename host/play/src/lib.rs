//! One match: the two doors, faults, plugin games and replays.
//!
//! A [`Game`] with rules and a number of seats is a [`Table`]. [`Match::play`] seats [`Bot`]s at it and gives a
//! [`Record`], which is all that a [`Replay`] needs.

mod bot;
mod bounded;
pub mod conformance;
mod detail;
mod digest;
mod doors;
mod error;
mod game;
mod limits;
mod r#match;
mod player;
mod plugin;
mod record;
mod replay;
mod script;
mod seed;

pub use arena_sandbox::{
    Change, Compiler, Guard, MAX_MODULE_SIZE, Namespace, Sandbox, Settings, THREAD_STACK, Tuning, compile_as_child,
    cost,
};
pub use bot::{Bot, BotCode, Door};
pub use detail::{Detail, FaultReport, SeatDetail, TurnDetail};
pub use digest::Digest;
pub use error::{Error, Result, did_you_mean};
pub use game::{Game, GameId, Table};
pub use limits::{Limits, Quantity};
pub use r#match::{Entrant, Match, Played, Stall, Stored, Unfinished};
pub use record::{Contender, Record, SeatResult};
pub use replay::{Act, Diary, LiveShop, Playback, Replay};
pub use seed::{MatchSeed, Seed};
