//! The host's side of one instance: its limits, its clock, and the rules of fuel that both kinds of guest share.

use crate::pipes::Pause;
use crate::{Allowance, SharedServices, Stop, guard, instrument, limits, wasi};
use arena_game_api::{FaultKind, Fuel};
use wasmtime::{
    AsContextMut, Engine, Instance, Memory, ModuleExport, ResourceLimiter, Store, StoreContextMut, UpdateDeadline,
};

pub struct Host {
    pub services: SharedServices,
    /// Set by every host call, so that a turn without one need not look at the services.
    pub called: bool,
    pub memory: Option<Memory>,
    /// Made at the first WASI call.
    pub wasi: Option<wasi::Context>,
    /// Set if the last WASI call ended a command's turn.
    pub pause: Option<Pause>,
    allowance: Allowance,
    /// The guard's tick when the guest was last started or sampled.
    tick: u64,
    /// Set while memory that the limits allow is being obtained.
    growing: bool,
}

impl Host {
    /// A store that is ready for a program to be instantiated in.
    pub fn store(engine: &Engine, services: &SharedServices) -> Store<Host> {
        let services = services.clone();
        let allowance = Allowance::default();
        let host =
            Host { services, called: false, memory: None, wasi: None, pause: None, allowance, tick: 0, growing: false };
        let mut store = Store::new(engine, host);
        store.limiter(|host| host);
        store.epoch_deadline_callback(|mut store| {
            let left = store.get_fuel()?;
            store.data_mut().sample(left, Fuel(left))?;
            Ok(UpdateDeadline::Continue(1))
        });
        // What instantiation costs depends on copy-on-write, so it is not billed.
        begin(&mut store, Allowance { budget: Fuel(u64::MAX / 2), clock: Fuel(0) });
        store
    }

    /// The guest's clock when it has `left` fuel.
    #[inline]
    pub fn clock(&self, left: u64) -> Fuel {
        self.allowance.clock + (self.allowance.budget - Fuel(left))
    }

    #[cold]
    fn sample(&mut self, left: u64, unseen: Fuel) -> Result<(), Stop> {
        let since = std::mem::replace(&mut self.tick, guard::last_tick());
        self.services.lock().guard.sample(self.tick - since, self.clock(left), unseen)
    }
}

impl ResourceLimiter for Host {
    fn memory_growing(&mut self, _: usize, desired: usize, maximum: Option<usize>) -> wasmtime::Result<bool> {
        let mut services = self.services.lock();
        self.growing = desired as u64 <= services.memory_cap && maximum.is_none_or(|maximum| desired <= maximum);
        if self.growing {
            services.peak_memory = services.peak_memory.max(desired as u64);
        }
        Ok(self.growing)
    }

    /// Wasmtime would tell the guest that it had asked too much, when it is the host that has run out.
    fn memory_grow_failed(&mut self, error: wasmtime::Error) -> wasmtime::Result<()> {
        if self.growing && error.to_string() != "memory growth exceeds memory type's limits" {
            return Err(Stop::Host(format!("the host has no memory left for a guest: {error:#}")).into());
        }
        Ok(())
    }

    fn table_growing(&mut self, _: usize, desired: usize, maximum: Option<usize>) -> wasmtime::Result<bool> {
        Ok(desired <= maximum.unwrap_or(usize::MAX).min(limits::MAX_TABLE_SIZE))
    }
}

/// Gives the guest its fuel, and starts the guard's watch on it.
#[inline]
pub fn begin(mut store: impl AsContextMut<Data = Host>, allowance: Allowance) {
    let mut store = store.as_context_mut();
    // Wasmtime stops a guest whose tank is exactly empty, and cannot tell that from overdrawn, so it gets one more.
    let allowance = Allowance { budget: allowance.budget + Fuel(1), ..allowance };
    store.set_fuel(allowance.budget.0).expect("the engine meters fuel");
    store.set_epoch_deadline(1);
    let host = store.data_mut();
    host.allowance = allowance;
    host.tick = guard::last_tick();
}

/// Returns the fuel spent since [`begin`].
#[inline]
pub fn end(mut store: impl AsContextMut<Data = Host>) -> Result<Fuel, Stop> {
    let mut store = store.as_context_mut();
    let left = fuel_left(&store);
    let host = store.data_mut();
    if host.tick != guard::last_tick() {
        host.sample(left, Fuel(0))?;
    }
    // Fuel is only checked at calls and loop heads, so straight-line code can return overdrawn.
    if left == 0 { Err(Stop::out_of_fuel()) } else { Ok(host.allowance.budget - Fuel(left)) }
}

#[inline]
pub fn fuel_left(store: &StoreContextMut<'_, Host>) -> u64 {
    store.get_fuel().expect("the engine meters fuel")
}

/// Bills host work. Returns what is left in the tank.
#[inline]
pub fn charge(mut store: impl AsContextMut<Data = Host>, fuel: u64) -> wasmtime::Result<u64> {
    let mut store = store.as_context_mut();
    store.data_mut().called = true;
    let left = fuel_left(&store).saturating_sub(fuel);
    store.set_fuel(left)?;
    if left == 0 { Err(Stop::out_of_fuel().into()) } else { Ok(left) }
}

/// The guest's memory, for a host call.
#[inline]
pub fn memory<'a>(caller: &'a mut wasmtime::Caller<'_, Host>) -> (&'a mut [u8], &'a mut Host) {
    match caller.data().memory {
        Some(memory) => memory.data_and_store_mut(caller),
        None => (&mut [], caller.data_mut()),
    }
}

/// Finishes instantiation, whose result this takes. `memory` is the module's exported memory.
pub fn adopt(
    store: &mut Store<Host>,
    memory: &ModuleExport,
    made: wasmtime::Result<Instance>,
) -> Result<Instance, Stop> {
    let instance = made.map_err(|error| Stop::from_wasmtime(&error, 0))?;
    store.data_mut().memory = instance.get_module_export(&mut *store, memory).and_then(|export| export.into_memory());
    end(store)?;
    Ok(instance)
}

/// Sorts an error from a call into the guest.
#[cold]
pub fn stopped(store: &mut Store<Host>, instance: Instance, error: &wasmtime::Error) -> Stop {
    let depth = instance.get_global(&mut *store, instrument::DEPTH).and_then(|depth| depth.get(&mut *store).i32());
    let stop = Stop::from_wasmtime(error, depth.unwrap_or(0));
    let spent = store.data().allowance.budget - Fuel(fuel_left(&store.as_context_mut()));
    // A fault ends the turn as a return does, and the time that led up to it counts too. So does all the fuel, since
    // a trap may have lost the count.
    let host = store.data_mut();
    match (&stop, host.tick != guard::last_tick()) {
        (Stop::Fault(_), true) => host.sample(0, Fuel(0)).err().unwrap_or(stop).after(spent),
        _ => stop.after(spent),
    }
}

#[cold]
pub fn bad_pointer(call: &str) -> wasmtime::Error {
    Stop::fault(FaultKind::Trap, format!("it gave `{call}` an address outside its memory")).into()
}
