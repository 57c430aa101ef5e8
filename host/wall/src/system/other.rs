//! A system without a wall.

use crate::Wall;
use std::io;

pub fn raise(wall: &Wall) -> io::Result<()> {
    let Wall { readable: _readable, writable: _writable, accepts: _accepts } = wall;
    Ok(())
}

pub fn missing() -> Option<&'static str> {
    Some("this system has no second wall, so only the WebAssembly sandbox contains the bots")
}
