//! From a module's bytes to something that can be instantiated.

use crate::cache::{Cache, Entry};
use crate::host::Host;
use crate::{Compiler, Error, Program, Tuning, admit, engine, guard, imports, instrument, profiler, wasi};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use wasmtime::{Engine, Linker, Module};

/// The code that admits and rewrites modules. A cached module skips it, so a change to it must miss the cache.
const SOURCES_IN_CACHE_KEY: [&str; 6] = [
    include_str!("admit.rs"),
    include_str!("frame.rs"),
    include_str!("instrument.rs"),
    include_str!("limits.rs"),
    include_str!("nans.rs"),
    include_str!("optimiser.rs"),
];

#[derive(Clone, Debug)]
pub struct Settings {
    /// The most guests that will be alive at once.
    pub instances: usize,
    /// Where compiled modules are kept, if anywhere.
    pub cache: Option<PathBuf>,
    pub compiler: Compiler,
    pub tuning: Tuning,
}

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

impl Sandbox {
    pub fn new(settings: &Settings) -> Result<Sandbox, Error> {
        let engine = engine::create(&settings.tuning, settings.instances)?;
        let linker = |suspends| -> wasmtime::Result<_> {
            let mut linker = Linker::new(&engine);
            imports::link(&mut linker)?;
            profiler::link(&mut linker)?;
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
        for source in SOURCES_IN_CACHE_KEY {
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

    /// Loads a cached module. For an interpreter, mapping it is several times quicker than copying it.
    #[allow(unsafe_code)]
    fn recall(&self, key: &blake3::Hash) -> Option<Module> {
        let module = match self.cache.as_ref()?.get(key)? {
            // SAFETY: the file is wasmtime's own output, as it matches its checksum and only this user can write it. It
            // does not change while it is mapped, as entries are only ever replaced by renaming, or removed, and its
            // file system keeps it until it is closed.
            Entry::File(file) => unsafe { Module::deserialize_open_file(&self.engine, file) },
            // SAFETY: the bytes are wasmtime's own output, as they match the checksum in a file that only this user can
            // write.
            Entry::Bytes(bytes) => unsafe { Module::deserialize(&self.engine, bytes) },
        };
        module.ok()
    }

    fn link(&self, module: &Module, hash: blake3::Hash) -> Result<Program, Error> {
        Program::link(module, hash, &self.reactors, &self.commands)
    }
}

/// Each module with data keeps a descriptor for its memory image, and the usual soft limit is only 1,024.
fn raise_descriptor_limit() {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    let maximum = getrlimit(Resource::Nofile).maximum;
    let _ = setrlimit(Resource::Nofile, Rlimit { current: maximum, maximum });
}
