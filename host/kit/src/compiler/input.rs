//! What is to be built: its files, its door and its settings.

use crate::files::Files;
use std::path::PathBuf;

pub struct BuildInput {
    /// As the user gave it.
    pub path: PathBuf,
    /// The name in `files` of the file that compilation starts from.
    pub main: String,
    /// A package manager builds in place, so for its projects this holds only the main file and the bindings.
    pub files: Files,
    pub code: AuthorCode,
    pub uses_sdk: bool,
    /// The schema's marker, if it has bindings that Arena wrote.
    pub marker: Option<String>,
    /// Whether it is called each turn, and is not a program with a `main`.
    pub has_turn_exports: bool,
    /// In bytes.
    pub stack: u64,
}

/// The lines that the author wrote, trimmed and without their comments. The bindings are not among them.
pub struct AuthorCode {
    lines: Vec<String>,
}

impl AuthorCode {
    pub fn new<'a>(texts: impl Iterator<Item = &'a [u8]>, line_comment: &str) -> AuthorCode {
        let mut lines = Vec::new();
        for text in texts {
            for line in String::from_utf8_lossy(text).lines() {
                let code = line.split_once(line_comment).map_or(line, |(code, _comment)| code);
                lines.push(code.trim().into());
            }
        }
        AuthorCode { lines }
    }

    pub fn has_line(&self, test: impl Fn(&str) -> bool) -> bool {
        self.lines.iter().any(|line| test(line))
    }

    pub fn contains(&self, text: &str) -> bool {
        self.has_line(|line| line.contains(text))
    }
}
