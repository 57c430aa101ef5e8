//! What the statistics are told of a match.

/// One seat of one match.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Seated {
    /// Who sat here. An entry holds at most one seat in a match.
    pub entry: usize,
    /// 1 is best, and ties share.
    pub rank: u32,
    /// What the game's ranking rule counts for this match. It is rounded to 1/240 and limited to ±5e11.
    pub merit: f64,
    pub won: bool,
}
