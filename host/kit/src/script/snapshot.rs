//! CPython takes longer to start than most matches take to play, so it is started once, when it is built, and the
//! module is rewritten to begin with the memory that it then had. Instances share those pages until they write to them.

use wasm_encoder::{ConstExpr, DataSection, ExportSection, MemorySection, MemoryType, Module, RawSection};
use wasmparser::{Parser, Payload};

const PAGE_SIZE: usize = 65_536;
/// A stretch of zeros this long is left out.
const CHUNK_SIZE: usize = 1_024;

/// An interpreter that exports this wants its snapshot taken after it has been called.
pub const PREPARE: &str = "arena_prepare";

/// `module`, starting with `memory`, and without the initialiser that has already run. It must keep no state in
/// globals or tables, which holds for C between calls. `None` if it is not a module.
pub fn with_memory(module: &[u8], memory: &[u8]) -> Option<Vec<u8>> {
    let mut rewritten = Module::new();
    for payload in Parser::new(0).parse_all(module) {
        match payload.ok()? {
            Payload::MemorySection(_) => {
                let minimum = (memory.len() / PAGE_SIZE) as u64;
                let grown = MemoryType { minimum, maximum: None, memory64: false, shared: false, page_size_log2: None };
                rewritten.section(MemorySection::new().memory(grown));
            }
            Payload::ExportSection(section) => {
                let mut exports = ExportSection::new();
                for export in section.into_iter().flatten().filter(|export| export.name != "_initialize") {
                    exports.export(export.name, export.kind.into(), export.index);
                }
                rewritten.section(&exports);
            }
            Payload::DataSection(_) => _ = rewritten.section(&segments(memory)),
            Payload::DataCountSection { .. } => {}
            other => {
                if let Some((id, range)) = other.as_section() {
                    rewritten.section(&RawSection { id, data: module.get(range)? });
                }
            }
        }
    }
    Some(rewritten.finish())
}

fn segments(memory: &[u8]) -> DataSection {
    let is_used: Vec<_> = memory.chunks(CHUNK_SIZE).map(|chunk| chunk.iter().any(|byte| *byte != 0)).collect();
    let (mut segments, mut start) = (DataSection::new(), 0);
    for run in is_used.chunk_by(bool::eq) {
        let len = run.len() * CHUNK_SIZE;
        if run[0] {
            segments.active(0, &ConstExpr::i32_const(start as i32), memory[start..][..len].iter().copied());
        }
        start += len;
    }
    segments
}
