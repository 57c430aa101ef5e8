//! What a guest is given each time that it is started or resumed.

use arena_game_api::Fuel;

/// The fuel for one stretch of running.
#[derive(Clone, Copy, Debug, Default)]
pub struct Allowance {
    pub budget: Fuel,
    /// All that the seat has spent before, which is what its clock shows.
    pub clock: Fuel,
}
