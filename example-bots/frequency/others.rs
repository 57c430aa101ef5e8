//! Choosing among the pieces other than the one in play, siblings included.

use crate::arena::{Piece, View, random};

pub fn others<'a>(view: &'a View) -> impl Iterator<Item = (i32, &'a Piece)> {
    (0..).zip(view.pieces).filter(|(index, _)| *index != view.me)
}

/// Uniform over those that `suits` accepts.
pub fn pick_other(view: &View, suits: impl Fn(&Piece) -> bool) -> Option<i32> {
    let suitable = || others(view).filter(|(_, piece)| suits(piece));
    suitable().nth(random::below(suitable().count() as u32) as usize).map(|(index, _)| index)
}
