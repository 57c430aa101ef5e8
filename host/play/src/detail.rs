//! What explains a match but is not part of its result: fuel by turn, logs, and the story of each fault.

use arena_game_api::{FaultKind, Fuel, Seat};
use serde::{Deserialize, Serialize};

pub const MAX_FAULT_REPORTS: usize = 100_000;

/// Filled in as a match is played, so it is of use even if the match does not finish.
#[derive(Clone, Debug, Default)]
pub struct Detail {
    pub seats: Vec<SeatDetail>,
    /// By seat: the CPU time that each took, as far as the guard has sampled it.
    pub times: Vec<std::time::Duration>,
    /// Set before the match to compare every bot's copy of its view with the original after each turn.
    pub inspect_views: bool,
    /// Set before the match to collect what that seat would read on standard input, in `views`.
    pub views_of: Option<Seat>,
    pub views: Vec<u8>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SeatDetail {
    /// The most that one start-up spent.
    pub startup: Fuel,
    /// One for each time that the seat was asked.
    pub turns: Vec<TurnDetail>,
    pub log: Vec<u8>,
    /// The first [`MAX_FAULT_REPORTS`]. Only the earliest have their messages.
    #[serde(deserialize_with = "crate::bounded::list::<MAX_FAULT_REPORTS, _, _>")]
    pub faults: Vec<FaultReport>,
    pub peak_memory: u64,
    /// The first turn after which the bot's copy of the view differed, if views were inspected.
    pub altered_view_in: Option<u32>,
    /// If the bot was profiled: each function's name, fuel and calls, most fuel first.
    #[serde(deserialize_with = "crate::bounded::list::<20_000, _, _>")]
    pub profile: Vec<(String, u64, u64)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TurnDetail {
    pub turn: u32,
    pub spent: Fuel,
    /// With the bank.
    pub budget: Fuel,
    /// How long the log was when the turn ended.
    pub log_end: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FaultReport {
    /// A fault in start-up has the number of the turn that it cost; one after the match has the last turn's.
    pub turn: u32,
    pub kind: FaultKind,
    pub message: String,
    pub budget: Fuel,
    /// Before the fault; after a trap, at least this. A crash is billed its whole budget all the same.
    pub spent: Fuel,
    /// Function names, innermost first.
    #[serde(deserialize_with = "crate::bounded::list::<32, _, _>")]
    pub backtrace: Vec<String>,
    #[serde(deserialize_with = "crate::bounded::list::<32, _, _>")]
    pub last_log: Vec<String>,
}
