//! The first files of a new bot or game.

pub use crate::languages::rust::plugin::standalone_manifest;
pub use crate::opening::Opening;

use crate::bindings;
use crate::codegen::starter::{StarterPlan, Strategy};
use crate::error::Error;
use crate::files::{self, Files};
use crate::language::Language;
use crate::languages::rust;
use arena_game_api::Schema;
use std::path::Path;

/// Files that have not been written yet.
pub struct Project {
    files: Files,
}

impl Project {
    /// A bot that plays at once. `play` is the command that its comments suggest.
    pub fn bot(
        name: &str,
        language: Language,
        schema: &Schema,
        opening: &Opening,
        play: &str,
    ) -> Result<Project, Error> {
        let mut project = Project::new(name)?;
        let plan = StarterPlan { name, schema, play, strategy: Strategy::new(opening, schema) };
        let starter = (language.definition().starter)(&plan);
        project.add(starter.main_path, starter.main_text);
        for (path, text) in starter.manifests {
            project.add(path, text);
        }
        if let Some(bindings) = bindings::generate(language, schema) {
            project.add(&beside(starter.main_path, bindings.file_name), bindings.text);
        }
        Ok(project)
    }

    /// A small game that can be played at once.
    pub fn plugin(name: &str) -> Result<Project, Error> {
        let mut project = Project::new(name)?;
        project.files.extend(rust::plugin::starter(name));
        Ok(project)
    }

    /// Writes the files into a folder that is new or empty.
    pub fn create(&self, folder: &Path) -> Result<(), Error> {
        if folder.exists() && !folder.read_dir().is_ok_and(|mut entries| entries.next().is_none()) {
            return Err(Error::Exists(folder.into()));
        }
        files::write(folder, &self.files)
    }

    /// The name ends up in manifests and comments.
    fn new(name: &str) -> Result<Project, Error> {
        let is_plain = name.starts_with(|first: char| first.is_ascii_alphabetic())
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_'));
        if !is_plain || name.len() > 64 {
            return Err(Error::BadName(name.into()));
        }
        let mut project = Project { files: Files::new() };
        project.add(".gitignore", "/target\n/results\n/*.wasm\n");
        Ok(project)
    }

    fn add(&mut self, name: &str, contents: impl Into<Vec<u8>>) {
        self.files.insert(name.into(), contents.into());
    }
}

/// The path of a file called `name` in the same folder as `path`.
fn beside(path: &str, name: &str) -> String {
    match path.rsplit_once('/') {
        Some((folder, _)) => format!("{folder}/{name}"),
        None => name.into(),
    }
}
