//! Counts the fuel that each function spends. A profiled module reports every entry and exit, and is refunded the cost
//! of doing so: the counts are exact, and the match is the same as without them.

use crate::host::Host;
use crate::{cost, instrument, stop};
use std::collections::HashMap;
use wasmtime::{Caller, Linker};

pub const IMPORT: &str = "profile";
/// Passed instead of a function's index when one returns.
pub const LEAVE: i32 = -1;

/// The fuel spent in each function itself, with the host calls that it makes.
#[derive(Clone, Debug, Default)]
pub struct Profile {
    /// Fuel and calls, by function index.
    totals: HashMap<u32, (u64, u64)>,
    stack: Vec<u32>,
    /// The guest's clock, in fuel, at the last report.
    reported_at: u64,
}

impl Profile {
    /// Each function's name, fuel and calls, most fuel first. `wasm` is the module that was profiled.
    pub fn functions(&self, wasm: &[u8]) -> Vec<(String, u64, u64)> {
        if self.totals.is_empty() {
            return Vec::new();
        }
        let names = function_names(wasm).unwrap_or_default();
        let named = |(index, (fuel, calls)): (&u32, &(u64, u64))| {
            (stop::function_name(names.get(index).copied(), *index), *fuel, *calls)
        };
        let mut functions: Vec<_> = self.totals.iter().map(named).collect();
        functions.sort_by(|a, b| b.1.cmp(&a.1).then_with(|| a.cmp(b)));
        functions
    }

    /// Forgets a stopped guest's stack. What was running is billed up to `now` on its clock, if that is known.
    pub fn abandon(&mut self, now: Option<u64>) {
        self.bill(now.unwrap_or(self.reported_at));
        self.stack.clear();
    }

    fn bill(&mut self, now: u64) {
        if let Some(&running) = self.stack.last() {
            self.totals.entry(running).or_default().0 += now.saturating_sub(self.reported_at);
        }
        self.reported_at = now;
    }
}

pub fn link(linker: &mut Linker<Host>) -> wasmtime::Result<()> {
    let operators = cost::operators();
    let refund = u64::from(operators.I32Const + operators.Call);
    linker.func_wrap(instrument::RESERVED, IMPORT, move |mut caller: Caller<'_, Host>, function: i32| {
        // An empty tank hides how far it is overdrawn, so it stays empty.
        let left = Some(caller.get_fuel()?).filter(|left| *left > 0).map_or(0, |left| left + refund);
        caller.set_fuel(left)?;
        let now = caller.data().clock(left).0;
        let profile = &mut caller.data().services.lock().profile;
        profile.bill(now);
        if function == LEAVE {
            profile.stack.pop();
        } else {
            profile.stack.push(function as u32);
            profile.totals.entry(function as u32).or_default().1 += 1;
        }
        Ok(())
    })?;
    Ok(())
}

fn function_names(wasm: &[u8]) -> wasmparser::Result<HashMap<u32, &str>> {
    for payload in wasmparser::Parser::new(0).parse_all(wasm) {
        if let wasmparser::Payload::CustomSection(section) = payload?
            && let wasmparser::KnownCustom::Name(subsections) = section.as_known()
        {
            for subsection in subsections {
                if let wasmparser::Name::Function(names) = subsection? {
                    return names.into_iter().map(|naming| naming.map(|naming| (naming.index, naming.name))).collect();
                }
            }
        }
    }
    Ok(HashMap::new())
}
