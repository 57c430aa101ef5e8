//! Zig. A bot that is called each turn is built for no system, and a stdin/stdout program for WASI.

mod bindings;
mod starter;

use crate::compiler::input::BuildInput;
use crate::compiler::recipe::{OUTPUT, Recipe};
use crate::compiler::toolchain::Toolchain;
use crate::definition::{Compilation, Definition, Implementation};
use crate::error::Error;

pub const DEFINITION: Definition = Definition {
    name: "zig",
    extensions: &["zig"],
    line_comment: "//",
    starter: starter::files,
    implementation: Implementation::Compiled(Compilation {
        toolchains: &[TOOLCHAIN],
        header_extensions: &[],
        bindings_file: "arena.zig",
        bindings: bindings::generate,
        uses_sdk: |code| code.contains("@import(\"arena.zig\")"),
        declares_bot: |code| code.contains("bot("),
        recipe,
        package_manager: None,
    }),
};

/// It compiles C, C++ and the script interpreters too.
pub const TOOLCHAIN: Toolchain =
    Toolchain { name: "zig", pin: "zig", program_folder: "ziglang", program_name: "zig", accept: Some };

fn recipe(input: &BuildInput) -> Result<Recipe, Error> {
    let target = if input.has_turn_exports { "wasm32-freestanding -fno-entry -rdynamic" } else { "wasm32-wasi" };
    let mut recipe = Recipe::new(TOOLCHAIN, input)?;
    recipe.add_flags(&format!("build-exe -O ReleaseFast --stack {} -femit-bin={OUTPUT}", input.stack));
    recipe.add_flags(&format!("--cache-dir .arena/cache -target {target}"));
    recipe.add_unit(&input.main);
    Ok(recipe)
}
