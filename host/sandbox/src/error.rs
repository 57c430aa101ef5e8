//! The ways in which a module fails to load: it is refused, or the host has failed.

use wasmparser::BinaryReaderError;

/// Why a module was not turned into a program.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    /// The module is not acceptable. `problem` reads on from the module's name.
    #[error("{problem}")]
    Refused { problem: String, help: String },
    #[error("{0}")]
    Host(String),
}

impl Error {
    pub fn refused(problem: impl Into<String>, help: impl Into<String>) -> Error {
        Error::Refused { problem: problem.into(), help: help.into() }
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
