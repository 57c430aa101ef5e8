use super::Paint;
use arena_game_api::Scene;

pub fn draw(game: &Paint) -> Scene {
    Scene::new(game.size as i32, game.size as i32)
}
