//! C, compiled by Zig. C++ shares its bindings, its starter and most of its recipe.

pub mod bindings;
pub mod starter;

use super::zig;
use crate::compiler::input::{AuthorCode, BuildInput};
use crate::compiler::recipe::{OUTPUT, Recipe};
use crate::definition::{Compilation, Definition, Implementation, has_extension};
use crate::error::Error;

pub const DEFINITION: Definition = Definition {
    name: "c",
    extensions: EXTENSIONS,
    line_comment: "//",
    starter: |plan| starter::files(plan, "bot.c", record_literal),
    implementation: Implementation::Compiled(Compilation {
        toolchains: &[zig::TOOLCHAIN],
        header_extensions: &["h"],
        bindings_file: "arena.h",
        bindings: bindings::generate,
        uses_sdk,
        declares_bot,
        recipe,
        package_manager: None,
    }),
};

const EXTENSIONS: &[&str] = &["c"];
const SEARCHES: &[u8] = include_bytes!("../../../../../bot-sdk/c/searches.c");

pub fn uses_sdk(code: &AuthorCode) -> bool {
    code.has_line(|line| line.starts_with('#') && line.contains("\"arena.h\""))
}

pub fn declares_bot(code: &AuthorCode) -> bool {
    code.contains("ARENA_BOT")
}

fn record_literal(name: &str, members: &str) -> String {
    format!("({name}){{{members}}}")
}

fn recipe(input: &BuildInput) -> Result<Recipe, Error> {
    let mut recipe = Recipe::new(zig::TOOLCHAIN, input)?;
    recipe.add_flags("cc -std=gnu17");
    finish_recipe(&mut recipe, input, EXTENSIONS);
    Ok(recipe)
}

/// Adds what C and C++ are both given, and then every file that has one of the `extensions`.
pub fn finish_recipe(recipe: &mut Recipe, input: &BuildInput, extensions: &[&str]) {
    recipe.files.insert(format!(".arena/searches.{}", extensions[0]), SEARCHES.into());
    // Zig turns assertions off when it optimises, which contest sites do not.
    recipe.add_flags("-UNDEBUG -D_WASI_EMULATED_PROCESS_CLOCKS");
    recipe.add_flags(&format!("-target wasm32-wasi -O2 -I. -Wl,-z,stack-size={} -o {OUTPUT}", input.stack));
    if input.has_turn_exports {
        recipe.add_flags("-mexec-model=reactor");
    }
    recipe.add_units(|name| has_extension(name, extensions));
    recipe.environment.push(("ZIG_LOCAL_CACHE_DIR", ".arena/cache"));
}
