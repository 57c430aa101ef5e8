//! Decides whether a module may be compiled. The limits are counts, so the verdict is the same on every machine. Each
//! is several times what Go, QuickJS or CPython needs, and keeps out a shape that is slow to compile or to run.

use crate::nans::{Float, NanFlow};
use crate::{Error, imports, instrument, optimiser, wasi};
use std::borrow::Cow;
use wasmparser::{
    BinaryReaderError, ElementItems, ExternalKind, FuncToValidate, FuncValidatorAllocations, FunctionBody, Operator,
    OperatorsReader, Parser, Payload, TypeRef, ValidPayload, Validator, ValidatorResources, WasmFeatures,
    WasmModuleResources,
};

/// WebAssembly 2.0 without `externref`, plus extended constants. Tail calls and exceptions would bypass the depth
/// counter, and threads and relaxed SIMD are not deterministic.
pub const FEATURES: WasmFeatures =
    WasmFeatures::WASM2.difference(WasmFeatures::GC_TYPES).union(WasmFeatures::EXTENDED_CONST);

pub const MAX_MODULE_SIZE: usize = 16 << 20;
pub const PAGE_SIZE: u64 = 65_536;
pub const MAX_TABLE_SIZE: usize = 65_536;

struct Limit {
    what: &'static str,
    most: u64,
    remedy: &'static str,
}

const SHRINK: &str =
    "build with optimisation, strip debug information, and leave out code and data that it does not use";
const SIMPLIFY: &str = "build with optimisation, or split the function into smaller ones";

const MODULE_SIZE: Limit = Limit { what: "bytes", most: MAX_MODULE_SIZE as u64, remedy: SHRINK };
/// Text is parsed in the host's own process, at up to a hundred times its size.
const TEXT_SIZE: Limit = Limit { what: "bytes of text", most: 2 << 20, remedy: "convert it to a `.wasm` file" };
const CODE_SIZE: Limit = Limit { what: "bytes of code", most: 8 << 20, remedy: SHRINK };
const FUNCTIONS: Limit = Limit { what: "functions", most: 20_000, remedy: SHRINK };
const TYPES: Limit = Limit { what: "types", most: 2_000, remedy: SHRINK };
const IMPORTS: Limit = Limit { what: "imports", most: 256, remedy: "import each function once" };
const EXPORTS: Limit = Limit { what: "exports", most: 2_000, remedy: "export only the entry points" };
const GLOBALS: Limit = Limit { what: "globals", most: 4_000, remedy: "keep data in memory" };
const TABLES: Limit = Limit { what: "tables", most: 1, remedy: "use one function table" };
const TABLE_SIZE: Limit =
    Limit { what: "table entries", most: MAX_TABLE_SIZE as u64, remedy: "declare a smaller table" };
const ELEMENT_SEGMENTS: Limit = Limit { what: "element segments", most: 1_000, remedy: "merge them" };
const DATA_SEGMENTS: Limit = Limit { what: "data segments", most: 100_000, remedy: "merge them" };
/// Wasmtime makes one image of data that lies within 16 MiB. For any other, it compiles code for each segment.
const IMAGE_SIZE: u64 = 16 << 20;
const SCATTERED_SEGMENTS: Limit = Limit {
    what: "data segments that do not all lie in the first 16 MiB of its memory",
    most: 1_000,
    remedy: "merge them",
};
const PARAMETERS: Limit = Limit { what: "parameters in one type", most: 32, remedy: "pass a pointer instead" };
const RESULTS: Limit = Limit { what: "results in one type", most: 8, remedy: "return through a pointer instead" };
const BODY_SIZE: Limit = Limit { what: "bytes in one function", most: 256 << 10, remedy: SIMPLIFY };
const LOCALS: Limit = Limit { what: "locals in one function", most: 1_000, remedy: SIMPLIFY };
const OPERANDS: Limit = Limit { what: "values on one function's operand stack", most: 1_000, remedy: SIMPLIFY };
const NESTING: Limit = Limit { what: "nested blocks in one function", most: 4_096, remedy: SIMPLIFY };
const LOOP_NESTING: Limit = Limit { what: "nested loops in one function", most: 32, remedy: SIMPLIFY };
const BRANCHES: Limit = Limit { what: "blocks and branches in one function", most: 20_000, remedy: SIMPLIFY };
const TANGLE: Limit = Limit { what: "branches times locals in one function", most: 2_000_000, remedy: SIMPLIFY };
const BRANCH_TABLE: Limit = Limit { what: "targets in one `br_table`", most: 16_384, remedy: SIMPLIFY };

