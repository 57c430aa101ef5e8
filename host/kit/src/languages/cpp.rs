//! C++, compiled by Zig. It shares C's bindings, its starter and most of its recipe.

use super::{c, zig};
use crate::compiler::input::BuildInput;
use crate::compiler::recipe::Recipe;
use crate::definition::{Compilation, Definition, Implementation};
use crate::error::Error;

pub const DEFINITION: Definition = Definition {
    name: "cpp",
    extensions: EXTENSIONS,
    line_comment: "//",
    starter: |plan| c::starter::files(plan, "bot.cpp", record_literal),
    implementation: Implementation::Compiled(Compilation {
        toolchains: &[zig::TOOLCHAIN],
        header_extensions: &["h", "hpp"],
        bindings_file: "arena.h",
        bindings: c::bindings::generate,
        uses_sdk: c::uses_sdk,
        declares_bot: c::declares_bot,
        recipe,
        package_manager: None,
    }),
};

const EXTENSIONS: &[&str] = &["cpp", "cc", "cxx"];
const STDCXX: &[u8] = include_bytes!("../../../../bot-sdk/c/include/bits/stdc++.h");
const THROW: &[u8] = include_bytes!("../../../../bot-sdk/c/throw.cpp");

fn record_literal(name: &str, members: &str) -> String {
    format!("{name}{{{members}}}")
}

fn recipe(input: &BuildInput) -> Result<Recipe, Error> {
    let mut recipe = Recipe::new(zig::TOOLCHAIN, input)?;
    recipe.add_flags("c++ -std=gnu++20 -isystem .arena");
    recipe.files.insert(".arena/bits/stdc++.h".into(), STDCXX.into());
    recipe.files.insert(".arena/throw.cpp".into(), THROW.into());
    c::finish_recipe(&mut recipe, input, EXTENSIONS);
    Ok(recipe)
}
