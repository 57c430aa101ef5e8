//! The names of people and bots. They are plain ASCII, so that none can pass for another or mean anything in a path.

use crate::refusal::{Refusal, Result};

const MAX_LENGTH: usize = 32;

pub struct Name(String);

impl Name {
    pub fn parse(text: &str) -> Result<Name> {
        let text = text.trim();
        let is_plain = text.starts_with(|first: char| first.is_ascii_alphanumeric())
            && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_'));
        if !is_plain || text.len() > MAX_LENGTH {
            let help =
                format!("use 1 to {MAX_LENGTH} ASCII letters, digits, `-` and `_`, starting with a letter or a digit");
            // Text that is too long may be a token in the wrong field, and refusals are logged.
            let shown = if text.len() > MAX_LENGTH { "so long a text".into() } else { format!("`{text}`") };
            return Err(Refusal::malformed(format!("{shown} cannot be a name"), help));
        }
        Ok(Name(text.into()))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}
