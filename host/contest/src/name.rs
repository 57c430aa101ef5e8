//! The names of people and bots. They are plain ASCII, so that none can pass for another or mean anything in a path.

use crate::{Error, Result};

const MAX_LENGTH: usize = 32;

#[derive(Clone)]
pub struct Name(String);

impl Name {
    /// What [`parse`](Self::parse) accepts, in words.
    pub const RULE: &str = "1 to 32 ASCII letters, digits, `-` and `_`, starting with a letter or a digit";

    pub fn parse(text: &str) -> Result<Name> {
        let text = text.trim();
        if text.len() > MAX_LENGTH {
            return Err(Error::BadName(None));
        }
        let is_plain = text.starts_with(|first: char| first.is_ascii_alphanumeric())
            && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_'));
        if is_plain { Ok(Name(text.into())) } else { Err(Error::BadName(Some(text.into()))) }
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}
