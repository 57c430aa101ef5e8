//! Generated modules and random host calls: nothing may panic, stall or fail the host, and two runs must agree.
//!
//! `ARENA_SEEDS=FIRST..END` tries other seeds, or more.

use crate::wasi::Puppet;
use crate::{QUOTA, allow, calls, on_a_large_stack, sandbox, services, start};
use arena_game_api::{FaultKind, Random};
use arena_sandbox::{Error, Program, Stop, Tuning};
use std::collections::BTreeMap;
use wasm_encoder::reencode::{Reencode, RoundtripReencoder};

fn seeds() -> impl Iterator<Item = (u64, Random)> {
    let range = std::env::var("ARENA_SEEDS").unwrap_or("0..150".into());
    let (first, end) = range.split_once("..").unwrap();
    (first.parse().unwrap()..end.parse().unwrap())
        .map(|seed: u64| (seed, Random::new(blake3::hash(&seed.to_le_bytes()).into())))
}

/// Any other stop is the host's failure, and so the test's.
fn fault(stop: Stop, seed: u64) -> FaultKind {
    match stop {
        Stop::Fault(fault) => fault.kind,
        other => panic!("seed {seed}: {other}"),
    }
}

fn generate(random: &mut Random) -> Vec<u8> {
    let mut entropy = vec![0; 1_000 + random.below(20_000) as usize];
    random.fill(&mut entropy);
    let config = wasm_smith::Config {
        min_types: 1,
        min_funcs: 2,
        max_funcs: 12,
        max_imports: 0,
        min_memories: 1,
        max_memories: 1,
        max_memory32_bytes: 1 << 18,
        max_tables: 1,
        max_table_elements: 100,
        max_instructions: 400,
        allow_start_export: random.below(4) == 0,
        disallow_traps: random.below(3) > 0,
        custom_page_sizes_enabled: false,
        exceptions_enabled: false,
        gc_enabled: false,
        memory64_enabled: false,
        reference_types_enabled: random.below(8) == 0,
        relaxed_simd_enabled: false,
        tail_call_enabled: false,
        threads_enabled: false,
        wide_arithmetic_enabled: false,
        export_everything: true,
        ..Default::default()
    };
    with_callers(
        &wasm_smith::Module::new(config, &mut arbitrary::Unstructured::new(&entropy)).unwrap().to_bytes(),
        random,
    )
}

/// Replaces the exports with `memory` and, for each function, one that calls it with random arguments.
fn with_callers(wasm: &[u8], random: &mut Random) -> Vec<u8> {
    use wasm_encoder::{CodeSection, ExportKind, ExportSection, Function, FunctionSection, RawSection, TypeSection};
    use wasmparser::{Payload, ValType};
    let known = wasmparser::validate(wasm).unwrap();
    let count = known.as_ref().function_count();
    let (mut module, mut code, mut void) = (wasm_encoder::Module::new(), CodeSection::new(), 0);
    for payload in wasmparser::Parser::new(0).parse_all(wasm).map(Result::unwrap) {
        match payload {
            Payload::TypeSection(section) => {
                let mut types = TypeSection::new();
                RoundtripReencoder.parse_type_section(&mut types, section).unwrap();
                void = types.len();
                types.ty().function([], []);
                module.section(&types);
            }
            Payload::FunctionSection(section) => {
                let mut functions = FunctionSection::new();
                section
                    .into_iter()
                    .map(Result::unwrap)
                    .chain((0..count).map(|_| void))
                    .for_each(|ty| _ = functions.function(ty));
                module.section(&functions);
            }
            Payload::ExportSection(_) => {
                let mut exports = ExportSection::new();
                (0..2 * count).for_each(|index| {
                    _ = exports.export(&format!("{}{index}", index / count), ExportKind::Func, index)
                });
                module.section(exports.export("memory", ExportKind::Memory, 0));
            }
            Payload::CodeSectionStart { .. } => {}
            Payload::CodeSectionEntry(body) if code.raw(body.as_bytes()).len() == count => {
                for index in 0..count {
                    let ty = known[known.as_ref().core_function_at(index)].unwrap_func();
                    let mut caller = Function::new([]);
                    let mut body = caller.instructions();
                    for parameter in ty.params() {
                        let bits = random.next_u64() >> random.below(64);
                        match *parameter {
                            ValType::I32 => body.i32_const(bits as i32),
                            ValType::I64 => body.i64_const(bits as i64),
                            ValType::F32 => body.f32_const(f32::from_bits(bits as u32).into()),
                            ValType::F64 => body.f64_const(f64::from_bits(bits).into()),
                            ValType::V128 => body.v128_const(i128::from(bits) * i128::from(random.next_u32())),
                            ValType::Ref(reference) => {
                                body.ref_null(RoundtripReencoder.heap_type(reference.heap_type()).unwrap())
                            }
                        };
                    }
                    body.call(index).return_().end();
                    code.function(&caller);
                }
                module.section(&code);
            }
            other => other
                .as_section()
                .into_iter()
                .for_each(|(id, range)| _ = module.section(&RawSection { id, data: &wasm[range] })),
        }
    }
    module.finish()
}

