//! AssemblyScript. Every bot uses the SDK: there are no stdin/stdout programs.

mod bindings;
mod starter;

use crate::compiler::input::BuildInput;
use crate::compiler::recipe::{OUTPUT, Recipe};
use crate::compiler::toolchain::Toolchain;
use crate::definition::{Compilation, Definition, Implementation};
use crate::error::Error;

pub const DEFINITION: Definition = Definition {
    name: "assemblyscript",
    extensions: &["ts"],
    line_comment: "//",
    starter: starter::files,
    implementation: Implementation::Compiled(Compilation {
        toolchains: &[TOOLCHAIN],
        header_extensions: &[],
        bindings_file: "arena.ts",
        bindings: bindings::generate,
        uses_sdk: |_| true,
        declares_bot: |_| true,
        recipe,
        package_manager: None,
    }),
};

pub const TOOLCHAIN: Toolchain = Toolchain {
    name: "assemblyscript",
    pin: "assemblyscript",
    program_folder: "node_modules/.bin",
    program_name: "asc",
    accept: Some,
};

/// The file that is compiled. It imports the bot's main file.
const ENTRY: &str = include_str!("../../../../../bot-sdk/assemblyscript/entry.ts");

fn recipe(input: &BuildInput) -> Result<Recipe, Error> {
    let marker = input.marker.as_deref().unwrap_or("unmarked");
    let entry = ENTRY.replace("MARKER", marker).replace("BOT", input.main.trim_end_matches(".ts"));
    let mut recipe = Recipe::new(TOOLCHAIN, input)?;
    recipe.files.insert("arena-entry.ts".into(), entry.into());
    // Here `--debug` only keeps the names.
    recipe.add_flags(&format!("arena-entry.ts -O3 --debug --noColors --stackSize {} -o {OUTPUT}", input.stack));
    recipe.add_flags("--use abort=arena/_abort --use seed=arena/_seed --use trace=arena/_trace");
    Ok(recipe)
}
