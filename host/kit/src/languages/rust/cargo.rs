//! Cargo projects. They may depend on any folder or crate, so Cargo decides what is stale.

use super::rustc::{shared_flags, toolchain_and_target};
use crate::cache::cache_folder;
use crate::compiler::input::BuildInput;
use crate::compiler::recipe::run_compiler;
use crate::error::{Error, at};
use serde_json::Value;
use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

pub fn build(input: &BuildInput) -> Result<Vec<u8>, Error> {
    let (toolchain, target) = toolchain_and_target(input.main == "lib.rs");
    let rustc = toolchain.program()?;
    let folder = fs::canonicalize(&input.path).map_err(at(&input.path))?;
    let cargo = |subcommand: &str| {
        let mut cargo = Command::new(rustc.with_file_name("cargo"));
        cargo.args([subcommand, "--quiet", "--target", target]).env("RUSTC", &rustc).current_dir(&folder);
        cargo
    };

    // Panics name the folders of downloaded crates, which must exist before they can be renamed.
    run_compiler(&mut cargo("fetch"), &input.path)?;
    let mut flags = shared_flags(input, &rustc);
    let cargo_home = env::var_os("CARGO_HOME").map(PathBuf::from).or_else(|| Some(dirs::home_dir()?.join(".cargo")));
    let crates = cargo_home.and_then(|home| fs::read_dir(home.join("registry/src")).ok());
    let remap = |registry: fs::DirEntry| format!("--remap-path-prefix={}=/crates", registry.path().display());
    flags.extend(crates.into_iter().flatten().flatten().map(remap));

    let target_folder =
        cache_folder().join("cargo").join(&blake3::hash(folder.as_os_str().as_encoded_bytes()).to_hex()[..16]);
    let mut build = cargo("build");
    build.args(["--release", "--message-format=json-render-diagnostics", "--target-dir"]).arg(target_folder);
    // Given so, they are added to the project's own flags for the target. Either variable would replace both.
    build.arg("--config").arg(format!("target.{target}.rustflags = {}", toml::Value::from(flags)));
    let messages = run_compiler(build.env_remove("RUSTFLAGS").env_remove("CARGO_ENCODED_RUSTFLAGS"), &input.path)?;

    let messages = serde_json::Deserializer::from_slice(&messages).into_iter::<Value>().map_while(Result::ok);
    let manifest = folder.join("Cargo.toml");
    let modules: Vec<PathBuf> = messages
        .filter(|message| message["manifest_path"].as_str() == manifest.to_str())
        .filter_map(|message| serde_json::from_value::<Vec<PathBuf>>(message["filenames"].clone()).ok())
        .flatten()
        .filter(|file| file.extension().is_some_and(|extension| extension == "wasm"))
        .collect();
    match &modules[..] {
        [module] => fs::read(module).map_err(at(module)),
        _ => Err(Error::NoModule(input.path.clone())),
    }
}