impl Limit {
    fn check(&self, count: impl TryInto<u64>) -> Result<(), Error> {
        let (count, Limit { what, most, remedy }) = (count.try_into().unwrap_or(u64::MAX), self);
        if count > *most {
            return Err(Error::refused(format!("has {count} {what}, and the limit is {most}"), *remedy));
        }
        Ok(())
    }
}

impl From<BinaryReaderError> for Error {
    fn from(error: BinaryReaderError) -> Error {
        Error::refused(
            format!("is not valid WebAssembly for the arena: {error}"),
            "build a core module for wasm32 without threads, exceptions, tail calls, GC or relaxed SIMD; see docs/sandbox.md",
        )
    }
}

/// What instrumentation needs to know of a function.
pub struct Frame {
    /// In stack units. Zero if it calls nothing, since only one such function can be on the stack.
    pub weight: u32,
    pub results: Vec<wasmparser::ValType>,
    /// With the parameters.
    pub locals: u32,
    /// The positions of the operators whose NaNs must be made canonical.
    pub nan_fixes: Vec<(u32, Float)>,
    /// How many values it computes, small constants and locals aside.
    pub values: u32,
    /// Which of the module's own functions it calls. `None` is an indirect call.
    pub callees: Vec<Option<usize>>,
}

pub struct Admitted {
    /// One for each function that the module defines.
    pub frames: Vec<Frame>,
    pub optimise: bool,
}

/// A module's bytes, from a `.wasm` file or from the text format.
pub fn binary_form(bytes: &[u8]) -> Result<Cow<'_, [u8]>, Error> {
    MODULE_SIZE.check(bytes.len())?;
    if bytes.starts_with(b"\0asm") {
        return Ok(Cow::Borrowed(bytes));
    }
    let text = std::str::from_utf8(bytes).unwrap_or_default().trim_start_matches('\u{feff}');
    if !text.trim_start().starts_with(['(', ';']) {
        let help = "give a `.wasm` or `.wat` module; `arena build` makes one from source";
        return Err(Error::refused("is not WebAssembly", help));
    }
    TEXT_SIZE.check(text.len())?;
    wat::parse_str(text).map(Cow::Owned).map_err(|why| {
        let why: String = why.to_string().chars().take(400).collect();
        Error::refused(format!("is not valid WebAssembly text: {why}"), "correct the line shown")
    })
}

pub fn admit(wasm: &[u8]) -> Result<Admitted, Error> {
    MODULE_SIZE.check(wasm.len())?;
    let mut validator = Validator::new_with_features(FEATURES);
    let mut allocations = FuncValidatorAllocations::default();
    let (mut frames, mut in_table) = (Vec::new(), Vec::new());
    let mut memory = MemoryFacts::default();
    for payload in Parser::new(0).parse_all(wasm) {
        let payload = payload?;
        check_section(&payload, &mut memory)?;
        if let ValidPayload::Func(function, body) = validator.payload(&payload)? {
            // Only a function that is referred to somewhere, by a segment, a global or an export, can enter a table.
            in_table.push(function.resources.is_function_referenced(function.index));
            let imports = function.index as usize - frames.len();
            frames.push(check_function(function, &body, imports, &mut allocations)?);
        }
    }
    if !memory.is_exported {
        return Err(Error::refused("does not export a memory named `memory`", "export it; see docs/abi.md"));
    }
    Ok(Admitted { optimise: optimiser::is_safe(&frames, &in_table), frames })
}

#[derive(Default)]
struct MemoryFacts {
    size: u64,
    is_exported: bool,
}

