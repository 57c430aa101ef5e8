//! A bot as it has been read, before it is admitted.

use crate::{Digest, Error, Result};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

#[derive(Clone, Debug)]
pub struct Code {
    /// What standings and replays call it.
    pub name: String,
    /// What messages call it, such as its path.
    pub label: String,
    /// In the binary form. With a script, this is its interpreter.
    pub module: Blob,
    pub script: Option<Blob>,
}

/// A module or a script. Its clones share the bytes and their hash, since a thousand entries may have one interpreter.
#[derive(Clone, Debug)]
pub struct Blob {
    bytes: Arc<[u8]>,
    digest: Arc<OnceLock<Digest>>,
}

impl Blob {
    pub fn new(bytes: impl Into<Arc<[u8]>>) -> Blob {
        Blob { bytes: bytes.into(), digest: Arc::default() }
    }

    /// This module in its binary form, which it may have already. `label` is for messages.
    pub fn assembled(&self, label: &str) -> Result<Blob> {
        match arena_sandbox::binary_form(self).map_err(|error| Error::loading(label, error))? {
            Cow::Borrowed(_) => Ok(self.clone()),
            Cow::Owned(binary) => Ok(Blob::new(binary)),
        }
    }

    pub fn digest(&self) -> Digest {
        *self.digest.get_or_init(|| Digest::of(&self.bytes))
    }

    /// The languages of which this module says, with an empty export, that it is the interpreter.
    pub fn interprets(&self) -> Vec<&str> {
        let exports = arena_sandbox::export_names(self).into_iter();
        exports.filter_map(|export| export.strip_prefix("arena_interprets_")).collect()
    }

    pub(crate) fn shared(&self) -> Arc<[u8]> {
        self.bytes.clone()
    }

    /// Saves hashing it a second time.
    pub(crate) fn note_digest(&self, digest: Digest) {
        let _ = self.digest.set(digest);
    }
}

impl std::ops::Deref for Blob {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes
    }
}

impl AsRef<[u8]> for Blob {
    fn as_ref(&self) -> &[u8] {
        self
    }
}

impl PartialEq for Blob {
    fn eq(&self, other: &Blob) -> bool {
        Arc::ptr_eq(&self.bytes, &other.bytes) || self.bytes == other.bytes
    }
}

impl Serialize for Blob {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(self)
    }
}

impl<'de> Deserialize<'de> for Blob {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Blob, D::Error> {
        <&[u8]>::deserialize(deserializer).map(Blob::new)
    }
}
