//! Rust: a file or a plain folder is compiled by `rustc`, and a project by Cargo.

mod bindings;
mod cargo;
pub mod plugin;
mod rustc;
mod starter;

pub use rustc::{TOOLCHAIN, WASI_TOOLCHAIN};

use crate::definition::{Compilation, Definition, Implementation, PackageManager};

pub const DEFINITION: Definition = Definition {
    name: "rust",
    extensions: &["rs"],
    line_comment: "//",
    starter: starter::files,
    implementation: Implementation::Compiled(Compilation {
        toolchains: &[TOOLCHAIN, WASI_TOOLCHAIN],
        header_extensions: &[],
        bindings_file: "arena.rs",
        bindings: bindings::generate,
        uses_sdk: |code| code.has_line(|line| line.ends_with("mod arena;")),
        declares_bot: |code| code.contains("bot!"),
        recipe: rustc::recipe,
        package_manager: Some(PackageManager {
            manifest: "Cargo.toml",
            main_paths: &["src/main.rs", "src/lib.rs"],
            build: cargo::build,
        }),
    }),
};
