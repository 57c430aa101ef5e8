//! Lists in a stranger's file. An item can take twenty times more room in memory than on disk, and a compressed file
//! holds a billion of them in a few kilobytes, so a list is refused as soon as it grows too long.

use serde::de::{Deserialize, Deserializer, Error, SeqAccess, Visitor};
use std::marker::PhantomData;

/// For `#[serde(deserialize_with)]`.
pub fn list<'de, const MOST: usize, D: Deserializer<'de>, T: Deserialize<'de>>(from: D) -> Result<Vec<T>, D::Error> {
    from.deserialize_seq(List::<MOST, T>(PhantomData))
}

struct List<const MOST: usize, T>(PhantomData<T>);

impl<'de, const MOST: usize, T: Deserialize<'de>> Visitor<'de> for List<MOST, T> {
    type Value = Vec<T>;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "a list of at most {MOST}")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Vec<T>, A::Error> {
        let list: Vec<_> =
            std::iter::from_fn(|| items.next_element().transpose()).take(MOST + 1).collect::<Result<_, _>>()?;
        if list.len() > MOST { Err(Error::invalid_length(list.len(), &self)) } else { Ok(list) }
    }
}
