//! Where a guest's fuel went, function by function.

use crate::stop;
use std::collections::HashMap;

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

    /// Notes that `function` was called at `now` on the guest's clock.
    pub(crate) fn enter(&mut self, function: u32, now: u64) {
        self.bill(now);
        self.stack.push(function);
        self.totals.entry(function).or_default().1 += 1;
    }

    /// Notes that the running function returned at `now`.
    pub(crate) fn leave(&mut self, now: u64) {
        self.bill(now);
        self.stack.pop();
    }

    fn bill(&mut self, now: u64) {
        if let Some(&running) = self.stack.last() {
            self.totals.entry(running).or_default().0 += now.saturating_sub(self.reported_at);
        }
        self.reported_at = now;
    }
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
