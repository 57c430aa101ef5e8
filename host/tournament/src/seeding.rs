//! Where a tournament's seed comes from.

use crate::{Error, Result, Terms};
use arena_play::Seed;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Seeding {
    pub secret: Seed,
    /// The value that [`Draft::public_value`](crate::Draft::public_value) describes.
    pub public_value: Option<String>,
}

impl Seeding {
    /// There must be a public value exactly if the terms describe one.
    pub fn new(terms: &Terms, secret: Seed, public_value: Option<&str>) -> Result<Seeding> {
        let public_value = public_value.map(str::trim).filter(|value| !value.is_empty());
        match (&terms.public_value, public_value) {
            (Some(described), None) => Err(Error::NeedsPublicValue(described.clone())),
            (None, Some(_)) => Err(Error::NoPublicValue),
            _ => Ok(Seeding { secret, public_value: public_value.map(String::from) }),
        }
    }

    pub fn seed(&self) -> Seed {
        self.public_value.as_ref().map_or(self.secret.clone(), |value| self.secret.mixed_with(value))
    }
}
