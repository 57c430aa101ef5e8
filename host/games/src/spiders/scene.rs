use super::Spiders;
use super::geometry::{HEIGHT, WIDTH};
use arena_game_api::{Scene, Seat};

pub fn draw(_game: &Spiders, _viewer: Option<Seat>) -> Scene {
    Scene::new(WIDTH, HEIGHT)
}
