//! A picture of one moment of a match, as data. One viewer draws it for every game.

use serde::{Deserialize, Serialize};

/// `x` grows rightwards and `y` downwards, in units that the game chooses.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scene {
    pub width: i32,
    pub height: i32,
}

impl Scene {
    pub fn new(width: i32, height: i32) -> Scene {
        Scene { width, height }
    }
}
