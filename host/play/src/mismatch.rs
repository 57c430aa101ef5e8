//! The ways in which a recorded match can fail to be what the rules, its bots or its digest say.

use crate::Digest;
use arena_game_api::{Fuel, Placing, Seat};

#[derive(Clone, Debug, thiserror::Error)]
pub enum Mismatch {
    #[error("turn {turn}: seat {}'s recorded action is missing or malformed", seat.0)]
    MissingAction { turn: u32, seat: Seat },

    #[error("turn {turn}: the match ends here, but more actions are recorded")]
    ExtraActions { turn: u32 },

    #[error("the result is for {recorded} seats, not {seats}")]
    Seats { recorded: usize, seats: usize },

    /// Each is a placing and a number of moves.
    #[error(
        "turn {turn}: seat {} is recorded with {}, but the actions give {}",
        seat.0,
        describe(*recorded),
        describe(*reached)
    )]
    Result { turn: u32, seat: Seat, recorded: (Placing, u32), reached: (Placing, u32) },

    #[error("turn {turn}: seat {} is recorded as playing {recorded}, but its bot plays {played}", seat.0)]
    Action { turn: u32, seat: Seat, recorded: String, played: String },

    #[error("seat {} is recorded as spending {} fuel, but its bot spends {}", seat.0, recorded.0, played.0)]
    Fuel { seat: Seat, recorded: Fuel, played: Fuel },

    #[error("seat {} is recorded as having {recorded} faults, but its bot has {played} or others", seat.0)]
    Faults { seat: Seat, recorded: u64, played: u64 },

    #[error("seat {} is recorded as storing something other than its bot does", seat.0)]
    Storage { seat: Seat },

    #[error("the recorded actions are not written as the arena writes them")]
    Encoding,

    /// With the first difference that it makes, if it makes any.
    #[error(
        "{}{label} is not the code that played in seat {}",
        effect.as_ref().map_or(String::new(), |effect| format!("{effect}; ")),
        seat.0
    )]
    Code { seat: Seat, label: String, effect: Option<Box<Mismatch>> },

    #[error("the game's plugin is not the one that the results were played with")]
    Plugin,

    #[error("the digest is not that of the recorded match")]
    OwnDigest,

    #[error("these results have the digest {found}, not {published}")]
    PublishedDigest { found: Digest, published: Digest },
}

fn describe((Placing { score, rank, won }, moves): (Placing, u32)) -> String {
    format!("score {score}, rank {rank} and {} after {moves} moves", if won { "a win" } else { "no win" })
}
