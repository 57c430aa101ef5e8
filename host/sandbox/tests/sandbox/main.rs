//! The sandbox on its own, without a game.

mod fuel;
mod generated;
mod nans;
mod wasi;

use arena_game_api::Fuel;
use arena_sandbox::{
    Allowance, Compiler, Grant, Guard, Program, Reactor, Sandbox, Settings, SharedServices, Stop, Storage,
    THREAD_STACK, Tuning,
};

/// Each call that a guest may import, with its parameters and results: `i` for `i32` and `I` for `i64`.
const CALLS: [(&str, &str); 2] = [
    (
        "arena",
        "fuel_left::I clock::I log:ii: random:ii: storage_get:iiii:i storage_set:iiii:i storage_remove:ii:i
        storage_next:iiii:i give_up:ii: schema:ii:i script:ii:i",
    ),
    (
        "wasi_snapshot_preview1",
        "args_get:ii:i args_sizes_get:ii:i environ_get:ii:i environ_sizes_get:ii:i clock_res_get:ii:i
        clock_time_get:iIi:i fd_advise:iIIi:i fd_allocate:iII:i fd_close:i:i fd_datasync:i:i fd_fdstat_get:ii:i
        fd_fdstat_set_flags:ii:i fd_fdstat_set_rights:iII:i fd_filestat_get:ii:i fd_filestat_set_size:iI:i
        fd_filestat_set_times:iIIi:i fd_pread:iiiIi:i fd_prestat_get:ii:i fd_prestat_dir_name:iii:i fd_pwrite:iiiIi:i
        fd_read:iiii:i fd_readdir:iiiIi:i fd_renumber:ii:i fd_seek:iIii:i fd_sync:i:i fd_tell:ii:i fd_write:iiii:i
        path_create_directory:iii:i path_filestat_get:iiiii:i path_filestat_set_times:iiiiIIi:i path_link:iiiiiii:i
        path_open:iiiiiIIii:i path_readlink:iiiiii:i path_remove_directory:iii:i path_rename:iiiiii:i
        path_symlink:iiiii:i path_unlink_file:iii:i poll_oneoff:iiii:i proc_exit:i: proc_raise:i:i sched_yield::i
        random_get:ii:i sock_accept:iii:i sock_recv:iiiiii:i sock_send:iiiii:i sock_shutdown:ii:i",
    ),
];

/// Each call's module, name, parameters and results.
fn calls() -> impl Iterator<Item = [&'static str; 4]> {
    CALLS.into_iter().flat_map(|(module, calls)| {
        calls.split_whitespace().map(move |call| {
            let parts: Vec<_> = call.split(':').collect();
            [module, parts[0], parts[1], parts[2]]
        })
    })
}

fn types(letters: &str) -> String {
    letters.chars().map(|letter| if letter == 'i' { " i32" } else { " i64" }).collect()
}

/// A module that imports every call under its own name, and has a page of memory and `rest`.
fn module(rest: &str) -> Vec<u8> {
    let import = |[module, name, parameters, results]: [&str; 4]| {
        format!("(import {module:?} {name:?} (func ${name} (param{}) (result{})))", types(parameters), types(results))
    };
    wat::parse_str(format!(
        "(module {} (memory (export \"memory\") 1) {rest})",
        calls().map(import).collect::<String>()
    ))
    .unwrap()
}

fn sandbox(tuning: Tuning) -> Sandbox {
    Sandbox::new(&Settings { instances: 2, cache: None, compiler: Compiler::InProcess, helper: None, tuning }).unwrap()
}

const QUOTA: u64 = 10_000;

fn services() -> SharedServices {
    SharedServices::new(Grant {
        seed: [1; 32],
        memory: 1 << 20,
        log: 1_000,
        storage: Storage::new(Default::default(), QUOTA),
        guard: Guard::new(std::time::Duration::from_secs(10)),
        schema: b"a schema".as_slice().into(),
        script: None,
    })
}

fn allow(fuel: u64) -> Allowance {
    Allowance { budget: Fuel(fuel), clock: Fuel(0) }
}

fn start(program: &Program, services: &SharedServices) -> Result<Reactor, Stop> {
    Reactor::start(program, services, allow(100_000))
}

fn on_a_large_stack(test: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(THREAD_STACK).spawn(test).unwrap().join().unwrap();
}
