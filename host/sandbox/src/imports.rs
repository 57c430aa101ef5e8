//! The `arena` imports, as `docs/abi.md` lists them. Each is billed before it does the work.

use crate::host::{self, Host, charge};
use crate::storage::Refusal;
use crate::{Log, cost};
use std::sync::Arc;
use wasmtime::{Linker, Result};

type Caller<'a> = wasmtime::Caller<'a, Host>;

pub const MODULE: &str = "arena";

const ABSENT: i32 = -1;
const OVER_QUOTA: i32 = -1;
const BAD_KEY: i32 = -2;
const MAX_EXPLANATION: u32 = 4_096;

macro_rules! offer {
    ($($name:ident)+) => {
        pub const NAMES: &[&str] = &[$(stringify!($name)),+];

        pub fn link(linker: &mut Linker<Host>) -> Result<()> {
            $(linker.func_wrap(MODULE, stringify!($name), $name)?;)+
            Ok(())
        }
    };
}

offer!(fuel_left clock log random storage_get storage_set storage_remove storage_next give_up schema script);

fn fuel_left(caller: Caller) -> Result<u64> {
    // The last unit in the tank is the one that `host::begin` added.
    Ok(charge(caller, cost::HOST_CALL)? - 1)
}

fn clock(mut caller: Caller) -> Result<u64> {
    let left = charge(&mut caller, cost::HOST_CALL)?;
    Ok(caller.data().clock(left).nanos())
}

fn log(mut caller: Caller, text: u32, len: u32) -> Result<()> {
    let taken = len.min(Log::MAX_WRITE as u32);
    charge(&mut caller, cost::HOST_CALL + u64::from(taken) * cost::BYTE)?;
    let (memory, host) = host::memory(&mut caller);
    host.services.lock().log.write(span(memory, text, taken, "log")?, taken == len);
    Ok(())
}

fn random(mut caller: Caller, buffer: u32, len: u32) -> Result<()> {
    charge(&mut caller, cost::HOST_CALL + u64::from(len) * cost::BYTE)?;
    let (memory, host) = host::memory(&mut caller);
    host.services.lock().random().fill(span(memory, buffer, len, "random")?);
    Ok(())
}

fn storage_get(mut caller: Caller, key: u32, key_len: u32, buffer: u32, capacity: u32) -> Result<i32> {
    let key = read_key(&mut caller, key, key_len, "storage_get")?;
    let value = key.and_then(|key| caller.data().services.lock().storage.read().get(&key).cloned());
    value.map_or(Ok(ABSENT), |value| deliver(&mut caller, &value, buffer, capacity, "storage_get"))
}

fn storage_set(mut caller: Caller, key: u32, key_len: u32, value: u32, len: u32) -> Result<i32> {
    let Some(key) = read_key(&mut caller, key, key_len, "storage_set")? else { return Ok(BAD_KEY) };
    let allowed = caller.data().services.lock().storage.check(&key, len.into());
    match allowed {
        Err(Refusal::BadKey) => return Ok(BAD_KEY),
        Err(Refusal::OverQuota) => return Ok(OVER_QUOTA),
        Ok(()) => charge(&mut caller, u64::from(len) * cost::BYTE)?,
    };
    let (memory, host) = host::memory(&mut caller);
    let value = Arc::new(span(memory, value, len, "storage_set")?.to_vec());
    host.services.lock().storage.replace(&key, Some(value));
    Ok(0)
}

fn storage_remove(mut caller: Caller, key: u32, key_len: u32) -> Result<i32> {
    let key = read_key(&mut caller, key, key_len, "storage_remove")?;
    Ok(key.is_some_and(|key| caller.data().services.lock().storage.remove(&key)).into())
}

fn storage_next(mut caller: Caller, key: u32, key_len: u32, buffer: u32, capacity: u32) -> Result<i32> {
    let key = read_key(&mut caller, key, key_len, "storage_next")?;
    let next = key.and_then(|key| caller.data().services.lock().storage.read().key_after(&key).cloned());
    next.map_or(Ok(ABSENT), |next| deliver(&mut caller, next.as_bytes(), buffer, capacity, "storage_next"))
}

fn give_up(mut caller: Caller, text: u32, len: u32) -> Result<()> {
    let len = len.min(MAX_EXPLANATION);
    charge(&mut caller, cost::HOST_CALL + u64::from(len) * cost::BYTE)?;
    let (memory, host) = host::memory(&mut caller);
    host.services.lock().gave_up = Some(String::from_utf8_lossy(span(memory, text, len, "give_up")?).into_owned());
    Ok(())
}

fn schema(mut caller: Caller, buffer: u32, capacity: u32) -> Result<i32> {
    charge(&mut caller, cost::HOST_CALL)?;
    let schema = caller.data().services.lock().schema.clone();
    deliver(&mut caller, &schema, buffer, capacity, "schema")
}

fn script(mut caller: Caller, buffer: u32, capacity: u32) -> Result<i32> {
    charge(&mut caller, cost::HOST_CALL)?;
    let script = caller.data().services.lock().script.clone().unwrap_or_default();
    deliver(&mut caller, &script, buffer, capacity, "script")
}

/// Bills a storage call and reads its key. `None` if that cannot be one.
fn read_key(caller: &mut Caller, key: u32, len: u32, call: &str) -> Result<Option<String>> {
    charge(&mut *caller, cost::HOST_CALL + cost::STORAGE_KEY + u64::from(len) * cost::BYTE)?;
    Ok(std::str::from_utf8(span(host::memory(caller).0, key, len, call)?).ok().map(String::from))
}

/// Copies as much as fits, and returns the whole length.
fn deliver(caller: &mut Caller, bytes: &[u8], buffer: u32, capacity: u32, call: &str) -> Result<i32> {
    let len = bytes.len().min(capacity as usize);
    charge(&mut *caller, len as u64 * cost::BYTE)?;
    span(host::memory(caller).0, buffer, len as u32, call)?.copy_from_slice(&bytes[..len]);
    Ok(bytes.len() as i32)
}

fn span<'a>(memory: &'a mut [u8], start: u32, len: u32, call: &str) -> Result<&'a mut [u8]> {
    memory.get_mut(start as usize..start as usize + len as usize).ok_or_else(|| host::bad_pointer(call))
}
