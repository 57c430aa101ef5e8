//! Storage as files, one call at a time.

use crate::{QUOTA, allow, calls, module, on_a_large_stack, sandbox, services, start, types};
use arena_sandbox::{Program, Reactor, SharedServices, Stop};

/// A guest that makes whichever call it is told to, with the arguments at the start of its memory.
pub struct Puppet {
    pub reactor: Reactor,
    pub services: SharedServices,
}

impl Puppet {
    pub fn program() -> Program {
        let function = |[_, name, parameters, results]: [&str; 4]| {
            let argument = |(at, letter): (usize, char)| {
                format!("({}.load (i32.const {}))", types(&letter.to_string()).trim(), 8 * at)
            };
            let widen = match results {
                "i" => "i64.extend_i32_s",
                "I" => "",
                _ => "i64.const 0",
            };
            format!(
                "(func (export {name:?}) (result i64) {} call ${name} {widen})",
                parameters.chars().enumerate().map(argument).collect::<String>()
            )
        };
        sandbox(Default::default()).load(&module(&calls().map(function).collect::<String>()), false).unwrap()
    }

    pub fn new(program: &Program, services: SharedServices) -> Puppet {
        Puppet { reactor: start(program, &services).unwrap(), services }
    }

    /// The call's result and the fuel that it took.
    pub fn attempt(&mut self, name: &str, arguments: &[i64]) -> Result<(i64, u64), Stop> {
        self.put(0, &arguments.iter().flat_map(|argument| argument.to_le_bytes()).collect::<Vec<_>>());
        let export = self.reactor.export::<(), i64>(name).unwrap();
        self.reactor.begin(allow(1_000_000));
        Ok((self.reactor.call(&export, ())?, self.reactor.end()?.0))
    }

    pub fn put(&mut self, at: usize, bytes: &[u8]) {
        self.reactor.memory()[at..at + bytes.len()].copy_from_slice(bytes);
    }

    fn call(&mut self, name: &str, arguments: &[i64]) -> i64 {
        self.attempt(name, arguments).unwrap().0
    }

    fn answer(&mut self) -> i64 {
        i32::from_le_bytes(*self.reactor.memory()[OUT as usize..].first_chunk().unwrap()).into()
    }

    /// The descriptor, or the error's number.
    fn open(&mut self, path: &str, open: i64, flags: i64) -> Result<i64, i64> {
        self.put(TEXT as usize, path.as_bytes());
        match self.call("path_open", &[3, 0, TEXT, path.len() as i64, open, READ_AND_WRITE, 0, flags, OUT]) {
            0 => Ok(self.answer()),
            errno => Err(errno),
        }
    }

    fn write(&mut self, fd: i64, bytes: &[u8]) -> i64 {
        self.put(TEXT as usize, bytes);
        self.put(VECTOR as usize, &(TEXT | (bytes.len() as i64) << 32).to_le_bytes());
        self.call("fd_write", &[fd, VECTOR, 1, OUT])
    }

    fn read(&mut self, fd: i64) -> String {
        self.put(VECTOR as usize, &(TEXT | 1_000 << 32).to_le_bytes());
        assert_eq!(self.call("fd_read", &[fd, VECTOR, 1, OUT]), 0);
        let len = self.answer() as usize;
        String::from_utf8_lossy(&self.reactor.memory()[TEXT as usize..][..len]).into()
    }

    /// All that an open file holds.
    fn contents(&mut self, fd: i64) -> String {
        assert_eq!(self.call("fd_seek", &[fd, 0, 0, OUT]), 0);
        self.read(fd)
    }

    /// Makes a file that holds `text`, and leaves it open.
    fn create(&mut self, path: &str, text: &str) -> i64 {
        let fd = self.open(path, CREATE | TRUNCATE, 0).unwrap();
        assert_eq!(self.write(fd, text.as_bytes()), 0);
        fd
    }

    fn close(&mut self, fd: i64) {
        assert_eq!(self.call("fd_close", &[fd]), 0);
    }

    fn rename(&mut self, path: &str, new_path: &str) {
        self.put(TEXT as usize, format!("{path}{new_path}").as_bytes());
        let (len, new_len) = (path.len() as i64, new_path.len() as i64);
        assert_eq!(self.call("path_rename", &[3, TEXT, len, 3, TEXT + len, new_len]), 0);
    }

    fn unlink(&mut self, path: &str) {
        self.put(TEXT as usize, path.as_bytes());
        assert_eq!(self.call("path_unlink_file", &[3, TEXT, path.len() as i64]), 0);
    }

