//! What a module may hold. The limits are counts, so the verdict is the same on every machine. Each is several times
//! what Go, QuickJS or CPython needs, and keeps out a shape that is slow to compile or to run.

use crate::Error;
use wasmparser::WasmFeatures;

/// WebAssembly 2.0 without `externref`, plus extended constants. Tail calls and exceptions would bypass the depth
/// counter, and threads and relaxed SIMD are not deterministic.
pub const FEATURES: WasmFeatures =
    WasmFeatures::WASM2.difference(WasmFeatures::GC_TYPES).union(WasmFeatures::EXTENDED_CONST);

pub const MAX_MODULE_SIZE: usize = 16 << 20;
pub const PAGE_SIZE: u64 = 65_536;
pub const MAX_TABLE_SIZE: usize = 65_536;

pub struct Limit {
    what: &'static str,
    most: u64,
    remedy: &'static str,
}

const SHRINK: &str =
    "build with optimisation, strip debug information, and leave out code and data that it does not use";
const SIMPLIFY: &str = "build with optimisation, or split the function into smaller ones";

pub const MODULE_SIZE: Limit = Limit { what: "bytes", most: MAX_MODULE_SIZE as u64, remedy: SHRINK };
/// Text is parsed in the host's own process, at up to a hundred times its size.
pub const TEXT_SIZE: Limit = Limit { what: "bytes of text", most: 2 << 20, remedy: "convert it to a `.wasm` file" };
pub const CODE_SIZE: Limit = Limit { what: "bytes of code", most: 8 << 20, remedy: SHRINK };
pub const FUNCTIONS: Limit = Limit { what: "functions", most: 20_000, remedy: SHRINK };
pub const TYPES: Limit = Limit { what: "types", most: 2_000, remedy: SHRINK };
pub const IMPORTS: Limit = Limit { what: "imports", most: 256, remedy: "import each function once" };
pub const EXPORTS: Limit = Limit { what: "exports", most: 2_000, remedy: "export only the entry points" };
pub const GLOBALS: Limit = Limit { what: "globals", most: 4_000, remedy: "keep data in memory" };
pub const TABLES: Limit = Limit { what: "tables", most: 1, remedy: "use one function table" };
pub const TABLE_SIZE: Limit =
    Limit { what: "table entries", most: MAX_TABLE_SIZE as u64, remedy: "declare a smaller table" };
pub const ELEMENT_SEGMENTS: Limit = Limit { what: "element segments", most: 1_000, remedy: "merge them" };
pub const DATA_SEGMENTS: Limit = Limit { what: "data segments", most: 100_000, remedy: "merge them" };
/// Wasmtime makes one image of data that lies within 16 MiB. For any other, it compiles code for each segment.
pub const IMAGE_SIZE: u64 = 16 << 20;
pub const SCATTERED_SEGMENTS: Limit = Limit {
    what: "data segments that do not all lie in the first 16 MiB of its memory",
    most: 1_000,
    remedy: "merge them",
};
pub const PARAMETERS: Limit = Limit { what: "parameters in one type", most: 32, remedy: "pass a pointer instead" };
pub const RESULTS: Limit = Limit { what: "results in one type", most: 8, remedy: "return through a pointer instead" };
pub const BODY_SIZE: Limit = Limit { what: "bytes in one function", most: 256 << 10, remedy: SIMPLIFY };
pub const LOCALS: Limit = Limit { what: "locals in one function", most: 1_000, remedy: SIMPLIFY };
pub const OPERANDS: Limit = Limit { what: "values on one function's operand stack", most: 1_000, remedy: SIMPLIFY };
pub const NESTING: Limit = Limit { what: "nested blocks in one function", most: 4_096, remedy: SIMPLIFY };
pub const LOOP_NESTING: Limit = Limit { what: "nested loops in one function", most: 32, remedy: SIMPLIFY };
pub const BRANCHES: Limit = Limit { what: "blocks and branches in one function", most: 20_000, remedy: SIMPLIFY };
pub const TANGLE: Limit = Limit { what: "branches times locals in one function", most: 2_000_000, remedy: SIMPLIFY };
pub const BRANCH_TABLE: Limit = Limit { what: "targets in one `br_table`", most: 16_384, remedy: SIMPLIFY };

impl Limit {
    pub fn check(&self, count: impl TryInto<u64>) -> Result<(), Error> {
        let (count, Limit { what, most, remedy }) = (count.try_into().unwrap_or(u64::MAX), self);
        if count > *most {
            return Err(Error::refused(format!("has {count} {what}, and the limit is {most}"), *remedy));
        }
        Ok(())
    }
}
