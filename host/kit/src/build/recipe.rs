//! The one command that compiles a source, and every file that it reads.

use super::Toolchain;
use super::source::Source;
use crate::files::Files;
use crate::{Error, Language, bindings};
use std::path::PathBuf;
use std::process::Command;

/// What the command writes.
pub const OUTPUT: &str = "bot.wasm";
const STDCXX: &[u8] = include_bytes!("../../../../bot-sdk/c/include/bits/stdc++.h");
const SEARCHES: &[u8] = include_bytes!("../../../../bot-sdk/c/searches.c");
const THROW: &[u8] = include_bytes!("../../../../bot-sdk/c/throw.cpp");

pub struct Recipe {
    pub files: Files,
    program: PathBuf,
    arguments: Vec<String>,
    environment: Vec<(&'static str, &'static str)>,
}

impl Recipe {
    pub fn new(source: &Source) -> Result<Recipe, Error> {
        let (toolchain, write): (_, fn(&mut Recipe, &Source)) = match source.language {
            Language::Rust => (rust_toolchain(source.has_turn_exports()), Recipe::rust),
            Language::C | Language::Cpp => (Toolchain::Zig, Recipe::c),
            Language::AssemblyScript => (Toolchain::AssemblyScript, Recipe::assemblyscript),
            Language::Go => (Toolchain::Go, Recipe::go),
            Language::Zig => (Toolchain::Zig, Recipe::zig),
        };
        let (files, program) = (source.files.clone(), toolchain.program()?);
        let mut recipe = Recipe { files, program, arguments: Vec::new(), environment: Vec::new() };
        write(&mut recipe, source);
        Ok(recipe)
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments).envs(self.environment.iter().copied());
        command
    }

    /// Changes with the sources, the flags and the compiler.
    pub fn key(&self) -> String {
        let compiler = self.program.metadata().ok().map(|file| (file.len(), file.modified().ok()));
        let sizes: Vec<_> = self.files.iter().map(|(name, bytes)| (name, bytes.len())).collect();
        let mut hasher = blake3::Hasher::new();
        hasher.update(format!("{:?}", (&self.program, compiler, &self.arguments, &self.environment, sizes)).as_bytes());
        for bytes in self.files.values() {
            hasher.update(bytes);
        }
        hasher.finalize().to_hex().to_string()
    }

    fn flags(&mut self, flags: &str) {
        self.arguments.extend(flags.split_whitespace().map(String::from));
    }

    /// Names a file to compile, which may hold spaces or start with a dash.
    fn input(&mut self, name: &str) {
        self.arguments.push(if name.starts_with(['-', '@']) { format!("./{name}") } else { name.into() });
    }

    fn rust(&mut self, source: &Source) {
        let has_exports = source.has_turn_exports();
        // Contest sites mostly run the 2021 edition.
        let edition = if source.uses_sdk() { 2024 } else { 2021 };
        let (kind, target) = (if has_exports { "cdylib" } else { "bin" }, rust_toolchain(has_exports).rust_target());
        self.flags(&format!("--edition {edition} --crate-name bot --crate-type {kind} --target {target} -o {OUTPUT}"));
        self.flags("-Copt-level=3 -Clto -Ccodegen-units=1 -Cpanic=abort -Cstrip=debuginfo");
        self.arguments.extend(rust_flags(source, &self.program));
        self.input(&source.main);
    }

    fn c(&mut self, source: &Source) {
        if source.language == Language::Cpp {
            self.flags("c++ -std=gnu++20 -isystem .arena");
            self.files.insert(".arena/bits/stdc++.h".into(), STDCXX.into());
            self.files.insert(".arena/throw.cpp".into(), THROW.into());
        } else {
            self.flags("cc -std=gnu17");
        }
        self.files.insert(format!(".arena/searches.{}", source.language.extensions()[0]), SEARCHES.into());
        // Zig turns assertions off when it optimises, which contest sites do not.
        self.flags("-UNDEBUG -D_WASI_EMULATED_PROCESS_CLOCKS");
        self.flags(&format!("-target wasm32-wasi -O2 -I. -Wl,-z,stack-size={} -o {OUTPUT}", source.stack));
        if source.has_turn_exports() {
            self.flags("-mexec-model=reactor");
        }
        let units = self.files.keys().filter(|name| Language::of_file(name) == Some(source.language));
        units.cloned().collect::<Vec<_>>().iter().for_each(|unit| self.input(unit));
        self.environment.push(("ZIG_LOCAL_CACHE_DIR", ".arena/cache"));
    }

    fn assemblyscript(&mut self, source: &Source) {
        let held = source.files.get("arena.ts").map(|text| String::from_utf8_lossy(text)).unwrap_or_default();
        let marker = bindings::marker_of(&held).unwrap_or("unmarked");
        let entry = bindings::assemblyscript::entry(source.main.trim_end_matches(".ts"), marker);
        self.files.insert("arena-entry.ts".into(), entry.into());
        // Here `--debug` only keeps the names.
        self.flags(&format!("arena-entry.ts -O3 --debug --noColors --stackSize {} -o {OUTPUT}", source.stack));
        self.flags("--use abort=arena/_abort --use seed=arena/_seed --use trace=arena/_trace");
    }

    fn go(&mut self, source: &Source) {
        self.flags(&format!("build -trimpath -buildvcs=false -ldflags=-buildid= -o {OUTPUT}"));
        if source.has_turn_exports() {
            self.flags("-buildmode=c-shared");
        }
        if !self.files.contains_key("go.mod") {
            let is_unit = |name: &&String| name.ends_with(".go") && !name.ends_with("_test.go") && !name.contains('/');
            self.files.keys().filter(is_unit).cloned().collect::<Vec<_>>().iter().for_each(|unit| self.input(unit));
        }
        self.environment.extend([("GOOS", "wasip1"), ("GOARCH", "wasm"), ("CGO_ENABLED", "0"), ("GOWORK", "off")]);
    }

    fn zig(&mut self, source: &Source) {
        self.flags(&format!("build-exe -O ReleaseFast --stack {} -femit-bin={OUTPUT}", source.stack));
        self.flags("--cache-dir .arena/cache -target");
        self.flags(if source.has_turn_exports() { "wasm32-freestanding -fno-entry -rdynamic" } else { "wasm32-wasi" });
        self.input(&source.main);
    }
}

pub fn rust_toolchain(has_exports: bool) -> Toolchain {
    if has_exports { Toolchain::Rust } else { Toolchain::RustWasi }
}

/// What both `rustc` and Cargo are given.
pub fn rust_flags(source: &Source, rustc: &std::path::Path) -> Vec<String> {
    let mut flags = vec![format!("-Clink-arg=-zstack-size={}", source.stack)];
    if source.is_no_std() {
        flags.push("--cfg=arena_no_std".into());
    }
    // Where the library's source is installed, panics would name its folder.
    if let Some(toolchain) = rustc.ancestors().nth(2) {
        flags.push(format!("--remap-path-prefix={}=/rust", toolchain.display()));
    }
    flags
}