    /// The one-letter name that follows `cookie` in the folder, and its own cookie.
    fn entry_after(&mut self, cookie: i64) -> Option<(String, i64)> {
        const HEADER: usize = 24;
        assert_eq!(self.call("fd_readdir", &[3, TEXT, HEADER as i64 + 1, cookie, OUT]), 0);
        let is_there = self.answer() > 0;
        let entry = &self.reactor.memory()[TEXT as usize..];
        is_there.then(|| (char::from(entry[HEADER]).into(), i64::from_le_bytes(*entry.first_chunk().unwrap())))
    }

    fn discard_turn(&self) {
        self.services.lock().storage.discard_turn();
    }

    fn stored(&self) -> Vec<(String, String)> {
        let storage = &mut self.services.lock().storage;
        storage.keep_turn();
        storage
            .changes()
            .into_iter()
            .map(|(key, value)| (key.to_string(), String::from_utf8_lossy(&value.unwrap()).into()))
            .collect()
    }
}

const OUT: i64 = 200;
const VECTOR: i64 = 208;
const TEXT: i64 = 1_000;
const READ_AND_WRITE: i64 = 66;
const READ_ONLY: i64 = 2;
const CREATE: i64 = 1;
const EXCLUSIVE: i64 = 4;
const TRUNCATE: i64 = 8;
const APPEND: i64 = 1;
const INVALID: i64 = 28;
const NO_SPACE: i64 = 51;

fn with_a_puppet(test: fn(Puppet)) {
    on_a_large_stack(move || test(Puppet::new(&Puppet::program(), services())));
}

#[test]
fn files_can_be_written_sought_appended_to_truncated_renamed_and_removed() {
    with_a_puppet(|mut guest| {
        assert_eq!(guest.open("notes", 0, 0), Err(44));
        let fd = guest.open("./notes", CREATE, 0).unwrap();
        assert_eq!(guest.open("notes", CREATE | EXCLUSIVE, 0), Err(20));
        assert_eq!(
            [guest.write(fd, b"hello "), guest.write(fd, b"world"), guest.call("fd_seek", &[fd, -5, 2, OUT])],
            [0; 3]
        );
        assert_eq!([guest.read(fd), guest.read(fd)], ["world", ""]);
        let appending = guest.open("notes", 0, APPEND).unwrap();
        guest.write(appending, b"!");
        assert_eq!(guest.stored(), [("notes".into(), "hello world!".into())]);

        let emptied = guest.open("notes", TRUNCATE, 0).unwrap();
        guest.write(emptied, b"new");
        guest.put(TEXT as usize, b"notesmemo");
        assert_eq!(guest.call("path_rename", &[3, TEXT, 5, 3, TEXT + 5, 4]), 0);
        assert_eq!(guest.stored(), [("memo".into(), "new".into())]);
        assert_eq!([0, 0].map(|_| guest.call("path_unlink_file", &[3, TEXT + 5, 4])), [0, 44]);
        assert_eq!(guest.stored(), []);
    });
}

#[test]
fn a_write_past_the_quota_fails_and_leaves_the_file_as_it_was() {
    with_a_puppet(|mut guest| {
        let fd = guest.open("big", CREATE, 0).unwrap();
        assert_eq!([guest.write(fd, b"kept"), guest.write(fd, &[b'x'; QUOTA as usize])], [0, 51]);
        assert_eq!(guest.stored(), [("big".into(), "kept".into())]);
    });
}

#[test]
fn a_discarded_turn_restores_what_it_edited_in_place() {
    with_a_puppet(|mut guest| {
        let fd = guest.open("a", CREATE, 0).unwrap();
        guest.write(fd, b"one");
        guest.stored();
        guest.write(fd, b"two");
        guest.write(fd, b"three");
        guest.open("b", CREATE, 0).unwrap();
        guest.services.lock().storage.discard_turn();
        assert_eq!(guest.stored(), [("a".into(), "one".into())]);
    });
}

#[test]
fn looking_at_the_folder_without_its_contents_does_not_use_storage() {
    with_a_puppet(|mut guest| {
        assert_eq!([guest.call("fd_prestat_get", &[3, OUT]), guest.call("fd_prestat_dir_name", &[3, TEXT, 5])], [0, 0]);
        assert_eq!(&guest.reactor.memory()[TEXT as usize..][..5], b"/data");
        assert!(!guest.services.lock().storage.was_used());
        assert_eq!(guest.open("absent", 0, 0), Err(44));
        assert!(guest.services.lock().storage.was_used());
    });
}

