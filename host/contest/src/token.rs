//! What a person signs in with. It is 256 random bits, so a plain hash is enough to keep in its place.

use crate::{Error, Result};
use arena_play::{Digest, Seed};

pub struct Token(String);

impl Token {
    /// The prefix lets people and scanners tell a leaked token from a digest.
    pub fn generate() -> Result<Token> {
        Ok(Token(format!("arena_{}", Seed::generate().map_err(Error::failed)?.reveal())))
    }

    /// `None` unless it has the form of one, which also makes it safe in a header.
    pub fn parse(text: &str) -> Option<Token> {
        Some(Token(format!("arena_{}", Digest::parse(text.trim().strip_prefix("arena_")?)?)))
    }

    pub fn hash(&self) -> Digest {
        Digest::of_value("arena token", &self.0)
    }

    pub fn reveal(&self) -> &str {
        &self.0
    }
}