/// For each caller: the fuel spent and the hash of memory, or the fault.
fn run(program: &Program, seed: u64) -> Vec<Result<(u64, blake3::Hash), FaultKind>> {
    let call = |name: &str| {
        let mut reactor = start(program, &services())?;
        let export = reactor.export::<(), ()>(name)?;
        reactor.begin(allow(2_000_000));
        reactor.call(&export, ())?;
        Ok((reactor.end()?.0, blake3::hash(reactor.memory())))
    };
    program
        .exports()
        .filter(|name| name.starts_with('1'))
        .map(|name| call(name).map_err(|stop| fault(stop, seed)))
        .collect()
}

#[test]
fn generated_modules_run_alike_twice_and_on_another_engine() {
    on_a_large_stack(|| {
        let usual = sandbox(Tuning::default());
        let other = sandbox(Tuning {
            optimise: Some(false),
            all_nans: true,
            no_cow: true,
            no_pool: true,
            baseline: true,
            pulley: false,
        });
        let mut tally: BTreeMap<String, u32> = BTreeMap::new();
        for (seed, mut random) in seeds() {
            let wasm = generate(&mut random);
            let program = match usual.load(&wasm, false) {
                Ok(program) => program,
                Err(Error::Refused { .. }) => {
                    *tally.entry("refused".into()).or_default() += 1;
                    continue;
                }
                Err(error) => panic!("seed {seed}: {error}"),
            };
            let outcomes = run(&program, seed);
            assert_eq!(run(&program, seed), outcomes, "seed {seed}");
            assert_eq!(run(&other.load(&wasm, false).unwrap(), seed), outcomes, "seed {seed}");
            for outcome in outcomes {
                *tally.entry(outcome.map_or_else(|kind| kind.to_string(), |_| "returned".into())).or_default() += 1;
            }
        }
        println!("{tally:?}");
        assert!(["returned", "trap", "out_of_fuel"].iter().all(|outcome| tally.contains_key(*outcome)), "{tally:?}");
    });
}

/// Mostly small numbers, which are descriptors, flags and lengths; and addresses, edges and noise.
fn argument(random: &mut Random) -> i64 {
    match random.below(40) {
        0 => random.next_u64() as i64,
        1 => {
            [-1, i32::MAX.into(), i32::MIN.into(), i64::MAX, i64::MIN, 65_535, 65_536, 65_532][random.below(8) as usize]
        }
        2..8 => 3,
        8..12 => 66,
        12..20 => 256 + 8 * i64::from(random.below(64)),
        20..26 => 0,
        _ => random.below(8).into(),
    }
}

/// Makes 400 random calls, and returns all that came of them and how many succeeded.
fn call_at_random(program: &Program, seed: u64, mut random: Random) -> (Vec<String>, usize) {
    let calls: Vec<_> = calls().collect();
    let mut guest = Puppet::new(program, services());
    let (mut story, mut successes) = (Vec::new(), 0);
    for _ in 0..400 {
        // Vectors and subscriptions to point at, and then names.
        let words = (0..64).flat_map(|_| (argument(&mut random) as i32).to_le_bytes()).collect::<Vec<_>>();
        let names = (0..256).map(|_| b"aaab./\0"[random.below(7) as usize]).collect::<Vec<_>>();
        guest.put(256, &[words, names].concat());
        let (name, mut arguments) =
            (calls[random.below(calls.len() as u32) as usize][1], [0; 9].map(|_| argument(&mut random)));
        let opens = random.below(12) == 0;
        if opens {
            arguments = [3, 0, 512 + 8 * (arguments[2] & 7), 1 + (arguments[3] & 1), 1, 66, 0, arguments[7] & 1, 128];
        }
        match guest.attempt(if opens { "path_open" } else { name }, &arguments) {
            Ok((result, fuel)) => {
                successes += usize::from(result == 0);
                story.push(format!("{name} {result} {fuel} {}", blake3::hash(&guest.reactor.memory()[..2_048])));
                guest.services.lock().storage.keep_turn();
            }
            Err(stop) => {
                story.push(fault(stop, seed).to_string());
                guest.services.lock().storage.discard_turn();
                guest = Puppet::new(program, guest.services);
            }
        }
    }
    let services = guest.services.lock();
    let mut namespace = arena_sandbox::Namespace::default();
    services.storage.changes().into_iter().for_each(|change| _ = namespace.apply(change));
    assert!(namespace.size() <= QUOTA, "seed {seed}");
    story.push(format!("{namespace:?} {:?}", services.log.text()));
    (story, successes)
}

#[test]
fn random_host_calls_are_answered_alike_twice() {
    on_a_large_stack(|| {
        let program = Puppet::program();
        for (seed, random) in seeds() {
            let (story, successes) = call_at_random(&program, seed, random.clone());
            assert_eq!(call_at_random(&program, seed, random).0, story, "seed {seed}");
            assert!(successes > 20, "seed {seed}");
        }
    });
}
