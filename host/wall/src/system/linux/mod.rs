//! On Linux, Landlock decides which files may be opened, and seccomp which system calls may be made at all.

mod calls;
mod files;
mod threads;

use crate::Wall;
use std::io;

pub fn raise(wall: &Wall) -> io::Result<()> {
    // Landlock comes first, as the filter forbids its calls.
    if files::is_supported() {
        files::restrict(wall)?;
    }
    // Finding out costs as much as trying, so it is left until there is a failure to explain.
    match calls::restrict(wall) {
        Err(_) if !calls::is_supported() => Ok(()),
        restricted => restricted,
    }
}

pub fn missing() -> Option<&'static str> {
    match (files::is_supported(), calls::is_supported()) {
        (true, true) => None,
        (false, true) => Some("Landlock cannot be used here, so the second wall does not protect files"),
        (true, false) => Some("seccomp cannot be used here, so the second wall protects only the contents of files"),
        (false, false) => Some("neither Landlock nor seccomp can be used here, so there is no second wall"),
    }
}
