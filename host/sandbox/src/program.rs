//! A module that is ready to be instantiated, and what can be learnt of it without running it.

use crate::host::Host;
use crate::{Error, instrument, limits};
use wasmtime::{InstancePre, Linker, Module, ModuleExport};

/// A compiled and linked module.
#[derive(Clone)]
pub struct Program {
    /// The BLAKE3 hash of the module as it was given.
    pub hash: [u8; 32],
    pub(crate) as_reactor: InstancePre<Host>,
    pub(crate) as_command: InstancePre<Host>,
    pub(crate) memory: ModuleExport,
    /// The start function and `_initialize`, if it has them.
    pub(crate) initialisers: Vec<ModuleExport>,
    can_store: bool,
}

impl Program {
    pub(crate) fn link(
        module: &Module,
        hash: blake3::Hash,
        reactors: &Linker<Host>,
        commands: &Linker<Host>,
    ) -> Result<Program, Error> {
        let mismatch = |why| Error::refused(format!("has an {why:#}"), "declare the import as docs/abi.md gives it");
        let stores = |name: &str| name.starts_with("storage_") || name.starts_with("path_") || name == "fd_readdir";
        let program = Program {
            hash: hash.into(),
            as_reactor: reactors.instantiate_pre(module).map_err(mismatch)?,
            as_command: commands.instantiate_pre(module).map_err(mismatch)?,
            memory: module.get_export_index("memory").ok_or(Error::Host("an admitted module has no memory".into()))?,
            initialisers: [instrument::START, "_initialize"]
                .iter()
                .filter_map(|name| module.get_export_index(name))
                .collect(),
            can_store: module.imports().any(|import| stores(import.name())),
        };
        program.has_export("_initialize", 0, 0)?;
        Ok(program)
    }

    pub(crate) fn module(&self) -> &Module {
        self.as_reactor.module()
    }

    /// Whether it exports `name`, which must then be a function from so many `i32` to so many.
    pub fn has_export(&self, name: &str, parameters: usize, results: usize) -> Result<bool, Error> {
        let Some(export) = self.module().get_export(name) else { return Ok(false) };
        let fits = export.func().is_some_and(|ty| {
            (ty.params().len(), ty.results().len()) == (parameters, results)
                && ty.params().chain(ty.results()).all(|ty| ty.is_i32())
        });
        let help = || format!("it must be a function with {parameters} i32 parameters and {results} i32 results");
        if fits { Ok(true) } else { Err(Error::refused(format!("exports `{name}` with the wrong type"), help())) }
    }

    pub fn exports(&self) -> impl Iterator<Item = &str> {
        self.module().exports().map(|export| export.name()).filter(|name| !name.starts_with(instrument::RESERVED))
    }

    /// Each as `module.name`.
    pub fn imports(&self) -> impl Iterator<Item = String> {
        let declared = self.module().imports().filter(|import| import.module() != instrument::RESERVED);
        declared.map(|import| format!("{}.{}", import.module(), import.name()))
    }

    /// Whether it imports any call that reaches storage.
    pub fn can_store(&self) -> bool {
        self.can_store
    }

    /// The bytes of memory that it starts with.
    pub fn initial_memory(&self) -> u64 {
        self.module().resources_required().max_initial_memory_size.unwrap_or(0) * limits::PAGE_SIZE
    }
}
