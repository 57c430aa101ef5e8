//! Rewrites an admitted module so that it behaves the same on every machine.
//!
//! - A counter limits call depth, which would otherwise depend on the compiler's frame sizes.
//! - Fuel is checked on the way out of calls too, so that straight-line code cannot run on while the stack unwinds.
//! - NaNs are made canonical wherever their bits could be seen.
//! - The start function becomes an export, so that it runs on a budget and instantiation is never billed.

use crate::frame::Frame;
use crate::{Error, nans};
use wasm_encoder::reencode::{self, Reencode};
use wasm_encoder::{
    BlockType, CodeSection, ConstExpr, EntityType, ExportKind, ExportSection, Function, GlobalSection, GlobalType,
    ImportSection, Module, SectionId, TypeSection, ValType,
};
use wasmparser::{Operator, Parser, Payload};

/// QuickJS's interpreter weighs about 70, so a script can recurse some 11,000 calls.
pub const STACK_UNITS: i32 = 786_432;

/// A function this short for its weight needs no check on the way out: a whole stack of them is 25 MB of code, which
/// runs in milliseconds, and the turn is out of fuel all the same.
const UNCHECKED_BYTES_PER_UNIT: usize = 32;

pub const RESERVED: &str = "arena:";
/// The exported counter. It is negative only after an overflow.
pub const DEPTH: &str = "arena:depth";
pub const START: &str = "arena:start";
/// The import, from the module [`RESERVED`], that a profiled function calls with its index when it is entered.
pub const PROFILE: &str = "profile";
/// Passed to [`PROFILE`] instead of an index when a function returns.
pub const LEAVE: i32 = -1;

/// With `profiled`, each function also tells the host when it is entered and left.
pub fn instrument(wasm: &[u8], frames: &[Frame], profiled: bool) -> Result<Vec<u8>, Error> {
    let mut pass = Pass { frames, profiled, ..Pass::default() };
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            Payload::TypeSection(types) => pass.types = types.count(),
            Payload::ImportSection(imports) => pass.imports = imports.count(),
            Payload::GlobalSection(globals) => pass.globals = globals.count(),
            Payload::StartSection { func, .. } => pass.start = Some(func),
            _ => {}
        }
    }
    for frame in frames.iter().filter(|frame| frame.results.len() > 1) {
        if !pass.result_types.contains(&&frame.results) {
            pass.result_types.push(&frame.results);
        }
    }
    let mut module = Module::new();
    pass.rewrite(&mut module, wasm).map_err(|why| Error::Host(format!("cannot instrument the module: {why}")))?;
    Ok(module.finish())
}

/// Everything added comes after what the module has, so the counts are also the new things' indices.
#[derive(Default)]
struct Pass<'a> {
    frames: &'a [Frame],
    profiled: bool,
    types: u32,
    imports: u32,
    globals: u32,
    start: Option<u32>,
    /// Block types for the bodies of functions with several results. They follow the profiler's type.
    result_types: Vec<&'a Vec<wasmparser::ValType>>,
    functions_done: u32,
}

type Rewritten<T = ()> = Result<T, reencode::Error>;

