use super::Frequency;
use arena_game_api::{Scene, Seat};

pub fn draw(_game: &Frequency, _viewer: Option<Seat>) -> Scene {
    Scene::new(160, 90)
}
