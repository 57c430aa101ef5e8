//! Each built-in game's steps, sent as a plugin would send them.

#[path = "../../game-api/tests/wire/properties.rs"]
mod properties;

use arena_game_api::Random;

#[test]
fn every_games_steps_are_read_as_written_and_damage_to_them_is_harmless() {
    for game in arena_games::all() {
        let about = game.about();
        for (seed, seats) in (0..).zip([1, 2, 2, 5]).filter(|(_, seats)| about.seats.contains(seats)) {
            let recording = properties::check_round_trip(|| arena_games::find(&about.name).unwrap(), seats, seed);
            properties::check_damage(&recording, 5, &mut Random::new([seed; 32]));
        }
    }
}