impl Pass<'_> {
    fn rewrite(&mut self, module: &mut Module, wasm: &[u8]) -> Rewritten {
        let (mut types, mut imports, mut globals) = (TypeSection::new(), ImportSection::new(), GlobalSection::new());
        // A section that is added to may be absent, so these three are gathered first and placed by their order.
        for payload in Parser::new(0).parse_all(wasm) {
            match payload? {
                Payload::TypeSection(section) => self.parse_type_section(&mut types, section)?,
                Payload::ImportSection(section) => self.parse_import_section(&mut imports, section)?,
                Payload::GlobalSection(section) => self.parse_global_section(&mut globals, section)?,
                _ => {}
            }
        }
        types.ty().function([ValType::I32], []);
        for results in self.result_types.clone() {
            types.ty().function([], self.val_types(results.clone())?);
        }
        if self.profiled {
            imports.import(RESERVED, PROFILE, EntityType::Function(self.types));
        }
        globals.global(
            GlobalType { val_type: ValType::I32, mutable: true, shared: false },
            &ConstExpr::i32_const(STACK_UNITS),
        );

        module.section(&types).section(&imports);
        let mut code = CodeSection::new();
        for payload in Parser::new(0).parse_all(wasm) {
            match payload? {
                Payload::ExportSection(section) => _ = module.section(&globals).section(&self.exports(section)?),
                Payload::ElementSection(section) => {
                    let mut elements = wasm_encoder::ElementSection::new();
                    self.parse_element_section(&mut elements, section)?;
                    module.section(&elements);
                }
                Payload::CodeSectionEntry(body) => {
                    self.add_function(&mut code, &body)?;
                    if self.functions_done as usize == self.frames.len() {
                        module.section(&code);
                    }
                }
                // Only names are of use, and a malformed name section is no reason to refuse a module.
                Payload::CustomSection(section) => {
                    if let wasmparser::KnownCustom::Name(names) = section.as_known()
                        && let Ok(names) = self.custom_name_section(names)
                    {
                        module.section(&names);
                    }
                }
                other => {
                    const KEPT: [SectionId; 5] = [
                        SectionId::Function,
                        SectionId::Table,
                        SectionId::Memory,
                        SectionId::DataCount,
                        SectionId::Data,
                    ];
                    if let Some((id, range)) = other.as_section().filter(|(id, _)| KEPT.map(u8::from).contains(id)) {
                        module.section(&wasm_encoder::RawSection { id, data: &wasm[range] });
                    }
                }
            }
        }
        Ok(())
    }

    fn exports(&mut self, section: wasmparser::ExportSectionReader) -> Rewritten<ExportSection> {
        let mut exports = ExportSection::new();
        self.parse_export_section(&mut exports, section)?;
        exports.export(DEPTH, ExportKind::Global, self.globals);
        if let Some(start) = self.start {
            exports.export(START, ExportKind::Func, self.function_index(start)?);
        }
        Ok(exports)
    }

    fn add_function(&mut self, code: &mut CodeSection, body: &wasmparser::FunctionBody) -> Rewritten {
        let index = self.functions_done;
        self.functions_done += 1;
        let frame = &self.frames[index as usize];
        if frame.weight == 0 && frame.nan_fixes.is_empty() && !self.profiled {
            code.raw(body.as_bytes());
            return Ok(());
        }
        let (depth, weight) = (self.globals, frame.weight as i32);
        let mut locals = Vec::new();
        for declared in body.get_locals_reader()? {
            let (count, ty) = declared?;
            locals.push((count, self.val_type(ty)?));
        }
        locals.extend(nans::SCRATCH);
        let mut function = Function::new(locals);
        if self.profiled {
            function.instructions().i32_const((self.imports + index) as i32).call(self.imports);
        }
        if weight > 0 {
            function.instructions().global_get(depth).i32_const(weight).i32_sub().global_set(depth);
            function.instructions().global_get(depth).i32_const(0).i32_lt_s().if_(BlockType::Empty).unreachable().end();
        }
        // The body's own last `end` closes this block, so every way out of the function passes what follows.
        function.instructions().block(self.body_type(frame)?);
        let mut nesting = 0u32;
        let mut fixes = frame.nan_fixes.iter().peekable();
        for (position, operator) in (0..).zip(body.get_operators_reader()?) {
            let operator = operator?;
            match operator {
                Operator::Block { .. } | Operator::Loop { .. } | Operator::If { .. } => nesting += 1,
                Operator::End => nesting = nesting.saturating_sub(1),
                Operator::Return if weight > 0 => {
                    function.instructions().br(nesting);
                    continue;
                }
                // `return` is free and `br` is not, and profiling must not change what a function costs.
                Operator::Return if self.profiled => _ = function.instructions().i32_const(LEAVE).call(self.imports),
                _ => {}
            }
            function.instruction(&self.instruction(operator)?);
            if let Some((_, float)) = fixes.next_if(|(fixed, _)| *fixed == position) {
                nans::fix(&mut function.instructions(), *float, frame.locals);
            }
        }
        if weight > 0 {
            if body.as_bytes().len() > UNCHECKED_BYTES_PER_UNIT * weight as usize {
                // The head of a loop is a fuel check that costs no fuel.
                function.instructions().loop_(BlockType::Empty).end();
            }
            function.instructions().global_get(depth).i32_const(weight).i32_add().global_set(depth);
        }
        if self.profiled {
            function.instructions().i32_const(LEAVE).call(self.imports);
        }
        function.instructions().end();
        code.function(&function);
        Ok(())
    }

    fn body_type(&mut self, frame: &Frame) -> Rewritten<BlockType> {
        Ok(match (frame.results.as_slice(), self.result_types.iter().position(|results| **results == frame.results)) {
            (_, Some(position)) => BlockType::FunctionType(self.types + 1 + position as u32),
            ([result], _) => BlockType::Result(self.val_type(*result)?),
            _ => BlockType::Empty,
        })
    }
}

impl Reencode for Pass<'_> {
    type Error = std::convert::Infallible;

    fn function_index(&mut self, index: u32) -> Rewritten<u32> {
        Ok(index.saturating_add((self.profiled && index >= self.imports).into()))
    }
}
