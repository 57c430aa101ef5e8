//! Reads what is to be built from disk, and gives it its bindings.

use super::locate::{MainFile, compiled_languages};
use crate::bindings;
use crate::compiler::input::{AuthorCode, BuildInput};
use crate::definition::has_extension;
use crate::error::{Error, at};
use crate::files::{self, Files};
use arena_game_api::Schema;
use std::fs;
use std::path::Path;

/// Room for the recursion and the local arrays of most contest programs.
const DEFAULT_STACK: u64 = 1 << 20;

/// `path` is as the user gave it, and `main` was found there.
pub fn input(path: &Path, main: &MainFile, schema: Option<&Schema>) -> Result<BuildInput, Error> {
    let (compilation, line_comment) = (main.compilation, main.language.definition().line_comment);
    let mut files = if path.is_dir() && main.package_manager.is_none() { files::read(path)? } else { Files::new() };
    let main_name = main.path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let main_text = fs::read(&main.path).map_err(at(&main.path))?;
    let stack = stack_setting(&String::from_utf8_lossy(&main_text), line_comment)
        .map_err(|line| Error::BadSetting { path: main.path.clone(), line: line.into() })?;
    files.insert(main_name.clone(), main_text);

    let own_files = files.iter().filter(|(name, _)| is_code(name) && *name != compilation.bindings_file);
    let code = AuthorCode::new(own_files.map(|(_, text)| text.as_slice()), line_comment);
    let uses_sdk = (compilation.uses_sdk)(&code);
    let has_turn_exports = if uses_sdk {
        (compilation.declares_bot)(&code)
    } else {
        // Without the SDK, the exports may be written by hand.
        code.contains("arena_turn") && code.contains("arena_block")
    };

    let mut marker = None;
    if uses_sdk {
        let text = bindings_text(path, main, schema)?;
        marker = bindings::marker_of(main.language, &text).map(String::from);
        files.insert(compilation.bindings_file.into(), text.into());
    }
    Ok(BuildInput { path: path.into(), main: main_name, files, code, uses_sdk, marker, has_turn_exports, stack })
}

/// Whether the file is a source or a header in some compiled language.
fn is_code(name: &str) -> bool {
    compiled_languages().any(|(language, compilation)| {
        has_extension(name, language.definition().extensions) || has_extension(name, compilation.header_extensions)
    })
}

/// The bindings to build with: those beside the main file, unless they are missing or for another version of the game.
fn bindings_text(path: &Path, main: &MainFile, schema: Option<&Schema>) -> Result<String, Error> {
    let file = main.compilation.bindings_file;
    let bindings_path = main.path.with_file_name(file);
    let held = fs::read_to_string(&bindings_path).ok();
    let fresh = schema.and_then(|schema| bindings::generate(main.language, schema));
    let (Some(schema), Some(fresh)) = (schema, fresh) else {
        return held.ok_or_else(|| Error::NoBindings { path: path.into(), file });
    };
    let must_write = match held {
        // A package manager builds in place, so it cannot be lent a file.
        None => main.package_manager.is_some(),
        Some(held) => match bindings::game_of(main.language, &held) {
            Some(game) if game == schema.game => held != fresh.text,
            Some(game) => {
                return Err(Error::OtherGame { path: path.into(), held: game.into(), wanted: schema.game.clone() });
            }
            // The author wrote this file, so it is left alone.
            None => return Ok(held),
        },
    };
    if must_write {
        fs::write(&bindings_path, &fresh.text).map_err(at(&bindings_path))?;
    }
    Ok(fresh.text)
}

/// Reads `// arena: stack = 64KiB`. The error is the line that is wrong.
fn stack_setting<'a>(text: &'a str, line_comment: &str) -> Result<u64, &'a str> {
    let prefix = format!("{line_comment} arena:");
    let Some((line, setting)) = text.lines().find_map(|line| Some((line, line.strip_prefix(&prefix)?))) else {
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
    use crate::build::locate::main_file;
    use crate::language::Language;

    fn schema(game: &str) -> Schema {
        let game = arena_games::find(game).unwrap();
        game.setup(&Default::default(), *game.about().seats.start()).unwrap().schema().clone()
    }

    fn rust_bindings(game: &str) -> String {
        bindings::generate(Language::named("rust").unwrap(), &schema(game)).unwrap().text
    }

    /// Reads a Paint bot that holds these bindings. Returns those that it is built with, and those left on disk.
    fn read_paint_bot(held: Option<&str>) -> Result<(String, Option<String>), Error> {
        let folder = tempfile::tempdir().unwrap();
        let (folder, bindings_path) = (folder.path(), folder.path().join("arena.rs"));
        fs::write(folder.join("bot.rs"), "mod arena;").unwrap();
        if let Some(held) = held {
            fs::write(&bindings_path, held).unwrap();
        }
        let input = input(folder, &main_file(folder).unwrap(), Some(&schema("paint")))?;
        Ok((String::from_utf8_lossy(&input.files["arena.rs"]).into(), fs::read_to_string(bindings_path).ok()))
    }

    #[test]
    fn missing_bindings_are_lent_and_stale_ones_are_rewritten() {
        let fresh = rust_bindings("paint");
        assert_eq!(read_paint_bot(None).unwrap(), (fresh.clone(), None));
        assert_eq!(read_paint_bot(Some(&format!("{fresh}// stale"))).unwrap(), (fresh.clone(), Some(fresh)));
    }

    #[test]
    fn an_authors_own_bindings_are_kept_and_another_games_are_refused() {
        assert_eq!(read_paint_bot(Some("// Mine.")).unwrap(), ("// Mine.".into(), Some("// Mine.".into())));
        assert!(matches!(read_paint_bot(Some(&rust_bindings("duel"))), Err(Error::OtherGame { .. })));
    }

    #[test]
    fn the_stack_is_set_by_a_comment() {
        assert_eq!(stack_setting("int main() {}", "//"), Ok(DEFAULT_STACK));
        assert_eq!(stack_setting("// A bot.\n// arena: stack = 8KiB\n", "//"), Ok(8192));
        assert_eq!(stack_setting("// arena: stack=2 MiB\r\n", "//"), Ok(2 << 20));
        for wrong in ["// arena: stack = 8", "// arena: stak = 8KiB", "// arena: stack = 0KiB"] {
            assert_eq!(stack_setting(wrong, "//"), Err(wrong));
        }
    }
}
