//! Why a room did not open, or what went wrong in it.

use arena_play::Unknown;
use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot listen on {address}: {why}")]
    Listen { address: SocketAddr, why: io::Error },

    #[error("cannot start the room: {0}")]
    Runtime(#[from] io::Error),

    #[error("a room takes {most} bots, not {given}")]
    TooManyBots { most: usize, given: usize },

    #[error("{} has no .map files", .0.display())]
    NoMaps(PathBuf),

    #[error("there is no map called {:?}", .0.name)]
    UnknownMap(Unknown),

    #[error("{0}")]
    BadMap(String),

    #[error(transparent)]
    MapFile(arena_disk::Error),

    #[error(transparent)]
    ReplayFile(arena_disk::Error),

    #[error("{bot} has left the room: {why}")]
    BotLeft { bot: String, why: arena_play::Error },

    #[error(transparent)]
    Play(#[from] arena_play::Error),
}
