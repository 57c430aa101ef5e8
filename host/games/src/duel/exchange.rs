//! One turn: what the mover plays, and what comes of it.

use super::Tactic;
use arena_game_api::{Seat, choice, record};

record! {
    /// One turn's action.
    pub struct Play {
        tactic: Tactic,
        /// Also cast Vengeance, which must be ready.
        vengeance: bool,
    }
}

choice! {
    /// Where a fighter's Vengeance stands.
    pub enum Vengeance {
        /// It is spent, or the rules have none.
        Unavailable,
        /// It may be cast.
        Ready,
        /// It is cast, and waits for a hit.
        Armed,
    }
}

/// What happened in one turn, for the picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Exchange {
    pub mover: Seat,
    pub play: Play,
    pub healed: i32,
    /// The hp that each knife took. `None` unless it hit.
    pub knives: [Option<i32>; 2],
    /// The same for the axe.
    pub axe: Option<i32>,
    /// The hp that the mover lost to Vengeance.
    pub rebound: i32,
}
