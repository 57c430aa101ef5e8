//! The live Black Friday room: people play over HTTP, in real time, beside sandboxed bots. See `docs/live.md`.
//!
//! Everything meets in the [`Room`](room::Room). One thread plays its rounds, one keeps its replays, one runs each bot
//! and the rest answer requests. None holds the room's lock while it waits for a bot, a socket or the disk.

mod api;
mod bots;
mod diary;
mod error;
mod frame;
mod game;
mod maps;
mod moderator;
mod notice;
mod projector;
mod refusal;
mod replays;
mod room;
mod seating;
mod server;
mod wire;

pub use error::{Error, Result};
pub use maps::Maps;
pub use notice::Notice;
pub use room::check_tick;
pub use server::{Settings, run};
