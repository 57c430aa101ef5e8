//! The live Black Friday room.
