//! The pieces that players take turns with.

use arena_game_api::record;

pub const PIECES_PER_SEAT: usize = 10;
pub const STARTING_FREQ: i32 = 10;

record! {
    /// One of a player's ten clones.
    pub struct Piece {
        /// Its player's number in this match, from 0.
        owner: i32,
        score: i32,
        /// Its chance of a turn in each round, in tenths. It may be below 0 or above 10.
        freq: i32,
    }
}
