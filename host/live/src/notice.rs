//! What a room tells whoever runs it.

use crate::Error;
use arena_play::FaultReport;
use std::net::SocketAddr;
use std::path::Path;

pub enum Notice<'a> {
    Open {
        address: SocketAddr,
        token: &'a str,
    },
    /// A game is over, or too long for its replay to hold any more.
    Kept {
        file: &'a Path,
        rounds: u32,
        is_cut_short: bool,
    },
    /// Only a bot's first is told.
    Fault {
        bot: &'a str,
        fault: &'a FaultReport,
    },
    /// The room carries on.
    Trouble(Error),
}

pub type Tell<'a> = &'a (dyn Fn(Notice) + Sync);
