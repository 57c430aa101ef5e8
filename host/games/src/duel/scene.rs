use super::Duel;
use arena_game_api::{Scene, Seat};

pub fn draw(_game: &Duel, _viewer: Option<Seat>) -> Scene {
    Scene::new(160, 90)
}
