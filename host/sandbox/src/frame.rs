//! What admission learns of each function, for instrumentation and for the choice of optimiser.

use crate::nans::Float;

/// One function that the module defines.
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
