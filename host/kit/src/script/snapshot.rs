//! CPython takes longer to start than most matches take to play, so it is started once, when it is built, and the
//! module is rewritten to begin with the memory that it then had. Instances share those pages until they write to them.

use crate::build::strip::{self, HEADER};

const MEMORY_SECTION: u8 = 5;
const EXPORT_SECTION: u8 = 7;
const DATA_SECTION: u8 = 11;
const DATA_COUNT_SECTION: u8 = 12;
const PAGE_SIZE: usize = 65_536;
/// A stretch of zeros this long is left out.
const CHUNK_SIZE: usize = 1_024;

/// An interpreter that exports this wants its snapshot taken after it has been called.
pub const PREPARE: &str = "arena_prepare";

/// `module`, starting with `memory`, and without the initialiser that has already run. It must keep no state in
/// globals or tables, which holds for C between calls. `None` if it is not a module.
pub fn with_memory(module: &[u8], memory: &[u8]) -> Option<Vec<u8>> {
    let mut rewritten = HEADER.to_vec();
    for (id, body, _) in strip::sections(module)? {
        let body = match id {
            MEMORY_SECTION => [&[1, 0][..], &number(memory.len() / PAGE_SIZE)].concat(),
            EXPORT_SECTION => without_initialiser(body),
            DATA_SECTION => segments(memory),
            DATA_COUNT_SECTION => continue,
            _ => body.to_vec(),
        };
        rewritten.extend([&[id][..], &number(body.len()), &body].concat());
    }
    Some(rewritten)
}

/// The host calls it only by its name, and another of the same length leaves the section's layout as it is.
fn without_initialiser(exports: &[u8]) -> Vec<u8> {
    let (old, new) = (b"\x0b_initialize", b"\x0binitialised");
    let mut exports = exports.to_vec();
    if let Some(at) = exports.windows(old.len()).position(|name| name == old) {
        exports[at..at + new.len()].copy_from_slice(new);
    }
    exports
}

fn segments(memory: &[u8]) -> Vec<u8> {
    const I32_CONST: u8 = 0x41;
    const END: u8 = 0x0b;
    let is_used: Vec<_> = memory.chunks(CHUNK_SIZE).map(|chunk| chunk.iter().any(|byte| *byte != 0)).collect();
    let (mut segments, mut start) = (Vec::new(), 0);
    for run in is_used.chunk_by(bool::eq) {
        let len = run.len() * CHUNK_SIZE;
        if run[0] {
            segments
                .push([&[0, I32_CONST][..], &number(start), &[END], &number(len), &memory[start..][..len]].concat());
        }
        start += len;
    }
    [number(segments.len()).to_vec(), segments.concat()].concat()
}

/// LEB128 at its full width, in which a number below 2^31 reads the same signed and unsigned.
fn number(value: usize) -> [u8; 5] {
    std::array::from_fn(|place| (value >> (7 * place)) as u8 & 0x7f | if place < 4 { 0x80 } else { 0 })
}
