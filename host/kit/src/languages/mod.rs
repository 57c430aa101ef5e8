//! A module for each language, and the list of them. `CONTRIBUTING.md` shows how to add one.

mod assemblyscript;
mod c;
mod cpp;
mod go;
mod javascript;
mod python;
pub mod rust;
pub mod zig;

use crate::compiler::toolchain::Toolchain;
use crate::definition::Definition;

/// In the order that users see. A folder with main files in two languages is taken to be in the earlier one.
pub static DEFINITIONS: &[Definition] = &[
    rust::DEFINITION,
    c::DEFINITION,
    cpp::DEFINITION,
    assemblyscript::DEFINITION,
    go::DEFINITION,
    zig::DEFINITION,
    javascript::DEFINITION,
    python::DEFINITION,
];

impl Toolchain {
    /// Every toolchain that some language uses.
    pub const ALL: [Toolchain; 5] =
        [rust::TOOLCHAIN, rust::WASI_TOOLCHAIN, zig::TOOLCHAIN, assemblyscript::TOOLCHAIN, go::TOOLCHAIN];
}
