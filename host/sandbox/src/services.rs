//! Everything that a guest can reach outside its memory. It belongs to the seat, and outlives a restart.

use crate::guard::Guard;
use crate::pipes::Pipes;
use crate::{Log, Profile, Storage};
use arena_game_api::{Fuel, Random};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// What one seat is given for one match.
#[derive(Clone, Debug)]
pub struct Grant {
    pub seed: [u8; 32],
    /// The cap on linear memory, in bytes.
    pub memory: u64,
    /// How much of the log to keep, in bytes. It changes nothing that the guest can see.
    pub log: usize,
    pub storage: Storage,
    pub guard: Guard,
    pub schema: Arc<[u8]>,
    pub script: Option<Arc<[u8]>>,
}

pub struct Services {
    pub log: Log,
    pub storage: Storage,
    /// Set if the guest has called `give_up`.
    pub gave_up: Option<String>,
    pub profile: Profile,
    /// The largest that its memory has been.
    pub peak_memory: u64,
    pub(crate) memory_cap: u64,
    pub guard: Guard,
    pub(crate) schema: Arc<[u8]>,
    pub(crate) script: Option<Arc<[u8]>>,
    pub(crate) pipes: Pipes,
    /// The virtual time during a WASI call. wasi-common cannot see fuel, so it is told.
    pub(crate) now: Fuel,
    /// What the WASI call in progress has run up.
    pub(crate) owed: u64,
    seed: [u8; 32],
    random: Option<Box<Random>>,
}

impl Services {
    pub(crate) fn random(&mut self) -> &mut Random {
        self.random.get_or_insert_with(|| Box::new(Random::new(self.seed)))
    }
}

/// Only one thread ever uses a seat's services. The lock is there because wasi-common's traits ask for `Sync`.
#[derive(Clone)]
pub struct SharedServices(Arc<Mutex<Services>>);

impl SharedServices {
    pub fn new(grant: Grant) -> SharedServices {
        SharedServices(Arc::new(Mutex::new(Services {
            log: Log::new(grant.log),
            storage: grant.storage,
            gave_up: None,
            profile: Profile::default(),
            peak_memory: 0,
            memory_cap: grant.memory,
            guard: grant.guard,
            schema: grant.schema,
            script: grant.script,
            pipes: Pipes::default(),
            now: Fuel(0),
            owed: 0,
            seed: grant.seed,
            random: None,
        })))
    }

    #[inline]
    pub fn lock(&self) -> MutexGuard<'_, Services> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
