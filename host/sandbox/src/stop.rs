//! The ways in which a guest fails to run. What the guest did and what the host did are different types, because
//! only the first may ever be scored.

use crate::instrument;
use arena_game_api::{FaultKind, Fuel};
use wasmtime::{Trap, WasmBacktrace};

/// Something that the guest did wrong.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub kind: FaultKind,
    pub message: String,
    /// Function names, innermost first.
    pub backtrace: Vec<String>,
    /// The least that it had spent. Wasmtime does not write the count back at every kind of trap.
    pub spent: Fuel,
}

impl Fault {
    pub fn new(kind: FaultKind, message: impl Into<String>) -> Fault {
        Fault { kind, message: message.into(), backtrace: Vec::new(), spent: Fuel(0) }
    }
}

/// Why a guest stopped. It must not be run again.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Stop {
    #[error("{}: {}", .0.kind, .0.message)]
    Fault(Box<Fault>),
    /// It took far more real time or native stack than its fuel explains. That depends on the machine, so it is
    /// never scored.
    #[error("{0}")]
    Stalled(String),
    #[error("{0}")]
    Host(String),
}

impl Stop {
    pub fn fault(kind: FaultKind, message: impl Into<String>) -> Stop {
        Stop::Fault(Box::new(Fault::new(kind, message)))
    }

    /// Notes on a fault what the guest had spent.
    pub(crate) fn after(mut self, spent: Fuel) -> Stop {
        if let Stop::Fault(fault) = &mut self {
            fault.spent = spent;
        }
        self
    }

    pub(crate) fn out_of_fuel() -> Stop {
        Stop::fault(FaultKind::OutOfFuel, "it used all its fuel")
    }

    /// Sorts an error from running guest code. `depth_left` is the counter that [`instrument`] keeps.
    #[cold]
    pub(crate) fn from_wasmtime(error: &wasmtime::Error, depth_left: i32) -> Stop {
        let mut stop = match (error.downcast_ref::<Stop>(), error.downcast_ref::<Trap>()) {
            (Some(stop), _) => stop.clone(),
            (_, Some(Trap::OutOfFuel)) => Stop::out_of_fuel(),
            (_, Some(Trap::StackOverflow)) => Stop::Stalled("its calls overflowed the host's own stack".into()),
            (_, Some(_)) if depth_left < 0 => Stop::fault(
                FaultKind::StackOverflow,
                format!("its calls nested deeper than the limit of {} stack units", instrument::STACK_UNITS),
            ),
            (_, Some(trap)) => Stop::fault(FaultKind::Trap, trap.to_string().trim_start_matches("wasm trap: ")),
            _ => Stop::Host(format!("the sandbox failed: {error:#}")),
        };
        if let (Stop::Fault(fault), Some(backtrace)) = (&mut stop, error.downcast_ref::<WasmBacktrace>()) {
            fault.backtrace =
                backtrace.frames().iter().map(|frame| function_name(frame.func_name(), frame.func_index())).collect();
        }
        stop
    }
}

/// A function's name as its author wrote it, at a length fit to show.
pub(crate) fn function_name(symbol: Option<&str>, index: u32) -> String {
    const LONGEST: usize = 200;
    let Some(symbol) = symbol else { return format!("function {index}") };
    let symbol = &symbol[..symbol.floor_char_boundary(4 * LONGEST)];
    let mut name = format!("{:#}", rustc_demangle::demangle(symbol));
    name.truncate(name.floor_char_boundary(LONGEST));
    name
}
