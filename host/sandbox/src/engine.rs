//! How wasmtime is configured.

use crate::{Error, Tuning, cost, instrument, limits};
use std::num::NonZeroUsize;
use wasmtime::{Config, Enabled, Engine, InstanceAllocationStrategy, OptLevel, PoolingAllocationConfig};

/// 256 bytes for each unit of the depth counter. The worst frame seen took 150.
const WASM_STACK: usize = 256 * instrument::STACK_UNITS as usize;

/// The stack that a thread needs to run guests. It is address space: pages cost memory only once touched.
pub const THREAD_STACK: usize = WASM_STACK + (8 << 20);

/// Wasmtime's usual size, and eleven pages more. With memories a round distance apart, the same page of every bot
/// competes for the same few entries of the processor's TLB, and a move in a large match takes a quarter longer.
const GUARD_SIZE: u64 = (32 << 20) + 11 * 4_096;

/// What idle slots may hold on to, in all.
const MAX_KEPT_RESIDENT: usize = 512 << 20;

const BACKTRACE_FRAMES: usize = 24;

/// An engine with room for `instances` guests. With none it can only compile.
pub fn create(tuning: &Tuning, instances: usize) -> Result<Engine, Error> {
    configure(tuning, instances).and_then(|config| Engine::new(&config)).map_err(|why| {
        Error::Host(format!(
            "cannot set up a sandbox for {instances} guests, each of which reserves over 4 GiB of address space: {why:#}"
        ))
    })
}

fn configure(tuning: &Tuning, instances: usize) -> wasmtime::Result<Config> {
    let mut config = Config::new();
    config
        .wasm_features(wasmparser::WasmFeatures::all(), false)
        .wasm_features(limits::FEATURES, true)
        .consume_fuel(true)
        .operator_cost(cost::operators())
        .epoch_interruption(true)
        .cranelift_nan_canonicalization(tuning.all_nans)
        .cranelift_opt_level(if tuning.optimise == Some(true) { OptLevel::Speed } else { OptLevel::None })
        .max_wasm_stack(WASM_STACK)
        .async_stack_size(THREAD_STACK)
        .wasm_backtrace_max_frames(NonZeroUsize::new(BACKTRACE_FRAMES))
        .native_unwind_info(false)
        .generate_address_map(false)
        .memory_guard_size(GUARD_SIZE)
        .memory_init_cow(!tuning.no_cow);
    if tuning.pulley {
        config.target("pulley64")?;
    } else if tuning.baseline {
        // Naming a target stops wasmtime from asking the processor what it has.
        config.target(&target_lexicon::HOST.to_string())?;
    }
    if instances > 0 && !tuning.no_pool {
        config.allocation_strategy(InstanceAllocationStrategy::Pooling(pool(u32::try_from(instances)?)));
    }
    Ok(config)
}

fn pool(instances: u32) -> PoolingAllocationConfig {
    // Spare slots let each keep the memory image of the module that it last ran.
    let slots = instances + 64;
    // Wiping pages in place is several times quicker than giving them back and faulting them in. Linux 6.7 and later
    // can say which were written; elsewhere all are wiped, which pays only for a small memory.
    let worth_keeping = if PoolingAllocationConfig::is_pagemap_scan_available() { 4 << 20 } else { 128 << 10 };
    let keep_resident = (MAX_KEPT_RESIDENT / slots as usize).min(worth_keeping) & !0xffff;
    let mut pool = PoolingAllocationConfig::new();
    pool.total_core_instances(slots)
        .total_memories(slots)
        .total_tables(slots)
        .total_stacks(instances)
        .max_unused_warm_slots(slots)
        .max_core_instance_size(16 << 20)
        .table_elements(limits::MAX_TABLE_SIZE)
        .linear_memory_keep_resident(keep_resident)
        .table_keep_resident(64 << 10)
        .pagemap_scan(Enabled::Auto);
    pool
}
