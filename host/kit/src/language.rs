//! The handle by which the rest of Arena names a language.

use crate::compiler::toolchain::Toolchain;
use crate::definition::{Compilation, Definition, Implementation, InterpreterSources};
use crate::languages::DEFINITIONS;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::fmt;
use std::path::Path;

/// A language that bots are written in. It is shown and stored as its name, and sorts as in [`Language::all`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Language {
    /// In `DEFINITIONS`.
    index: usize,
}

impl Language {
    pub fn all() -> impl Iterator<Item = Language> {
        (0..DEFINITIONS.len()).map(|index| Language { index })
    }

    /// The languages whose bots are run by an interpreter.
    pub fn scripts() -> impl Iterator<Item = Language> {
        Self::all().filter(|language| language.is_script())
    }

    pub fn named(name: &str) -> Option<Language> {
        Self::all().find(|language| language.name() == name)
    }

    /// By the file's extension. A script's may be in either case, and any other must be in lower case.
    pub fn of_file(path: &Path) -> Option<Language> {
        Self::all().find(|language| language.definition().owns_file(path))
    }

    pub fn name(self) -> &'static str {
        self.definition().name
    }

    /// The usual extension of a source file, without the dot.
    pub fn extension(self) -> &'static str {
        self.definition().extensions[0]
    }

    pub fn is_script(self) -> bool {
        self.interpreter_sources().is_some()
    }

    pub(crate) fn definition(self) -> &'static Definition {
        &DEFINITIONS[self.index]
    }

    pub(crate) fn compilation(self) -> Option<&'static Compilation> {
        match &self.definition().implementation {
            Implementation::Compiled(compilation) => Some(compilation),
            Implementation::Script(_) => None,
        }
    }

    pub(crate) fn interpreter_sources(self) -> Option<&'static InterpreterSources> {
        match &self.definition().implementation {
            Implementation::Compiled(_) => None,
            Implementation::Script(sources) => Some(sources),
        }
    }
}

impl Toolchain {
    /// By its own name, or by that of a language that it compiles.
    pub fn named(name: &str) -> Option<Toolchain> {
        let of_language = || Language::named(name)?.compilation()?.toolchains.first().copied();
        Self::ALL.into_iter().find(|toolchain| toolchain.name() == name).or_else(of_language)
    }
}

impl fmt::Display for Language {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl fmt::Debug for Language {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl Serialize for Language {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for Language {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Language, D::Error> {
        let name = String::deserialize(deserializer)?;
        Language::named(&name).ok_or_else(|| de::Error::custom(format!("there is no language called `{name}`")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_languages_share_a_name_or_an_extension() {
        for language in Language::all() {
            assert_eq!(Language::named(language.name()), Some(language));
            for extension in language.definition().extensions {
                assert_eq!(Language::of_file(&Path::new("bot").with_extension(extension)), Some(language));
            }
        }
    }

    #[test]
    fn only_a_scripts_extension_may_be_in_capitals() {
        assert_eq!(Language::of_file(Path::new("bots/BOT.PY")), Language::named("python"));
        assert_eq!(Language::of_file(Path::new("bots/bot.C")), None);
    }

    #[test]
    fn a_language_is_stored_as_its_name() {
        for language in Language::all() {
            let bytes = postcard::to_stdvec(&language).unwrap();
            assert_eq!(bytes, postcard::to_stdvec(language.name()).unwrap());
            assert_eq!(postcard::from_bytes(&bytes), Ok(language));
            assert_eq!(serde_json::from_value::<Language>(language.name().into()).unwrap(), language);
        }
        assert!(serde_json::from_value::<Language>("cobol".into()).is_err());
    }

    #[test]
    fn every_toolchain_is_listed_and_pinned() {
        for toolchain in Language::all().filter_map(Language::compilation).flat_map(|it| it.toolchains) {
            assert!(Toolchain::ALL.contains(toolchain), "{toolchain:?} is not in Toolchain::ALL");
            assert!(!toolchain.pinned_version().is_empty());
        }
    }

    #[test]
    fn a_languages_name_stands_for_its_toolchain() {
        assert_eq!(Toolchain::named("cpp").map(Toolchain::name), Some("zig"));
        assert_eq!(Toolchain::named("python"), None);
    }
}
