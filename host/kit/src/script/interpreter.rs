//! Builds interpreters from their makers' sources, and keeps one for each language in the cache.
//!
//! The scripts in `bot-sdk` do the work. An engine takes minutes to compile, so it stays in a folder named after what
//! it was built with, and a change to the arena's own part only links it again.

use super::ScriptLanguage;
use crate::build::strip;
use crate::error::at;
use crate::files::{self, Files};
use crate::{Error, Toolchain, cache_folder};
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, iter};

macro_rules! embed {
    ($($folder:literal: $($name:literal)+;)+) => {
        &[$($((
            concat!("sdk/", $folder, "/", $name),
            include_bytes!(concat!("../../../../bot-sdk/", $folder, "/", $name)),
        )),+),+]
    };
}

/// Part of the binary, so that building needs no checkout.
const SDK: &[(&str, &[u8])] = embed! {
    "c": "sdk.h" "searches.c";
    "interpreter": "action.h" "exports.h" "host.h" "schema.h" "steps.sh" "value-interface.h" "view.h";
    "javascript": "bot.c" "engine.sh" "internals.c" "internals.h" "link.sh" "paint.h" "prelude.js";
    "javascript": "services.h" "value.h";
    "python": "_prelude.py" "arena.py" "bot.c" "engine.sh" "freeze.py" "frequency.h" "link.sh" "resources.h";
    "python": "services.h" "value.h";
};

fn folder() -> PathBuf {
    cache_folder().join("interpreters")
}

pub fn interpreter_path(language: ScriptLanguage) -> PathBuf {
    folder().join(format!("{}.wasm", language.name()))
}

/// The interpreter that was last installed.
pub fn interpreter(language: ScriptLanguage) -> Result<Vec<u8>, Error> {
    let path = interpreter_path(language);
    fs::read(&path).map_err(|cause| match cause.kind() {
        ErrorKind::NotFound => Error::NoInterpreter(language.name()),
        _ => Error::Io { path, cause },
    })
}

/// Makes `module` the language's interpreter.
pub fn install_interpreter(language: ScriptLanguage, module: &[u8]) -> Result<(), Error> {
    files::replace(&interpreter_path(language), module).map_err(at(&folder()))
}

/// Reports on standard error. `source` is the engine's source, for a machine that cannot fetch it.
pub fn build_interpreter(language: ScriptLanguage, source: Option<&Path>) -> Result<Vec<u8>, Error> {
    let source = source.map(|path| path.canonicalize().map_err(at(path))).transpose()?;
    let build = Build::new(language)?;
    // Another process may be building in the same folder.
    let lock = build.folder.with_extension("lock");
    let lock = fs::create_dir_all(folder()).and_then(|()| File::create(&lock)).map_err(at(&lock))?;
    lock.lock().map_err(at(&build.folder))?;

    let stamp = build.folder.join("engine-is-built");
    if (source.is_some() || !stamp.exists()) && build.folder.exists() {
        fs::remove_dir_all(&build.folder).map_err(at(&build.folder))?;
    }
    files::write(&build.folder, &build.sdk)?;
    if !stamp.exists() {
        build.run("engine.sh", source.as_deref())?;
        fs::write(&stamp, "").map_err(at(&stamp))?;
    }
    build.run("link.sh", None)?;
    let linked = build.folder.join("interpreter.wasm");
    strip::all_but_names(&fs::read(&linked).map_err(at(&linked))?).ok_or(Error::InterpreterBuild(language.name()))
}

struct Build {
    language: ScriptLanguage,
    sdk: Files,
    zig: PathBuf,
    folder: PathBuf,
}

impl Build {
    fn new(language: ScriptLanguage) -> Result<Build, Error> {
        let sdk: Files = SDK.iter().map(|(name, bytes)| (name.to_string(), bytes.to_vec())).collect();
        let zig = Toolchain::Zig.program()?;
        let mut key = blake3::Hasher::new();
        key.update(&Command::new(&zig).arg("version").output().map_err(at(&zig))?.stdout);
        key.update(&sdk["sdk/interpreter/steps.sh"]).update(&sdk[&format!("sdk/{}/engine.sh", language.name())]);
        let folder = folder().join(format!("{}-{:.16}", language.name(), key.finalize().to_hex().as_str()));
        Ok(Build { language, sdk, zig, folder })
    }

    fn run(&self, script: &str, argument: Option<&Path>) -> Result<(), Error> {
        let (name, path) = (self.language.name(), env::var_os("PATH").unwrap_or_default());
        let path = iter::once(self.zig.with_file_name("")).chain(env::split_paths(&path));
        let mut shell = Command::new("sh");
        shell.arg(format!("sdk/{name}/{script}")).args(argument).current_dir(&self.folder);
        shell.env("PATH", env::join_paths(path).unwrap_or_default()).stdin(Stdio::null()).stdout(io::stderr());
        if shell.status().map_err(at(Path::new("sh")))?.success() { Ok(()) } else { Err(Error::InterpreterBuild(name)) }
    }
}
