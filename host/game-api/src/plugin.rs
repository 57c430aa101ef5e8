//! Games as WebAssembly plugins.
