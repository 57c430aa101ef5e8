//! Compiles modules into one sandbox, each distinct one once.

use crate::{Blob, Code, Digest, Error, Result, Settings};
use arena_sandbox::{Program, Sandbox};
use rayon::prelude::*;

const MAX_WARM_SLOTS: usize = 4_000;

pub struct Loader {
    sandbox: Sandbox,
    is_profiling: bool,
    loaded: Vec<(Blob, Result<Program, arena_sandbox::Error>)>,
}

impl Loader {
    /// With room for `guests` at once.
    pub fn new(settings: &Settings, guests: usize) -> Result<Loader> {
        let sandbox = Sandbox::new(&Settings { instances: guests, ..settings.clone() });
        let sandbox = sandbox.map_err(|error| Error::loading("the sandbox", error))?;
        Ok(Loader { sandbox, is_profiling: false, loaded: Vec::new() })
    }

    /// With room for `matches` of so many `seats` at once, between `codes`.
    pub fn for_matches(settings: &Settings, matches: usize, seats: usize, codes: &[Code]) -> Result<Loader> {
        // An instance starts several times sooner in a slot that last held the same module. Wasmtime shares the slots
        // out among the cores, so where modules take turns, each core needs one for each.
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let modules = distinct_modules(codes).len();
        let warm = if modules > seats { (cores * modules).min(MAX_WARM_SLOTS) } else { 0 };
        Loader::new(settings, warm.max(matches * seats))
    }

    /// Its bots will count their fuel by function, in their [`Detail`](crate::Detail).
    pub fn profiling(self, is_profiling: bool) -> Loader {
        Loader { is_profiling, ..self }
    }

    /// Each one's program, in order.
    pub(crate) fn load(&mut self, codes: &[Code]) -> Vec<Result<Program>> {
        let is_new = |module: &&Blob| self.find(module).is_none();
        let new: Vec<_> = distinct_modules(codes).into_iter().filter(is_new).collect();
        let compile = |module: &Blob| (module.clone(), self.sandbox.load(module, self.is_profiling));
        let compiled: Vec<_> = new.into_par_iter().map(compile).collect();
        self.loaded.extend(compiled);
        let program = |code: &Code| {
            let program = self.find(&code.module).expect("it has just been loaded").clone();
            let program = program.map_err(|error| Error::loading(&code.label, error))?;
            code.module.note_digest(Digest(program.hash));
            Ok(program)
        };
        let programs = codes.iter().map(program).collect();
        // The host may have been to blame for a failure, so it is not held against the module next time.
        self.loaded.retain(|(_, program)| program.is_ok());
        programs
    }

    fn find(&self, module: &Blob) -> Option<&Result<Program, arena_sandbox::Error>> {
        self.loaded.iter().find(|(loaded, _)| loaded == module).map(|(_, program)| program)
    }
}

fn distinct_modules(codes: &[Code]) -> Vec<&Blob> {
    let mut distinct = Vec::new();
    for Code { module, .. } in codes {
        if !distinct.contains(&module) {
            distinct.push(module);
        }
    }
    distinct
}
