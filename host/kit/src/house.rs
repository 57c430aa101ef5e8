//! The example bots, which are part of the binary and play as `house:NAME`.

struct EmbeddedModule {
    game: &'static str,
    name: &'static str,
    module: &'static [u8],
}

static MODULES: &[EmbeddedModule] = include!(concat!(env!("OUT_DIR"), "/house.rs"));

/// A house bot's module.
pub fn find(game: &str, name: &str) -> Option<&'static [u8]> {
    MODULES.iter().find(|bot| bot.game == game && bot.name == name).map(|bot| bot.module)
}

/// The names of a game's house bots, in alphabetical order.
pub fn names(game: &str) -> Vec<&'static str> {
    MODULES.iter().filter(|bot| bot.game == game).map(|bot| bot.name).collect()
}
