//! Cargo projects. They may depend on any folder or crate, so Cargo decides what is stale.

use super::recipe::{rust_flags, rust_toolchain};
use super::source::Source;
use super::{cache_folder, run};
use crate::Error;
use crate::error::at;
use serde_json::Value;
use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

pub fn build(source: &Source) -> Result<Vec<u8>, Error> {
    let toolchain = rust_toolchain(source.main == "lib.rs");
    let rustc = toolchain.program()?;
    let folder = fs::canonicalize(&source.path).map_err(at(&source.path))?;
    let cargo = |subcommand: &str| {
        let mut cargo = Command::new(rustc.with_file_name("cargo"));
        cargo
            .args([subcommand, "--quiet", "--target", toolchain.rust_target()])
            .env("RUSTC", &rustc)
            .current_dir(&folder);
        cargo
    };

    // Panics name the folders of downloaded crates, which must exist before they can be renamed.
    run(&mut cargo("fetch"), &source.path)?;
    let mut flags = rust_flags(source, &rustc);
    let cargo_home = env::var_os("CARGO_HOME").map(PathBuf::from).or_else(|| Some(dirs::home_dir()?.join(".cargo")));
    let crates = cargo_home.and_then(|home| fs::read_dir(home.join("registry/src")).ok());
    let remap = |registry: fs::DirEntry| format!("--remap-path-prefix={}=/crates", registry.path().display());
    flags.extend(crates.into_iter().flatten().flatten().map(remap));

    let target = cache_folder().join("cargo").join(&blake3::hash(folder.as_os_str().as_encoded_bytes()).to_hex()[..16]);
    let mut build = cargo("build");
    build.args(["--release", "--message-format=json-render-diagnostics", "--target-dir"]).arg(target);
    // Given so, they are added to the project's own flags for the target. Either variable would replace both.
    build.arg("--config").arg(format!("target.{}.rustflags = {}", toolchain.rust_target(), toml::Value::from(flags)));
    let messages = run(build.env_remove("RUSTFLAGS").env_remove("CARGO_ENCODED_RUSTFLAGS"), &source.path)?;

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
        _ => Err(Error::NoModule(source.path.clone())),
    }
}
