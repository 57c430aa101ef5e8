//! The orders that heroes are given.

use arena_game_api::choice;

choice! {
    /// What one hero does. A spell costs 10 mana, and one that cannot be cast is a wait.
    pub enum Command {
        /// Stay. A hero attacks whatever it does.
        Wait,
        /// Go up to 800 towards a point.
        Move { x, y },
        /// Push monsters and opposing heroes within 1280 by 2200, in the direction from the caster to a point.
        Wind { x, y },
        /// Keep spells off an entity within 2200 for the next 12 turns.
        Shield { id },
        /// Make an entity within 2200 move towards a point in the next turn.
        Control { id, x, y },
    }
}
