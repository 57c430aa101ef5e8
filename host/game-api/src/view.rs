//! The views of one match, as the bytes that bots are given.
//!
//! Headers and lists are small and are copied every turn. Shared arrays and grids are large, so each changed byte
//! goes into a log, and a bot is sent the entries since it last looked.

use crate::schema::{Part, Schema, Shape};
use crate::{Element, Seat, Value};
use std::marker::PhantomData;

macro_rules! handle {
    ($(#[$doc:meta])* $name:ident { $($size:ident),* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $name<T> { slot: usize, $($size: usize,)* holds: PhantomData<fn(T)> }

        impl<T> $name<T> {
            pub(crate) fn at(slot: usize, $($size: usize),*) -> Self {
                Self { slot, $($size,)* holds: PhantomData }
            }
        }
    };
}

handle! { /** A single value, written with [`Page::set`]. */ One {} }
handle! { /** A list, written with [`Page::fill`]. */ List { capacity } }
handle! { /** An array, written with [`Page::put`]. */ Array { len } }
handle! { /** A grid, written with [`Page::put_at`]. */ Grid { width, height } }

/// One part of a view. It starts as zeros and keeps what is written from turn to turn.
#[derive(Clone)]
pub struct Page {
    pub(crate) bytes: Vec<u8>,
    /// How much of the start is copied every turn. It never shrinks, so that the end of a longer list is erased.
    pub(crate) copied: usize,
    /// Each is `offset << 8 | byte`.
    pub(crate) changes: Vec<u32>,
    /// How many earlier changes have been dropped from the log.
    pub(crate) dropped: u64,
}

/// The shared part, and each seat's own.
#[derive(Clone)]
pub struct Views {
    pub shared: Page,
    pub own: Vec<Page>,
}

impl Views {
    pub fn new(schema: &Schema, seats: usize) -> Views {
        Views { shared: Page::new(schema, Part::Shared), own: vec![Page::new(schema, Part::Own); seats] }
    }

    #[inline]
    pub fn of(&self, seat: Seat) -> &Page {
        &self.own[seat.index()]
    }
}

impl Page {
    fn new(schema: &Schema, part: Part) -> Page {
        let layout = schema.layout(part);
        let has_own_arrays = part == Part::Own && layout.patched < layout.size;
        let copied = if has_own_arrays { layout.size } else { layout.header };
        let mut page = Page { bytes: vec![0; layout.size], copied, changes: Vec::new(), dropped: 0 };
        for (index, offset) in layout.offsets {
            let field = &schema.fields[index];
            let descriptor = match field.shape {
                Shape::One => vec![],
                Shape::List { .. } => vec![offset, 0],
                Shape::Array { len } => vec![offset, len],
                Shape::Grid { width, height } => vec![offset, width, height],
            };
            for (position, word) in descriptor.into_iter().enumerate() {
                (word as i32).store(&mut page.bytes[field.slot + 4 * position..]);
            }
        }
        page
    }

    #[inline]
    pub fn set<T: Value>(&mut self, field: One<T>, value: T) {
        value.store(&mut self.bytes[field.slot..]);
    }

    /// Replaces the list. Panics if there are more items than its capacity.
    #[inline]
    pub fn fill<T: Element>(&mut self, list: List<T>, items: impl IntoIterator<Item = T>) {
        let (start, old_len) = (self.word(list.slot), self.word(list.slot + 4));
        let room = &mut self.bytes[start..start + list.capacity * T::SIZE];
        let mut len = 0;
        for item in items {
            item.store(&mut room[len * T::SIZE..]);
            len += 1;
        }
        if len < old_len {
            room[len * T::SIZE..old_len * T::SIZE].fill(0);
        }
        (len as i32).store(&mut self.bytes[list.slot + 4..]);
        if len > 0 {
            self.copied = self.copied.max(start + len * T::SIZE);
        }
    }

    #[inline]
    pub fn put<T: Element>(&mut self, array: Array<T>, index: usize, item: T) {
        assert!(index < array.len, "the index is outside the array");
        self.patch(self.word(array.slot) + index * T::SIZE, item);
    }

    #[inline]
    pub fn put_at<T: Element>(&mut self, grid: Grid<T>, x: usize, y: usize, item: T) {
        assert!(x < grid.width && y < grid.height, "the cell is outside the grid");
        self.patch(self.word(grid.slot) + (y * grid.width + x) * T::SIZE, item);
    }

    #[inline]
    fn patch<T: Element>(&mut self, offset: usize, item: T) {
        if offset < self.copied {
            return item.store(&mut self.bytes[offset..]);
        }
        // With the length known, no byte needs a bounds check of its own.
        let (bytes, changes) = (&mut self.bytes[offset..][..T::SIZE], &mut self.changes);
        let mut at = 0;
        item.each_byte(&mut |byte| {
            if bytes[at] != byte {
                bytes[at] = byte;
                changes.push(((offset + at) as u32) << 8 | u32::from(byte));
            }
            at += 1;
        });
    }

    #[inline]
    pub(crate) fn word(&self, offset: usize) -> usize {
        word_at(&self.bytes, offset) as u32 as usize
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Drops the older changes once there are so many that copying the page would be quicker than replaying them.
    #[inline]
    pub fn trim_log(&mut self) {
        let keep = 256 + self.bytes.len() / 8;
        if self.changes.len() > 2 * keep {
            let excess = self.changes.len() - keep;
            self.changes.drain(..excess);
            self.dropped += excess as u64;
        }
    }

    /// Brings `copy` up to date. `seen` is what the last call for this copy returned, or `None` for a new copy.
    #[inline(always)]
    pub fn update(&self, copy: &mut [u8], seen: Option<u64>) -> u64 {
        match seen.and_then(|seen| seen.checked_sub(self.dropped)) {
            Some(unseen) => {
                for change in &self.changes[unseen as usize..] {
                    copy[(change >> 8) as usize] = *change as u8;
                }
                // Last, because a plugin may extend the start over bytes whose older changes are still in the log.
                copy[..self.copied].copy_from_slice(&self.bytes[..self.copied]);
            }
            None => copy.copy_from_slice(&self.bytes),
        }
        self.dropped + self.changes.len() as u64
    }
}

#[inline]
pub(crate) fn word_at(bytes: &[u8], offset: usize) -> i32 {
    let mut word = [0; 4];
    word.copy_from_slice(&bytes[offset..offset + 4]);
    i32::from_le_bytes(word)
}
