//! From a module's bytes to something that can be instantiated.

use crate::cache::{Cache, Entry};
use crate::host::Host;
use crate::{
    Compiler, Error, Helper, Program, Tuning, admit, engine, guard, helper, imports, instrument, profiler, wasi,
};
use arena_wall::Wall;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::sync::Arc;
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
    /// If there is one, it does all compiling, and all writing to the cache.
    pub helper: Option<Arc<Helper>>,
    pub tuning: Tuning,
}

impl Settings {
    /// Starts a helper, so that modules can still be loaded behind a [wall](Self::wall).
    pub fn with_helper(self) -> Result<Settings, Error> {
        let Compiler::Child { program, helper_argument, .. } = &self.compiler else { return Ok(self) };
        let helper = Helper::start(program, helper_argument)
            .map_err(|why| Error::Host(format!("cannot run the compiler {}: {why}", program.display())))?;
        Ok(Settings { helper: Some(Arc::new(helper)), ..self })
    }

    /// Whether the helper has ended, so that nothing more can be compiled.
    pub fn has_lost_helper(&self) -> bool {
        self.helper.as_ref().is_some_and(|helper| helper.has_gone())
    }

    /// A wall behind which the cache can be read. Entries cannot be listed, and are named by a hash of their module, so
    /// the process can find only those whose modules it has.
    pub fn wall(&self) -> Wall {
        match &self.cache {
            Some(folder) if Cache::open(folder).is_some() => Wall::default().reading(folder),
            _ => Wall::default(),
        }
    }
}

/// Is the helper of the process that started this one, until that ends. Both must have the same cache and tuning.
pub fn help_as_child(settings: Settings) -> std::io::Result<()> {
    let settings = Settings { instances: 0, helper: None, ..settings };
    helper::serve(move |wasm, profiled| {
        let sandbox = Sandbox::new(&settings)?;
        let key = sandbox.key(&blake3::hash(wasm), profiled);
        // The asker cannot see into a cache that has been deleted and made again since its wall went up.
        let kept = sandbox.cache.as_ref().and_then(|cache| cache.get_bytes(&key));
        kept.map_or_else(|| sandbox.compile(wasm, profiled, &key), Ok)
    })
}

pub struct Sandbox {
    engine: Engine,
    reactors: Linker<Host>,
    commands: Linker<Host>,
    cache: Option<Cache>,
    compiler: Compiler,
    helper: Option<Arc<Helper>>,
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
            helper: settings.helper.clone(),
            tuning: settings.tuning,
            cache_key,
        })
    }

    /// Admits and compiles a module, or finds it in the cache. With `profiled`, it counts fuel by function.
    pub fn load(&self, wasm: &[u8], profiled: bool) -> Result<Program, Error> {
        let hash = blake3::hash(wasm);
        let key = self.key(&hash, profiled);
        if let Some(module) = self.recall(&key) {
            return self.link(&module, hash);
        }
        let compiled = match &self.helper {
            Some(helper) => helper.compile(wasm, profiled)?,
            None => self.compile(wasm, profiled, &key)?,
        };
        #[allow(unsafe_code)]
        // SAFETY: the bytes are what this version of wasmtime has just compiled, or the helper has found in the cache.
        let module = unsafe { Module::deserialize(&self.engine, compiled) };
        self.link(&module.map_err(|why| Error::Host(format!("cannot load the compiled module: {why:#}")))?, hash)
    }

    fn key(&self, module: &blake3::Hash, profiled: bool) -> blake3::Hash {
        self.cache_key.clone().update(&[profiled.into()]).update(module.as_bytes()).finalize()
    }

    /// Admits and compiles a module, and keeps it in the cache.
    fn compile(&self, wasm: &[u8], profiled: bool, key: &blake3::Hash) -> Result<Vec<u8>, Error> {
        let admitted = admit::admit(wasm)?;
        let instrumented = instrument::instrument(wasm, &admitted.frames, profiled)?;
        let optimise = Some(self.tuning.optimise.unwrap_or(admitted.optimise));
        let compiled = self.compiler.compile(&Tuning { optimise, ..self.tuning }, &instrumented)?;
        // A cache that cannot be written only costs time.
        let _ = self.cache.as_ref().map(|cache| cache.put(key, &compiled));
        Ok(compiled)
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
