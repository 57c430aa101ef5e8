//! A guest whose exports the host calls.

use crate::host::{self, Host};
use crate::{Allowance, Program, SharedServices, Stop};
use arena_game_api::Fuel;
use wasmtime::{Instance, Memory, Store, TypedFunc, WasmParams, WasmResults};

/// It runs on the caller's stack, which must be of [`THREAD_STACK`](crate::THREAD_STACK) bytes.
pub struct Reactor {
    store: Store<Host>,
    instance: Instance,
    memory: Memory,
}

pub struct Export<Parameters, Results>(TypedFunc<Parameters, Results>);

impl Reactor {
    /// Instantiates the program, begins `allowance`, and runs the program's initialisers.
    pub fn start(program: &Program, services: &SharedServices, allowance: Allowance) -> Result<Reactor, Stop> {
        let mut store = Host::store(program.module().engine(), services);
        let made = program.as_reactor.instantiate(&mut store);
        let instance = host::adopt(&mut store, &program.memory, made)?;
        let memory = store.data().memory.ok_or_else(|| Stop::Host("an admitted module has no memory".into()))?;
        let mut reactor = Reactor { store, instance, memory };
        reactor.begin(allowance);
        for initialiser in &program.initialisers {
            let function =
                instance.get_module_export(&mut reactor.store, initialiser).and_then(|export| export.into_func());
            let export: Export<(), ()> = reactor.typed(function)?;
            reactor.call(&export, ())?;
        }
        Ok(reactor)
    }

    /// An export whose type has been checked with [`Program::has_export`].
    pub fn export<P: WasmParams, R: WasmResults>(&mut self, name: &str) -> Result<Export<P, R>, Stop> {
        let function = self.instance.get_func(&mut self.store, name);
        self.typed(function)
    }

    fn typed<P: WasmParams, R: WasmResults>(&self, function: Option<wasmtime::Func>) -> Result<Export<P, R>, Stop> {
        let typed = function.and_then(|function| function.typed(&self.store).ok());
        typed.map(Export).ok_or_else(|| Stop::Host("a checked export is missing".into()))
    }

    /// Sets the fuel for the calls up to [`end`](Self::end).
    #[inline]
    pub fn begin(&mut self, allowance: Allowance) {
        host::begin(&mut self.store, allowance);
    }

    #[inline]
    pub fn call<P: WasmParams, R: WasmResults>(&mut self, export: &Export<P, R>, parameters: P) -> Result<R, Stop> {
        export
            .0
            .call(&mut self.store, parameters)
            .map_err(|error| host::stopped(&mut self.store, self.instance, &error))
    }

    /// The fuel spent since [`begin`](Self::begin), if it was within the budget.
    #[inline]
    pub fn end(&mut self) -> Result<Fuel, Stop> {
        host::end(&mut self.store)
    }

    /// Whether the guest has called the host since this was last asked.
    #[inline]
    pub fn take_called(&mut self) -> bool {
        std::mem::take(&mut self.store.data_mut().called)
    }

    #[inline]
    pub fn memory(&mut self) -> &mut [u8] {
        self.memory.data_mut(&mut self.store)
    }
}
