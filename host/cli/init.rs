//! `arena init`

use crate::failure::{Failure, Result};
use crate::output;
use arena_play::Unknown;
use std::io::{ErrorKind, Write};
use std::path::PathBuf;

const EXAMPLES: &[(&str, &str)] = &[
    ("paint", include_str!("../../tournament.toml")),
    ("duel", include_str!("../../tournaments/duel.toml")),
    ("frequency", include_str!("../../tournaments/frequency.toml")),
    ("blackfriday", include_str!("../../tournaments/blackfriday.toml")),
    ("spiders", include_str!("../../tournaments/spiders.toml")),
];

#[derive(clap::Args)]
pub struct Args {
    /// The file to write, or a folder to write `tournament.toml` in
    #[arg(default_value = "tournament.toml")]
    path: PathBuf,
    /// The built-in game that its house bots play
    #[arg(long, default_value = "paint")]
    game: String,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let unknown = || {
            Failure::input(
                format!("there is no example for `{}`", self.game),
                Unknown::new(&self.game, EXAMPLES.iter().map(|(game, _)| *game)).suggestion(),
            )
        };
        let (_, text) = EXAMPLES.iter().find(|(game, _)| game.eq_ignore_ascii_case(&self.game)).ok_or_else(unknown)?;
        let is_folder = self.path.is_dir() || self.path.extension().is_none();
        let path = if is_folder { self.path.join("tournament.toml") } else { self.path };
        path.parent().map_or(Ok(()), std::fs::create_dir_all).map_err(arena_disk::Error::unwritable(&path))?;
        std::fs::File::create_new(&path).and_then(|mut file| file.write_all(text.as_bytes())).map_err(
            |why| match why.kind() {
                ErrorKind::AlreadyExists => {
                    Failure::input(format!("{} already exists", path.display()), "give another name, or remove it")
                }
                _ => arena_disk::Error::unwritable(&path)(why).into(),
            },
        )?;
        output::print(format!("wrote {}; play it with `arena run {}`", path.display(), output::quoted(&path)))
    }
}
