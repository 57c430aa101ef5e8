//! Builds interpreters from their makers' sources, and keeps one for each language in the cache.
//!
//! The scripts in `bot-sdk` do the work. An engine takes minutes to compile, so it stays in a folder named after what
//! it was built with, and a change to the arena's own part only links it again.

use crate::cache::cache_folder;
use crate::definition::{InterpreterSources, SdkFile, sdk_file};
use crate::error::{Error, at};
use crate::files::{self, Files};
use crate::language::Language;
use crate::languages::zig;
use crate::strip;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, iter};

/// What every interpreter is built from, beside its own files. They are all C programs, which Zig compiles.
const SHARED_FILES: &[SdkFile] = &[
    STEPS,
    sdk_file!("c/sdk.h"),
    sdk_file!("c/searches.c"),
    sdk_file!("interpreter/action.h"),
    sdk_file!("interpreter/exports.h"),
    sdk_file!("interpreter/host.h"),
    sdk_file!("interpreter/schema.h"),
    sdk_file!("interpreter/value-interface.h"),
    sdk_file!("interpreter/view.h"),
];
const STEPS: SdkFile = sdk_file!("interpreter/steps.sh");

fn folder() -> PathBuf {
    cache_folder().join("interpreters")
}

pub fn interpreter_path(language: Language) -> PathBuf {
    folder().join(format!("{language}.wasm"))
}

/// The interpreter that was last installed, or `None` if there is none.
pub fn interpreter(language: Language) -> Result<Option<Vec<u8>>, Error> {
    let path = interpreter_path(language);
    match fs::read(&path) {
        Ok(module) => Ok(Some(module)),
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(None),
        Err(cause) => Err(Error::Io { path, cause }),
    }
}

/// Makes `module` the language's interpreter.
pub fn install_interpreter(language: Language, module: &[u8]) -> Result<(), Error> {
    if !language.is_script() {
        return Err(Error::NotScript(language.name()));
    }
    files::replace(&interpreter_path(language), module).map_err(at(&folder()))
}

/// Reports on standard error. `source` is the engine's source, for a machine that cannot fetch it.
pub fn build_interpreter(language: Language, source: Option<&Path>) -> Result<Vec<u8>, Error> {
    let source = source.map(|path| path.canonicalize().map_err(at(path))).transpose()?;
    let build = EngineBuild::new(language)?;
    // Another process may be building in the same folder.
    let lock = build.folder.with_extension("lock");
    let lock = fs::create_dir_all(folder()).and_then(|()| File::create(&lock)).map_err(at(&lock))?;
    lock.lock().map_err(at(&build.folder))?;

    let stamp = build.folder.join("engine-is-built");
    if (source.is_some() || !stamp.exists()) && build.folder.exists() {
        fs::remove_dir_all(&build.folder).map_err(at(&build.folder))?;
    }
    files::write(&build.folder, &build.sdk_files())?;
    if !stamp.exists() {
        build.run(&build.sources.engine_script, source.as_deref())?;
        fs::write(&stamp, "").map_err(at(&stamp))?;
    }
    build.run(&build.sources.link_script, None)?;
    let linked = build.folder.join("interpreter.wasm");
    strip::all_but_names(&fs::read(&linked).map_err(at(&linked))?).ok_or(Error::InterpreterBuild(language.name()))
}

/// The folder in which one language's engine is compiled and linked, and the tools that do it.
struct EngineBuild {
    language: Language,
    sources: &'static InterpreterSources,
    zig: PathBuf,
    folder: PathBuf,
}

impl EngineBuild {
    fn new(language: Language) -> Result<EngineBuild, Error> {
        let sources = language.interpreter_sources().ok_or(Error::NotScript(language.name()))?;
        let zig = zig::TOOLCHAIN.program()?;
        let mut key = blake3::Hasher::new();
        key.update(&Command::new(&zig).arg("version").output().map_err(at(&zig))?.stdout);
        key.update(STEPS.contents).update(sources.engine_script.contents);
        let folder = folder().join(format!("{language}-{:.16}", key.finalize().to_hex().as_str()));
        Ok(EngineBuild { language, sources, zig, folder })
    }

    fn sdk_files(&self) -> Files {
        let scripts = [&self.sources.engine_script, &self.sources.link_script];
        let all = SHARED_FILES.iter().chain(self.sources.files).chain(scripts);
        all.map(|file| (path_in_build(file), file.contents.to_vec())).collect()
    }

    fn run(&self, script: &SdkFile, argument: Option<&Path>) -> Result<(), Error> {
        let path = env::var_os("PATH").unwrap_or_default();
        let path = iter::once(self.zig.with_file_name("")).chain(env::split_paths(&path));
        let mut shell = Command::new("sh");
        shell.arg(path_in_build(script)).args(argument).current_dir(&self.folder);
        shell.env("PATH", env::join_paths(path).unwrap_or_default()).stdin(Stdio::null()).stdout(io::stderr());
        let status = shell.status().map_err(at(Path::new("sh")))?;
        if status.success() { Ok(()) } else { Err(Error::InterpreterBuild(self.language.name())) }
    }
}

fn path_in_build(file: &SdkFile) -> String {
    format!("sdk/{}", file.path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_compiled_language_has_no_interpreter() {
        let rust = Language::named("rust").unwrap();
        assert!(matches!(build_interpreter(rust, None), Err(Error::NotScript("rust"))));
        assert!(matches!(install_interpreter(rust, b""), Err(Error::NotScript("rust"))));
    }
}
