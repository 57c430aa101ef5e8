//! The import through which a profiled module reports every entry and exit. The guest is refunded the cost of doing
//! so: the counts are exact, and the match is the same as without them.

use crate::cost;
use crate::host::Host;
use crate::instrument::{LEAVE, PROFILE, RESERVED};
use wasmtime::{Caller, Linker};

pub fn link(linker: &mut Linker<Host>) -> wasmtime::Result<()> {
    let operators = cost::operators();
    let refund = u64::from(operators.I32Const + operators.Call);
    linker.func_wrap(RESERVED, PROFILE, move |mut caller: Caller<'_, Host>, function: i32| {
        let left = match caller.get_fuel()? {
            // An empty tank hides how far it is overdrawn, so it stays empty.
            0 => 0,
            left => left + refund,
        };
        caller.set_fuel(left)?;
        let now = caller.data().clock(left).0;
        let profile = &mut caller.data().services.lock().profile;
        match function {
            LEAVE => profile.leave(now),
            index => profile.enter(index as u32, now),
        }
        Ok(())
    })?;
    Ok(())
}
