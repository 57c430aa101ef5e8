//! Puts an interpreter on this machine.

use crate::{Error, Result, read_code};
use arena_game_api::Fuel;
use arena_kit::Language;
use arena_kit::script::{self, snapshot};
use arena_play::{Blob, Guard, Settings};
use arena_sandbox::{Allowance, Grant, Program, Reactor, Sandbox, SharedServices, Storage};
use std::path::Path;
use std::time::Duration;

const NEW: &str = "the new interpreter";

/// Builds one from its makers' sources, which are fetched unless they are at `sources`.
pub fn from_sources(language: Language, sources: Option<&Path>, settings: &Settings) -> Result<()> {
    let module = script::build_interpreter(language, sources)?;
    install(language, NEW, &Blob::new(started(module, settings)?), settings)
}

/// Takes someone else's build.
pub fn from_file(language: Language, path: &Path, settings: &Settings) -> Result<()> {
    let label = path.display().to_string();
    install(language, &label, &read_code(path)?.assembled(&label)?, settings)
}

fn install(language: Language, label: &str, module: &Blob, settings: &Settings) -> Result<()> {
    // Loading it also compiles it, so that the first match starts as quickly as the rest.
    load(label, module, settings)?;
    if !module.interprets().contains(&language.name()) {
        return Err(Error::NotAnInterpreter { label: label.into(), language });
    }
    Ok(script::install_interpreter(language, module)?)
}

fn load(label: &str, module: &[u8], settings: &Settings) -> Result<Program> {
    let sandbox = Sandbox::new(&Settings { instances: 1, ..settings.clone() });
    let program = sandbox.and_then(|sandbox| sandbox.load(module, false));
    Ok(program.map_err(|error| arena_play::Error::loading(label, error))?)
}

/// The interpreter as it is after starting, if it offers to be kept in that state.
fn started(module: Vec<u8>, settings: &Settings) -> Result<Vec<u8>> {
    if !arena_sandbox::export_names(&module).contains(&snapshot::PREPARE) {
        return Ok(module);
    }
    let program = load(NEW, &module, settings)?;
    let services = SharedServices::new(Grant {
        seed: [0; 32],
        memory: 64 << 20,
        log: 1 << 16,
        storage: Storage::default(),
        guard: Guard::new(Duration::from_secs(60)),
        schema: Default::default(),
        script: None,
    });
    let failed = |stop| Error::InterpreterFails(format!("{stop}\n{}", services.lock().log.last_lines(8).join("\n")));
    let allowance = Allowance { budget: Fuel::millis(1_000), clock: Fuel(0) };
    let mut reactor = Reactor::start(&program, &services, allowance).map_err(failed)?;
    reactor.export::<(), ()>(snapshot::PREPARE).and_then(|prepare| reactor.call(&prepare, ())).map_err(failed)?;
    snapshot::with_memory(&module, reactor.memory()).ok_or_else(|| Error::InterpreterFails("it is not a module".into()))
}
