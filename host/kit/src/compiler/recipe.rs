//! The one command that compiles a source, and every file that it reads.

use super::input::BuildInput;
use super::toolchain::Toolchain;
use crate::error::{Error, at};
use crate::files::Files;
use std::path::{Path, PathBuf};
use std::process::Command;

/// What the command writes.
pub const OUTPUT: &str = "bot.wasm";

pub struct Recipe {
    pub files: Files,
    pub program: PathBuf,
    pub arguments: Vec<String>,
    pub environment: Vec<(&'static str, &'static str)>,
}

impl Recipe {
    /// The toolchain's compiler and the input's files, with no arguments yet.
    pub fn new(toolchain: Toolchain, input: &BuildInput) -> Result<Recipe, Error> {
        let program = toolchain.program()?;
        Ok(Recipe { files: input.files.clone(), program, arguments: Vec::new(), environment: Vec::new() })
    }

    /// Adds arguments that are separated by spaces.
    pub fn add_flags(&mut self, flags: &str) {
        self.arguments.extend(flags.split_whitespace().map(String::from));
    }

    /// Names a file to compile, which may hold spaces or start with a dash.
    pub fn add_unit(&mut self, name: &str) {
        self.arguments.push(if name.starts_with(['-', '@']) { format!("./{name}") } else { name.into() });
    }

    /// Names for compilation each of the files that `is_unit` accepts.
    pub fn add_units(&mut self, is_unit: impl Fn(&str) -> bool) {
        let units: Vec<String> = self.files.keys().filter(|name| is_unit(name)).cloned().collect();
        for unit in units {
            self.add_unit(&unit);
        }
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
}

/// Runs a compiler on the source at `path`, and returns its standard output.
pub fn run_compiler(command: &mut Command, path: &Path) -> Result<Vec<u8>, Error> {
    let output = command.output().map_err(at(Path::new(command.get_program())))?;
    if output.status.success() {
        return Ok(output.stdout);
    }
    Err(Error::Compile { path: path.into(), output: String::from_utf8_lossy(&output.stderr).trim_end().into() })
}