#[test]
fn an_open_file_is_still_written_after_it_is_renamed_and_the_one_it_replaces_is_still_read() {
    with_a_puppet(|mut guest| {
        let (old, new) = (guest.create("book", "old"), guest.create("book.new", "ne"));
        guest.rename("book.new", "book");
        guest.write(new, b"w");
        guest.write(old, b"er");
        assert_eq!([guest.contents(old), guest.contents(new)], ["older", "new"]);
        assert_eq!(guest.stored(), [("book".into(), "new".into())]);
    });
}

#[test]
fn an_unlinked_file_is_shared_by_its_descriptors_and_is_not_stored() {
    with_a_puppet(|mut guest| {
        let (writer, reader) = (guest.create("a", "one"), guest.open("a", 0, 0).unwrap());
        guest.unlink("a");
        guest.write(writer, b" two");
        assert_eq!(guest.stored(), []);
        guest.create("a", "another");
        guest.close(writer);
        assert_eq!(guest.contents(reader), "one two");
    });
}

#[test]
fn removing_a_key_unlinks_its_open_file() {
    with_a_puppet(|mut guest| {
        let fd = guest.create("a", "one");
        guest.put(TEXT as usize, b"a");
        assert_eq!(guest.call("storage_remove", &[TEXT, 1]), 1);
        guest.write(fd, b" two");
        assert_eq!((guest.contents(fd), guest.stored()), ("one two".into(), Vec::new()));
    });
}

#[test]
fn an_unlinked_file_counts_against_the_quota_until_it_is_closed() {
    with_a_puppet(|mut guest| {
        let most = "x".repeat(QUOTA as usize * 2 / 3);
        let unlinked = guest.create("a", &most);
        guest.unlink("a");
        let named = guest.create("b", "");
        assert_eq!([unlinked, named].map(|fd| guest.write(fd, most.as_bytes())), [NO_SPACE; 2]);
        guest.close(unlinked);
        assert_eq!(guest.write(named, most.as_bytes()), 0);
    });
}

#[test]
fn a_discarded_turn_gives_open_files_back_their_names_and_contents() {
    with_a_puppet(|mut guest| {
        let files = ["a", "b", "c", "d"].map(|name| guest.create(name, name));
        guest.unlink("d");
        guest.stored();
        guest.rename("a", "b");
        guest.unlink("c");
        assert_eq!(files.map(|fd| guest.write(fd, b"!")), [0; 4]);
        guest.discard_turn();
        assert_eq!(files.map(|fd| guest.contents(fd)), ["a", "b", "c", "d"]);

        assert_eq!(files.map(|fd| guest.write(fd, b"?")), [0; 4]);
        assert_eq!(guest.stored(), ["a", "b", "c"].map(|name| (name.to_string(), format!("{name}?"))));
    });
}

#[test]
fn a_scratch_file_from_a_discarded_turn_is_emptied_and_stays_out_of_storage() {
    with_a_puppet(|mut guest| {
        let fd = guest.create("scratch", "one");
        guest.unlink("scratch");
        guest.discard_turn();
        assert_eq!(guest.contents(fd), "");
        assert_eq!((guest.write(fd, b"two"), guest.stored()), (0, Vec::new()));
    });
}

#[test]
fn a_read_only_descriptor_cannot_truncate() {
    with_a_puppet(|mut guest| {
        guest.create("a", "kept");
        guest.put(TEXT as usize, b"a");
        assert_eq!(guest.call("path_open", &[3, 0, TEXT, 1, 0, READ_ONLY, 0, 0, OUT]), 0);
        let fd = guest.answer();
        assert_eq!(guest.call("fd_filestat_set_size", &[fd, 0]), INVALID);
        assert_eq!(guest.contents(fd), "kept");
    });
}

#[test]
fn a_listing_skips_and_repeats_nothing_while_files_come_and_go() {
    with_a_puppet(|mut guest| {
        let names = ["w", "x", "y", "z"];
        for name in names {
            guest.create(name, "");
        }
        let (mut cookie, mut listed) = (0, Vec::new());
        while let Some((name, next)) = guest.entry_after(cookie) {
            // Capitals sort first, so these are behind the listing.
            if name == "y" {
                guest.create("Y", "");
            } else {
                guest.unlink(&name);
            }
            listed.push(name);
            cookie = next;
        }
        assert_eq!(listed, names);
        assert_eq!(guest.entry_after(0), Some(("Y".into(), 1)));
    });
}
