//! Go, compiled for WASI.

mod bindings;
mod starter;

use crate::compiler::input::{AuthorCode, BuildInput};
use crate::compiler::recipe::{OUTPUT, Recipe};
use crate::compiler::toolchain::Toolchain;
use crate::definition::{Compilation, Definition, Implementation};
use crate::error::Error;

pub const DEFINITION: Definition = Definition {
    name: "go",
    extensions: &["go"],
    line_comment: "//",
    starter: starter::files,
    implementation: Implementation::Compiled(Compilation {
        toolchains: &[TOOLCHAIN],
        header_extensions: &[],
        bindings_file: "arena.go",
        bindings: bindings::generate,
        uses_sdk,
        declares_bot: |_| true,
        recipe,
        package_manager: None,
    }),
};

pub const TOOLCHAIN: Toolchain =
    Toolchain { name: "go", pin: "go", program_folder: "bin", program_name: "go", accept: Some };

/// The bindings are in the bot's own package, so there is no import to look for.
fn uses_sdk(code: &AuthorCode) -> bool {
    code.has_line(|line| line.starts_with("func turn(")) && !code.has_line(|line| line.starts_with("func main("))
}

fn recipe(input: &BuildInput) -> Result<Recipe, Error> {
    let mut recipe = Recipe::new(TOOLCHAIN, input)?;
    recipe.add_flags(&format!("build -trimpath -buildvcs=false -ldflags=-buildid= -o {OUTPUT}"));
    if input.has_turn_exports {
        recipe.add_flags("-buildmode=c-shared");
    }
    if !input.files.contains_key("go.mod") {
        recipe.add_units(|name| name.ends_with(".go") && !name.ends_with("_test.go") && !name.contains('/'));
    }
    recipe.environment.extend([("GOOS", "wasip1"), ("GOARCH", "wasm"), ("CGO_ENABLED", "0"), ("GOWORK", "off")]);
    Ok(recipe)
}
