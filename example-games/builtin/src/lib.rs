//! A built-in game as a plugin, for the tests and benchmarks that compare the two. A feature chooses the game.
// arena: stack = 64KiB

#[cfg(feature = "blackfriday")]
arena_game_api::plugin!(arena_games::blackfriday::BlackFriday);
#[cfg(feature = "duel")]
arena_game_api::plugin!(arena_games::duel::Duel);
#[cfg(feature = "frequency")]
arena_game_api::plugin!(arena_games::frequency::Frequency);
#[cfg(feature = "paint")]
arena_game_api::plugin!(arena_games::paint::Paint);
#[cfg(feature = "spiders")]
arena_game_api::plugin!(arena_games::spiders::Spiders);
