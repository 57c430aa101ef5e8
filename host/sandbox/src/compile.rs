//! Compiles admitted modules. Within the static limits a module can still be slow to compile, and a failed allocation
//! ends the whole process, so strangers' modules go to a child with limits of its own. It is confined, and has
//! only its standard input and output.

use crate::{Error, Tuning, engine};
use arena_wall::Wall;
use rustix::process::{Resource, Rlimit, Signal, getrlimit, setrlimit};
use std::io::{Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::process::{Command, Stdio};

const CPU_SECONDS: u64 = 20;
const MEMORY: u64 = 800 << 20;
/// Each compiling thread has its own peak, so their number is fixed to keep the verdict from depending on the cores.
const THREADS: &str = "2";
const EXIT_UNCOMPILABLE: i32 = 3;

#[derive(Clone, Debug)]
pub enum Compiler {
    /// Only for modules that are trusted.
    InProcess,
    /// A program that calls [`compile_as_child`] when given `argument`, and
    /// [`help_as_child`](crate::help_as_child) when given `helper_argument`.
    Child { program: PathBuf, argument: &'static str, helper_argument: &'static str },
}

impl Compiler {
    pub(crate) fn compile(&self, tuning: &Tuning, wasm: &[u8]) -> Result<Vec<u8>, Error> {
        let Compiler::Child { program, argument, .. } = self else {
            return engine::create(tuning, 0)?.precompile_module(wasm).map_err(|why| uncompilable(&format!("{why:#}")));
        };
        let failed =
            |why: &dyn std::fmt::Display| Error::Host(format!("cannot run the compiler {}: {why}", program.display()));
        let mut command = Command::new(program);
        command.arg(argument).env("RAYON_NUM_THREADS", THREADS).env("RUST_BACKTRACE", "0");
        // The child inherits the rest of the tuning, and the last word on optimising counts.
        let inherited = std::env::var(Tuning::VARIABLE).unwrap_or_default();
        let optimise = if tuning.optimise == Some(true) { "optimise" } else { "no-optimise" };
        command.env(Tuning::VARIABLE, inherited.split_terminator(',').chain([optimise]).collect::<Vec<_>>().join(","));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().map_err(|why| failed(&why))?;
        // The child reads all of its input before it writes. If it dies first, its status says why.
        let _ = child.stdin.take().map(|mut input| input.write_all(wasm));
        let output = child.wait_with_output().map_err(|why| failed(&why))?;
        let complaint = String::from_utf8_lossy(&output.stderr);
        let too_costly = |limit: String| {
            let help = "build with optimisation, and split its largest functions";
            Error::refused(format!("needs more than the limit of {limit} to compile"), help)
        };
        match (output.status.code(), output.status.signal().and_then(Signal::from_named_raw)) {
            (Some(0), _) => Ok(output.stdout),
            (Some(EXIT_UNCOMPILABLE), _) => Err(uncompilable(complaint.trim())),
            (_, Some(Signal::XCPU)) => Err(too_costly(format!("{CPU_SECONDS} seconds"))),
            _ if complaint.contains("memory allocation") => Err(too_costly(format!("{} MiB", MEMORY >> 20))),
            _ => Err(failed(&format!("{}: {}", output.status, complaint.trim()))),
        }
    }
}

fn uncompilable(why: &str) -> Error {
    Error::refused(format!("cannot be compiled: {why:.400}"), "build it with optimisation, or with another compiler")
}

/// Compiles standard input to standard output under the limits, and returns the exit status.
pub fn compile_as_child() -> i32 {
    match compile_under_limits() {
        Ok(()) => 0,
        Err(Failure::Module(why)) => {
            eprintln!("{why:#}");
            EXIT_UNCOMPILABLE
        }
        Err(Failure::Host(why)) => {
            eprintln!("{why}");
            1
        }
    }
}

/// Why the child failed, by who is to blame.
enum Failure {
    Module(wasmtime::Error),
    Host(String),
}

/// An error is the host's unless it is said to be the module's.
impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Failure {
        Failure::Host(error.to_string())
    }
}

fn compile_under_limits() -> Result<(), Failure> {
    for (resource, most) in [(Resource::Cpu, CPU_SECONDS), (Resource::Data, MEMORY), (Resource::Core, 0)] {
        let inherited = getrlimit(resource);
        let current = Some(most.min(inherited.current.unwrap_or(most)));
        setrlimit(resource, Rlimit { current, ..inherited })
            .map_err(|why| Failure::Host(format!("cannot set its {resource:?} limit: {why}")))?;
    }
    Wall::default().raise()?;
    let mut wasm = Vec::new();
    std::io::stdin().read_to_end(&mut wasm)?;
    let engine = engine::create(&Tuning::from_environment()?, 0)?;
    let compiled = engine.precompile_module(&wasm).map_err(Failure::Module)?;
    std::io::stdout().write_all(&compiled)?;
    Ok(std::io::stdout().flush()?)
}
