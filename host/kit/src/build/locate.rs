//! Finds the file that compilation starts from, and with it the language.

use crate::definition::{Compilation, PackageManager};
use crate::language::Language;
use std::path::{Path, PathBuf};

const MAIN_STEMS: [&str; 2] = ["bot", "main"];

pub struct MainFile {
    pub path: PathBuf,
    pub language: Language,
    pub compilation: &'static Compilation,
    /// Set if the file belongs to a project that has a manifest.
    pub package_manager: Option<&'static PackageManager>,
}

/// `path` may be a source file, a package manager's project, or a plain folder.
pub fn main_file(path: &Path) -> Option<MainFile> {
    if path.is_file() {
        let language = Language::of_file(path)?;
        let compilation = language.compilation()?;
        return Some(MainFile { path: path.into(), language, compilation, package_manager: None });
    }
    for (language, compilation) in compiled_languages() {
        if let Some(manager) = &compilation.package_manager
            && path.join(manager.manifest).is_file()
        {
            let main = manager.main_paths.iter().map(|main| path.join(main)).find(|main| main.is_file())?;
            return Some(MainFile { path: main, language, compilation, package_manager: Some(manager) });
        }
    }
    let extensions = compiled_languages().flat_map(|(language, _)| language.definition().extensions);
    let mut mains = extensions.flat_map(|extension| MAIN_STEMS.map(|stem| path.join(stem).with_extension(extension)));
    main_file(&mains.find(|main| main.is_file())?)
}

pub fn compiled_languages() -> impl Iterator<Item = (Language, &'static Compilation)> {
    Language::all().filter_map(|language| Some((language, language.compilation()?)))
}
