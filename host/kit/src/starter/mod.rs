//! What `arena new` writes. Each kind of project adds a constructor to [`Project`], in a file of its own.

mod bot;
mod literal;
mod opening;
mod plugin;
mod walk;

pub use opening::Opening;
pub use plugin::standalone_manifest;

use crate::Error;
use crate::files::{self, Files};
use std::path::Path;

/// Text that cannot end the comment that it is put in.
pub(crate) fn one_line(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() || letter.is_whitespace(), " ")
}

/// Files that have not been written yet.
pub struct Project {
    files: Files,
}

impl Project {
    /// The name ends up in manifests and comments.
    pub(crate) fn new(name: &str) -> Result<Project, Error> {
        let is_plain = name.starts_with(|first: char| first.is_ascii_alphabetic())
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_'));
        if !is_plain || name.len() > 64 {
            return Err(Error::BadName(name.into()));
        }
        let mut project = Project { files: Files::new() };
        project.add(".gitignore", "/target\n/results\n/*.wasm\n");
        Ok(project)
    }

    pub(crate) fn add(&mut self, name: &str, contents: impl Into<Vec<u8>>) {
        self.files.insert(name.into(), contents.into());
    }

    /// Adds a template with each of its blanks filled in, in order.
    pub(crate) fn fill(&mut self, name: &str, template: &str, blanks: &[(&str, impl AsRef<str>)]) {
        self.add(
            name,
            blanks.iter().fold(template.to_string(), |text, (blank, value)| text.replace(blank, value.as_ref())),
        );
    }

    /// Writes the files into a folder that is new or empty.
    pub fn create(&self, folder: &Path) -> Result<(), Error> {
        if folder.exists() && !folder.read_dir().is_ok_and(|mut entries| entries.next().is_none()) {
            return Err(Error::Exists(folder.into()));
        }
        files::write(folder, &self.files)
    }
}
