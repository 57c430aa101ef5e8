//! The host's side of one instance: its limits, its clock, and the rules of fuel that both kinds of guest share.

use crate::guard::{Count, Sample};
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
    /// Whether the guard has sampled it since it was last started, and so has yet to see the exact count.
    was_sampled: bool,
    /// What was in its tank when its work was last counted.
    counted_at: u64,
    /// Work that has been counted, and that the guard has not been told of. Telling it takes a lock.
    work: Fuel,
    /// Set while memory that the limits allow is being obtained.
    growing: bool,
}

impl Host {
    /// A store that is ready for a program to be instantiated in.
    pub fn store(engine: &Engine, services: &SharedServices) -> Store<Host> {
        let host = Host {
            services: services.clone(),
            called: false,
            memory: None,
            wasi: None,
            pause: None,
            allowance: Allowance::default(),
            tick: 0,
            was_sampled: false,
            counted_at: 0,
            work: Fuel(0),
            growing: false,
        };
        let mut store = Store::new(engine, host);
        store.limiter(|host| host);
        store.epoch_deadline_callback(|mut store| {
            let left = store.get_fuel()?;
            let host = store.data_mut();
            host.count_work(left);
            host.sample(Count::Behind(Fuel(left)))?;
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

    /// Counts as work all that the guest has spent since the last count, now that it has `left` fuel.
    #[inline]
    fn count_work(&mut self, left: u64) {
        self.work += Fuel(self.counted_at) - Fuel(left);
        self.counted_at = left;
    }

    /// Keeps `slept`, which is about to be taken from the `left` fuel in the tank, from counting as work.
    pub fn note_sleep(&mut self, left: u64, slept: Fuel) {
        self.count_work(left);
        self.counted_at = left.saturating_sub(slept.0);
    }

    /// The work that the guard has not been told of.
    #[inline]
    pub fn take_work(&mut self) -> Fuel {
        std::mem::take(&mut self.work)
    }

    #[cold]
    fn sample(&mut self, count: Count) -> Result<(), Stop> {
        self.was_sampled = true;
        let (time, work) = (guard::time_since(&mut self.tick), self.take_work());
        let mut services = self.services.lock();
        let memory = services.peak_memory;
        services.guard.sample(Sample { time, work, count, memory })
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
    host.was_sampled = false;
    host.counted_at = allowance.budget.0;
}

/// Returns the fuel spent since [`begin`].
#[inline]
pub fn end(mut store: impl AsContextMut<Data = Host>) -> Result<Fuel, Stop> {
    let mut store = store.as_context_mut();
    let left = fuel_left(&store);
    let host = store.data_mut();
    host.count_work(left);
    if host.was_sampled || host.tick != guard::last_tick() {
        host.sample(Count::Exact)?;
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
    // A fault ends the turn as a return does, and the time that led up to it counts too. The tank says little of the
    // work done: a trap may have lost the count, and one request that is too large empties it at once.
    let host = store.data_mut();
    let stall = match stop {
        Stop::Fault(_) => host.sample(Count::Lost(Fuel(host.counted_at))).err(),
        _ => None,
    };
    stall.unwrap_or(stop).after(spent)
}

#[cold]
pub fn bad_pointer(call: &str) -> wasmtime::Error {
    Stop::fault(FaultKind::Trap, format!("it gave `{call}` an address outside its memory")).into()
}
