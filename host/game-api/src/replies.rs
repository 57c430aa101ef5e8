//! Replies as bytes. The same bytes go to the referee, into the digest and into replays, so this is a stored format.
//!
//! A reply starts with a LEB128 number. Below 7 it is a fault's kind. 7 is text: a length and the bytes follow. From 8
//! up it is 8 plus the action's first word, zigzag-coded, and the other words follow in the same code.

use crate::{FaultKind, Reply};

const TEXT: u64 = 7;
const ACTION: u64 = 8;

#[inline]
pub fn put_action(bytes: &mut Vec<u8>, words: impl IntoIterator<Item = i32>) {
    let mut bias = ACTION;
    for word in words {
        put_number(bytes, u64::from(((word << 1) ^ (word >> 31)) as u32) + bias);
        bias = 0;
    }
}

pub fn put_text(bytes: &mut Vec<u8>, text: &[u8]) {
    put_number(bytes, TEXT);
    put_number(bytes, text.len() as u64);
    bytes.extend_from_slice(text);
}

pub fn put_fault(bytes: &mut Vec<u8>, kind: FaultKind) {
    put_number(bytes, kind as u64);
}

/// Takes one reply off the front of `bytes`. An action is left in `words`, which must be as long as one.
/// `None` if the bytes are not a reply.
#[inline(always)]
pub fn take(bytes: &mut &[u8], words: &mut [i32]) -> Option<Reply<()>> {
    let unzigzag = |code: u64| u32::try_from(code).ok().map(|code| (code >> 1) as i32 ^ -((code & 1) as i32));
    match take_number(bytes)? {
        first @ ACTION.. => {
            let (head, rest) = words.split_first_mut()?;
            *head = unzigzag(first - ACTION)?;
            for word in rest {
                *word = unzigzag(take_number(bytes)?)?;
            }
            Some(Reply::Action(()))
        }
        TEXT => {
            let len = usize::try_from(take_number(bytes)?).ok()?;
            Some(Reply::Text(bytes.split_off(..len)?.to_vec()))
        }
        kind => FaultKind::ALL.get(kind as usize).copied().map(Reply::Fault),
    }
}

#[inline]
fn put_number(bytes: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

#[inline(always)]
fn take_number(bytes: &mut &[u8]) -> Option<u64> {
    let (mut number, mut shift) = (0, 0);
    loop {
        let byte = *bytes.split_off_first()?;
        number |= u64::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return Some(number);
        }
        shift = Some(shift + 7).filter(|shift| *shift < 32)?;
    }
}
