//! Which file each open descriptor means. As in POSIX, that is the file that was opened, whatever becomes of its name.

use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

/// Where a file's bytes are.
#[derive(Clone, Debug, PartialEq)]
pub enum Place {
    /// In storage, under this key.
    Named(Arc<str>),
    /// In [`Descriptors`], under this number, until the file is closed.
    Unlinked(u64),
}

/// An open file. Dropping it closes the file, and takes no lock.
pub struct Descriptor(Arc<u64>);

#[derive(Clone, Debug)]
struct Link {
    descriptor: Weak<u64>,
    place: Place,
    /// Its place when this turn began, or when it was opened if that was later.
    first_place: Place,
    opened_this_turn: bool,
}

#[derive(Clone, Debug)]
struct Unlinked {
    bytes: Arc<Vec<u8>>,
    /// Empty if it was unlinked in this turn.
    before_turn: Arc<Vec<u8>>,
}

/// One seat's open files. Like its storage, they go back to how they were if a turn is discarded.
#[derive(Clone, Debug, Default)]
pub struct Descriptors {
    links: BTreeMap<u64, Link>,
    unlinked: BTreeMap<u64, Unlinked>,
    /// The last number given to a descriptor or an unlinked file.
    last_number: u64,
}

impl Descriptors {
    pub fn open(&mut self, key: &str) -> Descriptor {
        self.forget_closed();
        self.last_number += 1;
        let (number, place) = (Arc::new(self.last_number), Place::Named(key.into()));
        let descriptor = Arc::downgrade(&number);
        self.links.insert(*number, Link { descriptor, first_place: place.clone(), place, opened_this_turn: true });
        Descriptor(number)
    }

    pub fn place(&self, descriptor: &Descriptor) -> Place {
        self.links.get(&descriptor.0).expect("a link is kept for as long as its descriptor").place.clone()
    }

    pub fn rename(&mut self, key: &str, new_key: &str) {
        for link in self.links_to(key) {
            link.place = Place::Named(new_key.into());
        }
    }

    /// Keeps `bytes`, which `key` held until now, if the file is open.
    pub fn unlink(&mut self, key: &str, bytes: Arc<Vec<u8>>) {
        self.forget_closed();
        if self.links_to(key).next().is_some() {
            self.last_number += 1;
            let number = self.last_number;
            self.links_to(key).for_each(|link| link.place = Place::Unlinked(number));
            self.unlinked.insert(number, Unlinked { bytes, before_turn: Arc::default() });
        }
    }

    pub fn unlinked_mut(&mut self, number: u64) -> &mut Arc<Vec<u8>> {
        &mut self.unlinked.get_mut(&number).expect("an unlinked file is kept for as long as it is open").bytes
    }

    /// The bytes in all the unlinked files that are still open.
    pub fn unlinked_size(&mut self) -> u64 {
        if !self.unlinked.is_empty() {
            self.forget_closed();
        }
        self.unlinked.values().map(|file| file.bytes.len() as u64).sum()
    }

    #[inline]
    pub fn keep_turn(&mut self) {
        if self.links.is_empty() {
            return;
        }
        self.forget_closed();
        for link in self.links.values_mut() {
            (link.first_place, link.opened_this_turn) = (link.place.clone(), false);
        }
        for file in self.unlinked.values_mut() {
            file.before_turn = file.bytes.clone();
        }
    }

    pub fn discard_turn(&mut self) {
        for link in self.links.values_mut() {
            // A scratch file from this turn stays unlinked, or writing to it would put it in storage.
            let is_scratch = link.opened_this_turn && matches!(link.place, Place::Unlinked(_));
            if !is_scratch {
                link.place = link.first_place.clone();
            }
        }
        for file in self.unlinked.values_mut() {
            file.bytes = file.before_turn.clone();
        }
        self.keep_turn();
    }

    fn links_to(&mut self, key: &str) -> impl Iterator<Item = &mut Link> {
        self.links.values_mut().filter(move |link| matches!(&link.place, Place::Named(name) if **name == *key))
    }

    fn forget_closed(&mut self) {
        self.links.retain(|_, link| link.descriptor.strong_count() > 0);
        self.unlinked.retain(|number, _| self.links.values().any(|link| link.place == Place::Unlinked(*number)));
    }
}
