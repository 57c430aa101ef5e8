//! What everything costs in fuel. This is part of the rules: `docs/sandbox.md` publishes it, `tests/sandbox/fuel.txt` pins it,
//! and results record its version.

use wasmtime::OperatorCost;

/// Raise it with any change that could alter the fuel that a guest spends.
pub const VERSION: u32 = 1;

/// Every call to the host.
pub(crate) const HOST_CALL: u64 = 200;
/// Each byte that a call logs, writes, reads from storage, or draws. Reading the view is free.
pub(crate) const BYTE: u64 = 1;
/// Each I/O vector or subscription that a WASI call is given.
pub(crate) const ITEM: u64 = 50;
/// Each look-up or change of a storage key, and each directory entry passed, beside the call and the bytes.
pub(crate) const STORAGE_KEY: u64 = 1_000;

/// Other operators cost 1, except `nop`, `drop`, `block`, `loop`, `else`, `end`, `return` and `unreachable`, which are
/// free. Bulk operators also cost 1 for each byte or element.
pub(crate) fn operators() -> OperatorCost {
    let mut cost = OperatorCost::new();
    macro_rules! price {
        ($($fuel:literal => $($operator:ident)+;)+) => { $($(cost.$operator = $fuel;)+)+ };
    }
    price! {
        255 => MemoryGrow TableGrow;
        32 => MemoryFill MemoryCopy MemoryInit DataDrop TableFill TableCopy TableInit ElemDrop RefFunc;
        8 => I32DivS I32DivU I32RemS I32RemU I64DivS I64DivU I64RemS I64RemU;
        8 => F32Div F64Div F32Sqrt F64Sqrt F32x4Div F64x2Div F32x4Sqrt F64x2Sqrt;
        4 => CallIndirect;
        2 => Call BrTable;
    }
    cost
}