fn check_section(payload: &Payload, memory: &mut MemoryFacts) -> Result<(), Error> {
    match payload {
        Payload::TypeSection(types) => {
            TYPES.check(types.count())?;
            for ty in types.clone().into_iter_err_on_gc_types() {
                let ty = ty?;
                PARAMETERS.check(ty.params().len())?;
                RESULTS.check(ty.results().len())?;
            }
        }
        Payload::ImportSection(section) => {
            IMPORTS.check(section.count())?;
            for import in section.clone().into_imports() {
                let wasmparser::Import { module, name, ty } = import?;
                let offered = match module {
                    imports::MODULE => imports::NAMES,
                    wasi::MODULE => wasi::NAMES,
                    _ => &[],
                };
                if !offered.contains(&name) || !matches!(ty, TypeRef::Func(_)) {
                    return Err(Error::refused(
                        format!("imports `{module:.80}.{name:.80}`, which the arena does not provide"),
                        "a bot may import only the `arena.*` and `wasi_snapshot_preview1.*` functions in docs/abi.md",
                    ));
                }
            }
        }
        Payload::FunctionSection(functions) => FUNCTIONS.check(functions.count())?,
        Payload::TableSection(tables) => {
            TABLES.check(tables.count())?;
            tables.clone().into_iter().try_for_each(|table| TABLE_SIZE.check(table?.ty.initial))?;
        }
        Payload::MemorySection(memories) => {
            memory.size =
                memories.clone().into_iter().next().transpose()?.map_or(0, |ty| ty.initial.saturating_mul(PAGE_SIZE));
        }
        Payload::GlobalSection(globals) => GLOBALS.check(globals.count())?,
        Payload::ExportSection(exports) => {
            EXPORTS.check(exports.count())?;
            for export in exports.clone() {
                let export = export?;
                memory.is_exported |= export.name == "memory" && export.kind == ExternalKind::Memory;
                if export.name.starts_with(instrument::RESERVED) {
                    return Err(Error::refused(
                        format!("exports the reserved name `{:.80}`", export.name),
                        "rename it",
                    ));
                }
            }
        }
        Payload::ElementSection(segments) => {
            ELEMENT_SEGMENTS.check(segments.count())?;
            let mut entries = 0;
            for segment in segments.clone() {
                entries += u64::from(match segment?.items {
                    ElementItems::Functions(items) => items.count(),
                    ElementItems::Expressions(_, items) => items.count(),
                });
                TABLE_SIZE.check(entries)?;
            }
        }
        Payload::DataSection(segments) => {
            DATA_SEGMENTS.check(segments.count())?;
            for segment in segments.clone() {
                if end_of(&segment?).is_none_or(|end| end > memory.size.min(IMAGE_SIZE)) {
                    SCATTERED_SEGMENTS.check(segments.count())?;
                }
            }
        }
        Payload::CodeSectionStart { size, .. } => CODE_SIZE.check(*size)?,
        _ => {}
    }
    Ok(())
}

/// Where in memory a segment ends, if that is a plain number.
fn end_of(segment: &wasmparser::Data) -> Option<u64> {
    let wasmparser::DataKind::Active { offset_expr, .. } = &segment.kind else { return Some(0) };
    let mut offset = offset_expr.get_operators_reader();
    match (offset.read(), offset.read()) {
        (Ok(Operator::I32Const { value }), Ok(Operator::End)) => {
            Some(u64::from(value as u32) + segment.data.len() as u64)
        }
        _ => None,
    }
}

fn check_function(
    function: FuncToValidate<ValidatorResources>,
    body: &FunctionBody,
    imports: usize,
    allocations: &mut FuncValidatorAllocations,
) -> Result<Frame, Error> {
    BODY_SIZE.check(body.as_bytes().len())?;
    let results = function.resources.sub_type_at(function.ty).map(|ty| ty.unwrap_func().results().to_vec());
    let mut validator = function.into_validator(std::mem::take(allocations));
    let mut reader = body.get_binary_reader();
    validator.read_locals(&mut reader)?;
    let locals = validator.len_locals();
    LOCALS.check(locals)?;

    let mut operators = OperatorsReader::new(reader);
    let (mut operands, mut branches, mut calls) = (0, 0u64, false);
    let (mut values, mut callees) = (0, Vec::new());
    let (mut loops, mut nans) = (Vec::new(), NanFlow::new(locals));
    while !operators.eof() {
        let (operator, offset) = operators.read_with_offset()?;
        let (height, arity) = (validator.operand_stack_height(), operator.operator_arity(&validator));
        validator.op(offset, &operator)?;
        nans.step(&operator, arity.map_or(height, |(operands, _)| operands), height, validator.operand_stack_height());
        let nesting = validator.control_stack_height();
        match operator {
            Operator::Loop { .. } => {
                branches += 1;
                loops.push(nesting);
                LOOP_NESTING.check(loops.len())?;
            }
            Operator::Block { .. } | Operator::If { .. } | Operator::BrIf { .. } => branches += 1,
            Operator::End => _ = loops.pop_if(|opened_at| *opened_at > nesting),
            Operator::BrTable { targets } => BRANCH_TABLE.check(targets.len())?,
            Operator::Call { function_index } => {
                calls = true;
                callees.extend((function_index as usize).checked_sub(imports).map(Some));
            }
            Operator::CallIndirect { .. } => {
                calls = true;
                callees.push(None);
            }
            Operator::LocalGet { .. } | Operator::LocalTee { .. } | Operator::I32Const { .. } => {}
            _ => values += arity.map_or(0, |(_, results)| results),
        }
        NESTING.check(nesting)?;
        operands = operands.max(validator.operand_stack_height());
    }
    operators.finish()?;
    OPERANDS.check(operands)?;
    BRANCHES.check(branches)?;
    TANGLE.check(branches * u64::from(locals))?;
    *allocations = validator.into_allocations();
    Ok(Frame {
        weight: if calls { 4 + locals + operands } else { 0 },
        results: results.unwrap_or_default(),
        locals,
        nan_fixes: nans.finish(),
        values,
        callees,
    })
}
