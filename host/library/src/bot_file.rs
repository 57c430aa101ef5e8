//! A bot as one file, which is how it is uploaded and kept.

use crate::modules::{read_code, read_or_build};
use crate::{Building, Result};
use arena_game_api::Schema;
use arena_kit::{Language, script};
use arena_play::{Blob, Code, Flaw, Unfit};
use serde::{Deserialize, Serialize};
use std::path::Path;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BotFile {
    pub kind: FileKind,
    pub bytes: Blob,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "&'static str", try_from = "String")]
pub enum FileKind {
    /// In the binary form.
    Module,
    Script(Language),
}

impl BotFile {
    /// Reads a script or a module, or builds one from source. With a `schema`, source that lacks its game's bindings is lent them.
    pub fn read(path: &Path, building: Building, schema: Option<&Schema>) -> Result<BotFile> {
        Ok(match script::locate(path) {
            Some((language, script)) => BotFile::script(language, read_code(&script)?, &script.display().to_string())
                .map_err(arena_play::Error::from)?,
            None => BotFile { kind: FileKind::Module, bytes: read_or_build(path, building, schema)? },
        })
    }

    /// Refuses UTF-16, as some Windows tools write it: with a byte order mark, or else with a zero in its first letter.
    pub fn script(language: Language, bytes: Blob, label: &str) -> Result<BotFile, Unfit> {
        if matches!(*bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [0, _, ..] | [_, 0, ..]) {
            return Err(Unfit { label: label.into(), flaw: Flaw::Utf16 });
        }
        Ok(BotFile { kind: FileKind::Script(language), bytes })
    }

    /// What a venue can admit. `interpreter` is asked only for a script.
    pub fn code<E>(
        &self,
        name: &str,
        label: &str,
        interpreter: impl FnOnce(Language) -> Result<Blob, E>,
    ) -> Result<Code, E> {
        let (module, script) = match self.kind {
            FileKind::Module => (self.bytes.clone(), None),
            FileKind::Script(language) => (interpreter(language)?, Some(self.bytes.clone())),
        };
        Ok(Code { name: name.into(), label: label.into(), module, script })
    }
}

impl FileKind {
    pub fn all() -> impl Iterator<Item = FileKind> {
        std::iter::once(FileKind::Module).chain(Language::scripts().map(FileKind::Script))
    }

    pub fn is_script(self) -> bool {
        self != FileKind::Module
    }

    pub fn name(self) -> &'static str {
        match self {
            FileKind::Module => "wasm",
            FileKind::Script(language) => language.name(),
        }
    }

    pub fn extension(self) -> &'static str {
        match self {
            FileKind::Module => "wasm",
            FileKind::Script(language) => language.extension(),
        }
    }
}

impl From<FileKind> for &'static str {
    fn from(kind: FileKind) -> &'static str {
        kind.name()
    }
}

impl TryFrom<String> for FileKind {
    type Error = String;

    fn try_from(name: String) -> Result<FileKind, String> {
        FileKind::all().find(|kind| kind.name() == name).ok_or_else(|| format!("`{name}` is not a kind of bot"))
    }
}
