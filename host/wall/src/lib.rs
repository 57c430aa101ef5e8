//! The second wall: it confines a whole process, in case a guest gets out of the sandbox or takes over the compiler.
//!
//! Behind a [`Wall`] a process cannot use the network, start a program or touch another process, and it can open only
//! the files that the wall names. It keeps the descriptors that it already has. `docs/confinement.md` lists the walls.
//!
//! ```no_run
//! arena_wall::Wall::default().writing("results").raise()?;
//! assert!(std::fs::read("seed").is_err() || arena_wall::missing().is_some());
//! # Ok::<(), arena_wall::Error>(())
//! ```

mod system;
mod wall;

pub use wall::Wall;

/// The system has a wall, and it could not be raised. The process should not go on.
#[derive(Debug)]
pub struct Error(String);

impl std::fmt::Display for Error {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "cannot confine this process: {}", self.0)
    }
}

impl std::error::Error for Error {}

impl Wall {
    /// Confines every thread of this process, for good. Whatever part the system [lacks](missing) is left out.
    pub fn raise(&self) -> Result<(), Error> {
        system::raise(self).map_err(|why| Error(why.to_string()))
    }
}

/// What this system lacks for a whole wall, and what follows from that, in words for the user.
pub fn missing() -> Option<String> {
    system::missing().map(|what| format!("{what}; see docs/confinement.md"))
}
