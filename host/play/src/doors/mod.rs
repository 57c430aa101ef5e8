//! The two ways in which a bot is shown its view and gives its action. `docs/abi.md` is their contract.

pub mod exports;
pub mod stdio;

use arena_game_api::Fuel;

/// A turn that the bot came through with its instance intact.
pub struct Answered {
    pub spent: Fuel,
    /// Whether it may have used its services.
    pub called_host: bool,
    /// Set if nothing was added to the replies, and why.
    pub nonsense: Option<Box<str>>,
}
