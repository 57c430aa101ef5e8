//! The interpreters that are installed on this machine.

use crate::{Error, Result};
use arena_kit::{Language, script};
use arena_play::{Blob, Digest};
use std::collections::BTreeMap;

/// The hash that an interpreter must have, by the name of its language.
pub type Pins = BTreeMap<String, Digest>;

/// Reads each once, and gives none that differs from its pin.
#[derive(Default)]
pub struct Interpreters {
    pins: Pins,
    read: BTreeMap<Language, Blob>,
}

impl Interpreters {
    pub fn pinned(pins: Pins) -> Interpreters {
        Interpreters { pins, read: BTreeMap::new() }
    }

    /// The one that is installed, whatever its hash.
    pub fn installed(language: Language) -> Result<Option<Blob>> {
        Ok(script::interpreter(language)?.map(Blob::new))
    }

    pub fn get(&mut self, language: Language) -> Result<Blob> {
        if let Some(module) = self.read.get(&language) {
            return Ok(module.clone());
        }
        let installed = Interpreters::installed(language)?;
        self.check(language, installed.as_ref())?;
        let module = installed.ok_or(Error::NoInterpreter(language))?;
        self.read.insert(language, module.clone());
        Ok(module)
    }

    /// Whether `module`, or having none, meets the language's pin.
    pub fn check(&self, language: Language, module: Option<&Blob>) -> Result<()> {
        let Some(&pinned) = self.pins.get(language.name()) else { return Ok(()) };
        let own = module.map(Blob::digest);
        if own == Some(pinned) { Ok(()) } else { Err(Error::OtherInterpreter { language, pinned, own }) }
    }
}
