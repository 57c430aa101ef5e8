//! Finding `rustc`, and what it is given.

use crate::compiler::input::BuildInput;
use crate::compiler::recipe::{OUTPUT, Recipe};
use crate::compiler::toolchain::Toolchain;
use crate::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;

const BARE_TARGET: &str = "wasm32-unknown-unknown";
const WASI_TARGET: &str = "wasm32-wasip1";

pub const TOOLCHAIN: Toolchain = Toolchain {
    name: "rust",
    pin: "rust",
    program_folder: "bin",
    program_name: "rustc",
    accept: |program| real_rustc(&program, BARE_TARGET),
};

/// The same compiler with the standard library for WASI, which stdin/stdout programs need.
pub const WASI_TOOLCHAIN: Toolchain =
    Toolchain { name: "rust-wasi", accept: |program| real_rustc(&program, WASI_TARGET), ..TOOLCHAIN };

/// A library exports its functions and needs no system. A program needs WASI.
pub fn toolchain_and_target(is_library: bool) -> (Toolchain, &'static str) {
    if is_library { (TOOLCHAIN, BARE_TARGET) } else { (WASI_TOOLCHAIN, WASI_TARGET) }
}

pub fn recipe(input: &BuildInput) -> Result<Recipe, Error> {
    let (toolchain, target) = toolchain_and_target(input.has_turn_exports);
    let kind = if input.has_turn_exports { "cdylib" } else { "bin" };
    // Contest sites mostly run the 2021 edition.
    let edition = if input.uses_sdk { 2024 } else { 2021 };
    let mut recipe = Recipe::new(toolchain, input)?;
    recipe
        .add_flags(&format!("--edition {edition} --crate-name bot --crate-type {kind} --target {target} -o {OUTPUT}"));
    recipe.add_flags("-Copt-level=3 -Clto -Ccodegen-units=1 -Cpanic=abort -Cstrip=debuginfo");
    recipe.arguments.extend(shared_flags(input, &recipe.program));
    recipe.add_unit(&input.main);
    Ok(recipe)
}

/// What both `rustc` and Cargo are given.
pub fn shared_flags(input: &BuildInput, rustc: &Path) -> Vec<String> {
    let mut flags = vec![format!("-Clink-arg=-zstack-size={}", input.stack)];
    if input.code.has_line(|line| line.starts_with("#![") && line.contains("no_std")) {
        flags.push("--cfg=arena_no_std".into());
    }
    // Where the library's source is installed, panics would name its folder.
    if let Some(toolchain) = rustc.ancestors().nth(2) {
        flags.push(format!("--remap-path-prefix={}=/rust", toolchain.display()));
    }
    flags
}

/// The compiler that `program` stands for, if it has the target. rustup's proxy is one file for them all.
fn real_rustc(program: &Path, target: &str) -> Option<PathBuf> {
    let question = ["--print", "sysroot", "--print", "target-libdir", "--target", target];
    let answer = String::from_utf8(Command::new(program).args(question).output().ok()?.stdout).ok()?;
    let (sysroot, library) = answer.trim_end().split_once('\n')?;
    let real = Some(Path::new(sysroot).join("bin/rustc")).filter(|real| real.is_file());
    Path::new(library).is_dir().then(|| real.unwrap_or(program.into()))
}
