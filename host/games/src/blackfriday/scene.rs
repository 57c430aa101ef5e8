use super::BlackFriday;
use arena_game_api::{Scene, Seat};

pub fn draw(game: &BlackFriday, _viewer: Option<Seat>) -> Scene {
    Scene::new(game.shop.map().width() as i32, game.shop.map().height() as i32)
}
