//! Finds the float results whose NaNs must be made canonical.
//!
//! Processors agree on whether a result is a NaN, but not on its bits. Cranelift can fix the bits after every
//! operation, which makes float code three times slower. But arithmetic, comparisons and conversions to integers cannot
//! see those bits, so a result that goes nowhere else needs no fixing, and a guest cannot tell the difference.

use wasm_encoder::{InstructionSink, ValType};
use wasmparser::Operator;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Float {
    F32,
    F64,
    F32x4,
    F64x2,
}

/// Where a value on the operand stack came from.
#[derive(Clone, Copy)]
enum Source {
    /// The arithmetic at this position in the function.
    Result(u32, Float),
    Local(u32),
}

/// Follows values through one function's stack and locals. A use that it does not understand exposes the bits.
#[derive(Default)]
pub struct NanFlow {
    position: u32,
    /// The values of interest that are on the stack, each with the height below it.
    stack: Vec<(u32, Source)>,
    /// For each local, what has been stored in it.
    stored: Vec<Vec<Source>>,
    exposed: Vec<Source>,
}

impl NanFlow {
    pub fn new(locals: u32) -> NanFlow {
        NanFlow { stored: vec![Vec::new(); locals as usize], ..NanFlow::default() }
    }

    /// Notes an operator that has been validated. It takes `operands` from a stack of `height`, and leaves `after`.
    pub fn step(&mut self, operator: &Operator, operands: u32, height: u32, after: u32) {
        use Operator::*;
        let position = self.position;
        self.position += 1;
        let untouched = match operator {
            // They change only the sign, so the value is as good as the same one.
            F32Neg | F32Abs | F64Neg | F64Abs => return,
            Block { .. }
            | Loop { .. }
            | If { .. }
            | Else
            | End
            | Br { .. }
            | BrIf { .. }
            | BrTable { .. }
            | Return
            | Unreachable => 0,
            _ => height.saturating_sub(operands),
        };
        let made = arithmetic(operator);
        while let Some((_, source)) = self.stack.pop_if(|(below, _)| *below >= untouched) {
            match (operator, source) {
                // The same 128 bits can be read in another shape, so a vector is followed only into arithmetic of its own.
                (_, Source::Result(_, lanes @ (Float::F32x4 | Float::F64x2))) => {
                    let changes_shape = matches!(operator, F32x4DemoteF64x2Zero | F64x2PromoteLowF32x4);
                    self.exposed.extend((made != Some(lanes) || changes_shape).then_some(source));
                }
                (LocalSet { local_index } | LocalTee { local_index }, _) => {
                    self.stored[*local_index as usize].push(source)
                }
                _ if made.is_some() || is_test(operator) => {}
                _ => self.exposed.push(source),
            }
        }
        let pushed = match operator {
            LocalGet { local_index } | LocalTee { local_index } => Some(Source::Local(*local_index)),
            _ => made.map(|float| Source::Result(position, float)),
        };
        self.stack.extend(pushed.map(|source| (after.saturating_sub(1), source)));
    }

    /// The positions of the results to fix, in order.
    pub fn finish(mut self) -> Vec<(u32, Float)> {
        let mut fixes = Vec::new();
        while let Some(source) = self.exposed.pop() {
            match source {
                Source::Result(position, float) => fixes.push((position, float)),
                Source::Local(local) => self.exposed.append(&mut self.stored[local as usize]),
            }
        }
        fixes.sort_unstable_by_key(|(position, _)| *position);
        fixes
    }
}

/// What an operator makes, if the specification leaves the bits of its NaNs open.
fn arithmetic(operator: &Operator) -> Option<Float> {
    use Operator::*;
    Some(match operator {
        F32Add | F32Sub | F32Mul | F32Div | F32Min | F32Max | F32Sqrt => Float::F32,
        F32Ceil | F32Floor | F32Trunc | F32Nearest | F32DemoteF64 => Float::F32,
        F64Add | F64Sub | F64Mul | F64Div | F64Min | F64Max | F64Sqrt => Float::F64,
        F64Ceil | F64Floor | F64Trunc | F64Nearest | F64PromoteF32 => Float::F64,
        F32x4Add | F32x4Sub | F32x4Mul | F32x4Div | F32x4Min | F32x4Max | F32x4Sqrt => Float::F32x4,
        F32x4Ceil | F32x4Floor | F32x4Trunc | F32x4Nearest | F32x4DemoteF64x2Zero => Float::F32x4,
        F64x2Add | F64x2Sub | F64x2Mul | F64x2Div | F64x2Min | F64x2Max | F64x2Sqrt => Float::F64x2,
        F64x2Ceil | F64x2Floor | F64x2Trunc | F64x2Nearest | F64x2PromoteLowF32x4 => Float::F64x2,
        _ => return None,
    })
}

/// Whether an operator turns floats into an integer, and treats all NaNs alike.
fn is_test(operator: &Operator) -> bool {
    use Operator::*;
    matches!(operator, F32Eq | F32Ne | F32Lt | F32Gt | F32Le | F32Ge | F64Eq | F64Ne | F64Lt | F64Gt | F64Le | F64Ge)
        || matches!(operator, I32TruncSatF32S | I32TruncSatF32U | I32TruncSatF64S | I32TruncSatF64U)
        || matches!(operator, I64TruncSatF32S | I64TruncSatF32U | I64TruncSatF64S | I64TruncSatF64U)
}

/// The locals that a function with fixes needs, after its own.
pub const SCRATCH: [(u32, ValType); 3] = [(1, ValType::F32), (1, ValType::F64), (1, ValType::V128)];

/// Replaces the value on top of the stack with the canonical NaN if it is a NaN. `scratch` is the first of [`SCRATCH`].
pub fn fix(code: &mut InstructionSink, float: Float, scratch: u32) {
    const NAN_32: u32 = 0x7fc0_0000;
    const NAN_64: u64 = 0x7ff8_0000_0000_0000;
    let local = scratch + (float as u32).min(2);
    code.local_tee(local);
    match float {
        Float::F32 => code.f32_const(wasm_encoder::Ieee32::new(NAN_32)),
        Float::F64 => code.f64_const(wasm_encoder::Ieee64::new(NAN_64)),
        Float::F32x4 => code.v128_const(i128::from(NAN_32) * 0x1_0000_0001_0000_0001_0000_0001),
        Float::F64x2 => code.v128_const(i128::from(NAN_64) * 0x1_0000_0000_0000_0001),
    };
    // Only a NaN is not at most itself. On x86-64 that takes one branch to test, where equality takes two.
    code.local_get(local).local_get(local);
    match float {
        Float::F32 => code.f32_le().select(),
        Float::F64 => code.f64_le().select(),
        Float::F32x4 => code.f32x4_eq().v128_bitselect(),
        Float::F64x2 => code.f64x2_eq().v128_bitselect(),
    };
}
