//! `arena build`

use crate::failure::{Failure, Result};
use crate::{options, output};
use arena_kit::{Toolchain, script};
use arena_play::{Digest, Unknown};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// A source file, or a project's folder
    #[arg(required_unless_present = "install")]
    path: Option<PathBuf>,
    /// The game whose bindings the bot should get, if it has none or they are out of date
    #[arg(long)]
    game: Option<String>,
    /// Where to write the module [default: beside the file, or in the folder]
    #[arg(long, short, value_name = "FILE", value_parser = options::module_file)]
    out: Option<PathBuf>,
    /// Install a pinned compiler: rust, rust-wasi, zig (which serves C and C++), assemblyscript or go
    #[arg(long, value_name = "TOOLCHAIN")]
    install: Vec<String>,
    /// Print JSON instead of text
    #[arg(long, requires = "path")]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result<()> {
        self.install.iter().try_for_each(|name| install(name))?;
        let Some(path) = &self.path else { return Ok(()) };
        if let Some((_, script)) = script::locate(path) {
            let text = arena_library::read_code(&script)?;
            if self.json {
                return output::json(&describe(&script, &text));
            }
            return output::print(format!("{} is a script, and is a bot as it stands", script.display()));
        }
        let built = match &self.game {
            Some(game) => arena_kit::build(path, options::typed_game(game)?.smallest_table()?.schema()),
            None => arena_kit::build_alone(path),
        };
        let module = built?;
        let out = self.out.map_or_else(|| default_out(path), Ok)?;
        arena_disk::write(&out, &module)?;
        if self.json {
            return output::json(&describe(&out, &module));
        }
        output::print(format!("wrote {} ({})", out.display(), output::count(module.len() as u64, "byte", "bytes")))
    }
}

fn describe(path: &Path, code: &[u8]) -> Value {
    json!({ "module": path.to_string_lossy(), "size": code.len(), "hash": Digest::of(code) })
}

fn install(name: &str) -> Result<()> {
    let help = || Unknown::new(name, Toolchain::ALL.map(Toolchain::name)).suggestion();
    let toolchain = Toolchain::named(name)
        .ok_or_else(|| Failure::input(format!("there is no toolchain called `{name}`"), help()))?;
    toolchain.install()?;
    output::note(format!("{} is installed in {}", toolchain.name(), Toolchain::folder().display()));
    Ok(())
}

/// Named after the file or the folder, since a module's name is the bot's name in a tournament.
fn default_out(path: &Path) -> Result<PathBuf> {
    if path.is_file() {
        return Ok(path.with_extension("wasm"));
    }
    let folder = path.canonicalize().map_err(arena_disk::Error::unreadable(path))?;
    Ok(path.join(folder.file_name().unwrap_or("bot".as_ref())).with_added_extension("wasm"))
}
