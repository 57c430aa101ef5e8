//! `arena new`

use crate::failure::Result;
use crate::options;
use crate::output::{self, quoted};
use arena_kit::Language;
use arena_kit::starter::{Opening, Project};
use arena_library::house_names;
use arena_play::Game;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// The folder to make
    name: PathBuf,
    /// The bot's game: a built-in one, or a plugin
    #[arg(long, required_unless_present = "plugin")]
    game: Option<String>,
    /// The bot's language
    #[arg(long, default_value = "rust", value_parser = languages())]
    lang: Language,
    /// Start a game plugin, not a bot
    #[arg(long, conflicts_with_all = ["game", "lang"])]
    plugin: bool,
}

fn languages() -> impl TypedValueParser<Value = Language> {
    PossibleValuesParser::new(Language::all().map(Language::name))
        .try_map(|name| Language::named(&name).ok_or("not a language"))
}

impl Args {
    pub fn run(self) -> Result<()> {
        let whole = std::path::absolute(&self.name).unwrap_or(self.name.clone());
        let (folder, name) = (self.name.display(), whole.file_name().unwrap_or_default().to_string_lossy());
        let (project, next) = match &self.game {
            Some(game) => self.bot(&name, game)?,
            None => {
                // The bare name would mean the built-in game.
                let is_shadowed = Game::built_in(&folder.to_string()).is_ok();
                let own = quoted(Path::new(if is_shadowed { "." } else { "" }).join(&self.name));
                (Project::plugin(&name)?, format!("arena check --game {own}"))
            }
        };
        project.create(&self.name)?;
        output::print(format!("wrote {folder}; try it with `{next}`"))
    }

    /// The starter, and a command that plays it.
    fn bot(&self, name: &str, game: &str) -> Result<(Project, String)> {
        let table = options::typed_game(game)?.smallest_table()?;
        let opening = Opening::find(&*table.setup, table.seats)?;
        let own = quoted(&self.name);
        let has_house_bot = house_names(&table).contains(&"random");
        let opponent = format!(" {}", if has_house_bot { "house:random" } else { &own });
        let play = format!("arena play {} {own}{}", quoted(game), opponent.repeat(table.seats.saturating_sub(1)));
        Ok((Project::bot(name, self.lang, table.schema(), &opening, &play)?, play))
    }
}
