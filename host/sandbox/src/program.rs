//! From a module's bytes to something that can be instantiated.

use crate::cache::Cache;
use crate::host::Host;
use crate::{Compiler, Error, Settings, Tuning, admit, engine, guard, imports, instrument, profile, wasi};
use std::hash::{DefaultHasher, Hash, Hasher};
use wasmtime::{Engine, InstancePre, Linker, Module, ModuleExport};

pub struct Sandbox {
    engine: Engine,
    reactors: Linker<Host>,
    commands: Linker<Host>,
    cache: Option<Cache>,
    compiler: Compiler,
    tuning: Tuning,
    /// Stands for everything but the module that affects admission or the compiled code.
    cache_key: blake3::Hasher,
}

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

impl Sandbox {
    pub fn new(settings: &Settings) -> Result<Sandbox, Error> {
        let engine = engine::create(&settings.tuning, settings.instances)?;
        let linker = |suspends| -> wasmtime::Result<_> {
            let mut linker = Linker::new(&engine);
            imports::link(&mut linker)?;
            profile::link(&mut linker)?;
            wasi::link(&mut linker, suspends)?;
            Ok(linker)
        };
        let failed = |why| Error::Host(format!("cannot link the sandbox: {why:#}"));
        let (reactors, commands) = (linker(false).map_err(failed)?, linker(true).map_err(failed)?);
        guard::start_ticking(&engine).map_err(|why| Error::Host(format!("cannot start a thread: {why}")))?;
        raise_descriptor_limit();

        let mut engine_hash = DefaultHasher::new();
        engine.precompile_compatibility_hash().hash(&mut engine_hash);
        let mut cache_key = blake3::Hasher::new();
        cache_key.update(&engine_hash.finish().to_le_bytes());
        cache_key.update(format!("{:?}", settings.tuning).as_bytes());
        for source in [
            include_str!("admit.rs"),
            include_str!("instrument.rs"),
            include_str!("nans.rs"),
            include_str!("optimiser.rs"),
        ] {
            cache_key.update(source.as_bytes());
        }
        let cache = settings.cache.as_deref().and_then(Cache::open);
        Ok(Sandbox {
            engine,
            reactors,
            commands,
            cache,
            compiler: settings.compiler.clone(),
            tuning: settings.tuning,
            cache_key,
        })
    }

    /// Admits and compiles a module, or finds it in the cache. With `profiled`, it counts fuel by function.
    pub fn load(&self, wasm: &[u8], profiled: bool) -> Result<Program, Error> {
        let hash = blake3::hash(wasm);
        let key = self.cache_key.clone().update(&[profiled.into()]).update(hash.as_bytes()).finalize();
        if let Some(module) = self.recall(&key) {
            return self.link(&module, hash);
        }
        let admitted = admit::admit(wasm)?;
        let instrumented = instrument::instrument(wasm, &admitted.frames, profiled)?;
        let optimise = Some(self.tuning.optimise.unwrap_or(admitted.optimise));
        let compiled = self.compiler.compile(&Tuning { optimise, ..self.tuning }, &instrumented)?;
        // A cache that cannot be written only costs time.
        let _ = self.cache.as_ref().map(|cache| cache.put(&key, &compiled));
        #[allow(unsafe_code)]
        // SAFETY: the bytes are what this version of wasmtime has just compiled.
        let module = unsafe { Module::deserialize(&self.engine, compiled) };
        self.link(&module.map_err(|why| Error::Host(format!("cannot load the compiled module: {why:#}")))?, hash)
    }

    /// Maps a cached module, which for an interpreter is several times quicker than reading it.
    #[allow(unsafe_code)]
    fn recall(&self, key: &blake3::Hash) -> Option<Module> {
        let file = self.cache.as_ref()?.get(key)?;
        // SAFETY: the file is wasmtime's own output, as it matches its checksum and only this user can write it. It does
        // not change while it is mapped, as entries are only ever replaced by renaming, or removed.
        unsafe { Module::deserialize_open_file(&self.engine, file) }.ok()
    }

    fn link(&self, module: &Module, hash: blake3::Hash) -> Result<Program, Error> {
        let mismatch = |why| Error::refused(format!("has an {why:#}"), "declare the import as docs/abi.md gives it");
        let stores = |name: &str| name.starts_with("storage_") || name.starts_with("path_") || name == "fd_readdir";
        let program = Program {
            hash: hash.into(),
            as_reactor: self.reactors.instantiate_pre(module).map_err(mismatch)?,
            as_command: self.commands.instantiate_pre(module).map_err(mismatch)?,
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
}

/// Each module with data keeps a descriptor for its memory image, and the usual soft limit is only 1,024.
fn raise_descriptor_limit() {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    let maximum = getrlimit(Resource::Nofile).maximum;
    let _ = setrlimit(Resource::Nofile, Rlimit { current: maximum, maximum });
}

impl Program {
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
        self.module().resources_required().max_initial_memory_size.unwrap_or(0) * admit::PAGE_SIZE
    }
}
