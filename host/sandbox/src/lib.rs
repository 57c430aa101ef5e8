//! Admits, compiles and runs one WebAssembly guest.
