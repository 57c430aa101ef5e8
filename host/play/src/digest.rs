//! BLAKE3 hashes: of modules, of matches and of whole tournaments.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::fmt;

/// Hexadecimal in text formats, and 32 bytes in binary ones.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digest(pub [u8; 32]);

impl Digest {
    pub fn of(bytes: &[u8]) -> Digest {
        blake3::hash(bytes).into()
    }

    /// Hashes a value's postcard form, which is specified and unambiguous. `purpose` keeps different uses apart.
    pub fn of_value(purpose: &str, value: &impl Serialize) -> Digest {
        Digest::of(&postcard::to_extend(&(purpose, value), Vec::with_capacity(256)).expect("plain data"))
    }

    pub fn parse(text: &str) -> Option<Digest> {
        blake3::Hash::from_hex(text.trim()).ok().map(Digest::from)
    }
}

impl From<blake3::Hash> for Digest {
    fn from(hash: blake3::Hash) -> Digest {
        Digest(hash.into())
    }
}

/// A precision shortens it: `{:.8}`.
impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&blake3::Hash::from(self.0).to_hex())
    }
}

impl fmt::Debug for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}")
    }
}

impl Serialize for Digest {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() { serializer.collect_str(self) } else { self.0.serialize(serializer) }
    }
}

impl<'de> Deserialize<'de> for Digest {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Digest, D::Error> {
        if !deserializer.is_human_readable() {
            return Deserialize::deserialize(deserializer).map(Digest);
        }
        Digest::parse(&String::deserialize(deserializer)?)
            .ok_or(serde::de::Error::custom("expected 64 hexadecimal digits"))
    }
}
