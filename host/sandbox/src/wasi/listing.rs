//! Where a listing of the folder has got to.
//!
//! A guest reads a listing in parts, and names the entry to go on from by its number. Files may come and go between
//! the parts, so counting from the start again would skip some and repeat others.

use std::collections::VecDeque;
use std::sync::Arc;

/// Libraries go on from one of the last two entries that they were given. The rest are for `seekdir`.
const REMEMBERED: usize = 256;

/// The entries that one descriptor was last given, with their numbers, in order.
#[derive(Default)]
pub struct Listing(VecDeque<(u64, Arc<str>)>);

impl Listing {
    /// Goes back to just after entry `number`. Returns its name, if that is remembered.
    pub fn resume_after(&mut self, number: u64) -> Option<Arc<str>> {
        let position = self.0.iter().rposition(|(given, _)| *given == number);
        self.0.truncate(position.map_or(0, |position| position + 1));
        self.0.back().map(|(_, name)| name.clone())
    }

    pub fn remember(&mut self, number: u64, name: Arc<str>) {
        if self.0.len() == REMEMBERED {
            self.0.pop_front();
        }
        self.0.push_back((number, name));
    }
}
