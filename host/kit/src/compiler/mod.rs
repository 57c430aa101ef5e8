//! What the compiled languages share in building a module.

pub mod input;
pub mod recipe;
pub mod toolchain;
