//! What is to be built: its language, its files, its door and its settings.

use crate::error::at;
use crate::files::{self, Files};
use crate::{Error, Language, bindings};
use arena_game_api::Schema;
use std::fs;
use std::path::{Path, PathBuf};

/// Room for the recursion and the local arrays of most contest programs.
const DEFAULT_STACK: u64 = 1 << 20;

pub struct Source {
    /// As the user gave it.
    pub path: PathBuf,
    pub language: Language,
    /// The name in `files` of the file that compilation starts from.
    pub main: String,
    pub files: Files,
    /// Cargo builds in place and keeps its own cache, so `files` holds only the main file and the bindings.
    pub is_cargo: bool,
    /// In bytes.
    pub stack: u64,
}

/// The language and the main file.
pub fn locate(path: &Path) -> Option<(Language, PathBuf)> {
    if path.is_file() {
        return Some((Language::of_file(path.file_name()?.to_str()?)?, path.into()));
    }
    if path.join("Cargo.toml").is_file() {
        let roots = ["src/lib.rs", "src/main.rs"].map(|root| path.join(root));
        return roots.into_iter().rfind(|root| root.is_file()).map(|root| (Language::Rust, root));
    }
    let extensions = Language::ALL.iter().flat_map(|language| language.extensions());
    let mains = extensions.flat_map(|extension| ["bot", "main"].map(|stem| path.join(stem).with_extension(extension)));
    mains.filter(|main| main.is_file()).find_map(|main| locate(&main))
}

impl Source {
    pub fn read(path: &Path, schema: Option<&Schema>) -> Result<Source, Error> {
        fs::metadata(path).map_err(at(path))?;
        let (language, main_path) = locate(path).ok_or_else(|| Error::NotSource(path.into()))?;
        let is_cargo = path.join("Cargo.toml").is_file();
        let mut files = if path.is_dir() && !is_cargo { files::read(path)? } else { Files::new() };
        let main = main_path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let text = fs::read(&main_path).map_err(at(&main_path))?;
        let stack = stack_setting(&String::from_utf8_lossy(&text))
            .map_err(|line| Error::BadSetting { path: main_path.clone(), line: line.into() })?;
        files.insert(main.clone(), text);
        let mut source = Source { path: path.into(), language, main, files, is_cargo, stack };
        if source.uses_sdk() {
            source.bind(&main_path.with_file_name(language.bindings_file()), schema)?;
        }
        Ok(source)
    }

    fn bind(&mut self, path: &Path, schema: Option<&Schema>) -> Result<(), Error> {
        let file = self.language.bindings_file();
        let fresh = schema.map(|schema| (&schema.game, bindings::generate(self.language, schema)));
        let text = match (fs::read_to_string(path).ok(), fresh) {
            (Some(held), Some((game, fresh))) if held == fresh || bindings::game_of(&held) != Some(game) => {
                if let Some(other) = bindings::game_of(&held).filter(|other| other != game) {
                    return Err(Error::OtherGame { path: self.path.clone(), held: other.into(), wanted: game.clone() });
                }
                held
            }
            (held, Some((_, fresh))) => {
                if held.is_some() || self.is_cargo {
                    fs::write(path, &fresh).map_err(at(path))?;
                }
                fresh
            }
            (Some(held), None) => held,
            (None, None) => return Err(Error::NoBindings { path: self.path.clone(), file }),
        };
        self.files.insert(file.into(), text.into());
        Ok(())
    }

    pub fn uses_sdk(&self) -> bool {
        match self.language {
            Language::Rust => self.has_line(|line| line.ends_with("mod arena;")),
            Language::C | Language::Cpp => self.has_line(|line| line.starts_with('#') && line.contains("\"arena.h\"")),
            Language::AssemblyScript => true,
            Language::Go => {
                self.has_line(|line| line.starts_with("func turn("))
                    && !self.has_line(|line| line.starts_with("func main("))
            }
            Language::Zig => self.has_line(|line| line.contains("@import(\"arena.zig\")")),
        }
    }

    /// Whether it is called each turn, and is not a program with a `main`.
    pub fn has_turn_exports(&self) -> bool {
        let declares_bot = |declaration: &str| self.has_line(|line| line.contains(declaration));
        match self.language {
            // Without the SDK, the exports may be written by hand.
            _ if !self.uses_sdk() => declares_bot("arena_turn") && declares_bot("arena_block"),
            Language::Rust => declares_bot("bot!"),
            Language::C | Language::Cpp => declares_bot("ARENA_BOT"),
            Language::Zig => declares_bot("bot("),
            Language::AssemblyScript | Language::Go => true,
        }
    }

    pub fn is_no_std(&self) -> bool {
        self.has_line(|line| line.starts_with("#![") && line.contains("no_std"))
    }

    /// Looks at the author's own code, and not at comments.
    fn has_line(&self, test: impl Fn(&str) -> bool) -> bool {
        let is_code = |name: &str| Language::of_file(name).is_some() || name.ends_with(".h") || name.ends_with(".hpp");
        let mut own = self.files.iter().filter(|(name, _)| is_code(name) && *name != self.language.bindings_file());
        own.any(|(_, text)| {
            String::from_utf8_lossy(text).lines().any(|line| test(line.split("//").next().unwrap_or(line).trim()))
        })
    }
}

/// Reads `// arena: stack = 64KiB`. The error is the line that is wrong.
fn stack_setting(text: &str) -> Result<u64, &str> {
    let Some((line, setting)) = text.lines().find_map(|line| Some((line, line.strip_prefix("// arena:")?))) else {
        return Ok(DEFAULT_STACK);
    };
    let setting = setting.replace(' ', "");
    let in_unit = |(unit, size): (&str, u64)| {
        setting.strip_prefix("stack=")?.strip_suffix(unit)?.parse::<u64>().ok()?.checked_mul(size)
    };
    let bytes = [("KiB", 1 << 10), ("MiB", 1 << 20)].into_iter().find_map(in_unit);
    bytes.filter(|bytes| (1 << 10..=1 << 30).contains(bytes)).ok_or(line)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stack_is_set_by_a_comment() {
        assert_eq!(stack_setting("int main() {}"), Ok(DEFAULT_STACK));
        assert_eq!(stack_setting("// A bot.\n// arena: stack = 8KiB\n"), Ok(8192));
        assert_eq!(stack_setting("// arena: stack=2 MiB\r\n"), Ok(2 << 20));
        for wrong in ["// arena: stack = 8", "// arena: stak = 8KiB", "// arena: stack = 0KiB"] {
            assert_eq!(stack_setting(wrong), Err(wrong));
        }
    }
}
