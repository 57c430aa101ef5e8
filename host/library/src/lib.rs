//! The one source of games, bots and interpreters.
//!
//! A bot is named by its [`Origin`], and read or built into a [`BotFile`]. A [`Library`] does that, and pairs a script
//! with its interpreter to give the [`Code`](arena_play::Code) that a venue admits.

mod bot_file;
mod error;
mod games;
pub mod install;
mod interpreters;
mod library;
mod modules;
mod origin;

pub use bot_file::{BotFile, FileKind};
pub use error::{Error, Result};
pub use games::{find_game, house_names};
pub use interpreters::{Interpreters, Pins};
pub use library::Library;
pub use modules::{Building, read_code};
pub use origin::Origin;
