//! Decides whether a module may be compiled: it must be valid, be within the [`limits`], and import only what the host
//! provides.

use crate::frame::Frame;
use crate::nans::NanFlow;
use crate::{Error, imports, instrument, limits, optimiser, wasi};
use std::borrow::Cow;
use wasmparser::{
    ElementItems, ExternalKind, FuncToValidate, FuncValidatorAllocations, FunctionBody, Operator, OperatorsReader,
    Parser, Payload, TypeRef, ValidPayload, Validator, ValidatorResources, WasmModuleResources,
};

pub struct Admitted {
    /// One for each function that the module defines.
    pub frames: Vec<Frame>,
    pub optimise: bool,
}

/// A module's bytes, from a `.wasm` file or from the text format.
pub fn binary_form(bytes: &[u8]) -> Result<Cow<'_, [u8]>, Error> {
    limits::MODULE_SIZE.check(bytes.len())?;
    if bytes.starts_with(b"\0asm") {
        return Ok(Cow::Borrowed(bytes));
    }
    let text = std::str::from_utf8(bytes).unwrap_or_default().trim_start_matches('\u{feff}');
    if !text.trim_start().starts_with(['(', ';']) {
        let help = "give a `.wasm` or `.wat` module, or build one from its source";
        return Err(Error::refused("is not WebAssembly", help));
    }
    limits::TEXT_SIZE.check(text.len())?;
    wat::parse_str(text).map(Cow::Owned).map_err(|why| {
        let why: String = why.to_string().chars().take(400).collect();
        Error::refused(format!("is not valid WebAssembly text: {why}"), "correct the line shown")
    })
}

pub fn admit(wasm: &[u8]) -> Result<Admitted, Error> {
    limits::MODULE_SIZE.check(wasm.len())?;
    let mut validator = Validator::new_with_features(limits::FEATURES);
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
            limits::TYPES.check(types.count())?;
            for ty in types.clone().into_iter_err_on_gc_types() {
                let ty = ty?;
                limits::PARAMETERS.check(ty.params().len())?;
                limits::RESULTS.check(ty.results().len())?;
            }
        }
        Payload::ImportSection(section) => {
            limits::IMPORTS.check(section.count())?;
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
        Payload::FunctionSection(functions) => limits::FUNCTIONS.check(functions.count())?,
        Payload::TableSection(tables) => {
            limits::TABLES.check(tables.count())?;
            tables.clone().into_iter().try_for_each(|table| limits::TABLE_SIZE.check(table?.ty.initial))?;
        }
        Payload::MemorySection(memories) => {
            memory.size = memories
                .clone()
                .into_iter()
                .next()
                .transpose()?
                .map_or(0, |ty| ty.initial.saturating_mul(limits::PAGE_SIZE));
        }
        Payload::GlobalSection(globals) => limits::GLOBALS.check(globals.count())?,
        Payload::ExportSection(exports) => {
            limits::EXPORTS.check(exports.count())?;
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
            limits::ELEMENT_SEGMENTS.check(segments.count())?;
            let mut entries = 0;
            for segment in segments.clone() {
                entries += u64::from(match segment?.items {
                    ElementItems::Functions(items) => items.count(),
                    ElementItems::Expressions(_, items) => items.count(),
                });
                limits::TABLE_SIZE.check(entries)?;
            }
        }
        Payload::DataSection(segments) => {
            limits::DATA_SEGMENTS.check(segments.count())?;
            for segment in segments.clone() {
                if end_of(&segment?).is_none_or(|end| end > memory.size.min(limits::IMAGE_SIZE)) {
                    limits::SCATTERED_SEGMENTS.check(segments.count())?;
                }
            }
        }
        Payload::CodeSectionStart { size, .. } => limits::CODE_SIZE.check(*size)?,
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
    limits::BODY_SIZE.check(body.as_bytes().len())?;
    let results = function.resources.sub_type_at(function.ty).map(|ty| ty.unwrap_func().results().to_vec());
    let mut validator = function.into_validator(std::mem::take(allocations));
    let mut reader = body.get_binary_reader();
    validator.read_locals(&mut reader)?;
    let locals = validator.len_locals();
    limits::LOCALS.check(locals)?;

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
                limits::LOOP_NESTING.check(loops.len())?;
            }
            Operator::Block { .. } | Operator::If { .. } | Operator::BrIf { .. } => branches += 1,
            Operator::End => _ = loops.pop_if(|opened_at| *opened_at > nesting),
            Operator::BrTable { targets } => limits::BRANCH_TABLE.check(targets.len())?,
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
        limits::NESTING.check(nesting)?;
        operands = operands.max(validator.operand_stack_height());
    }
    operators.finish()?;
    limits::OPERANDS.check(operands)?;
    limits::BRANCHES.check(branches)?;
    limits::TANGLE.check(branches * u64::from(locals))?;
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
