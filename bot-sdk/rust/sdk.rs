// The half of the bindings that is the same for every game. Built natively, for tests, the services are stand-ins.
#![allow(dead_code, unused_imports, unused_macros, unexpected_cfgs, unsafe_code, non_camel_case_types)]

use core::fmt;
use core::ops::Index;
use core::time::Duration;

/// Cells in rows. `grid[(x, y)]` panics outside the grid, where [`Grid::get`] gives `None`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid<'a, T> {
    pub width: i32,
    pub height: i32,
    /// The top row first.
    pub cells: &'a [T],
}

impl<T> Default for Grid<'_, T> {
    fn default() -> Self {
        Grid { width: 0, height: 0, cells: &[] }
    }
}

impl<'a, T: Copy> Grid<'a, T> {
    /// For a test's view.
    pub fn new(width: usize, cells: &'a [T]) -> Self {
        Grid { width: width as i32, height: cells.len().checked_div(width).unwrap_or(0) as i32, cells }
    }

    #[inline]
    pub fn contains(&self, x: i32, y: i32) -> bool {
        (x as u32) < self.width as u32 && (y as u32) < self.height as u32
    }

    #[inline]
    pub fn get(&self, x: i32, y: i32) -> Option<T> {
        if self.contains(x, y) { self.cells.get((y * self.width + x) as usize).copied() } else { None }
    }
}

impl<T: Copy> Index<(i32, i32)> for Grid<'_, T> {
    type Output = T;

    #[inline]
    #[track_caller]
    fn index(&self, (x, y): (i32, i32)) -> &T {
        assert!(self.contains(x, y), "({x}, {y}) is outside the grid");
        &self.cells[(y * self.width + x) as usize]
    }
}

/// A `bool` in a list or a grid, where it takes four bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(C, align(4))]
pub struct Flag(pub bool);

/// How a match ended. Rank 1 is the best, and ranks may be shared.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ranks<'a> {
    pub mine: i32,
    /// In the game's order of players.
    pub all: &'a [i32],
}

/// Adds a line to the log. It takes what `println!` takes.
macro_rules! log {
    ($($argument:tt)*) => { $crate::arena::log_line(format_args!($($argument)*)) };
}
pub(crate) use log;

pub fn log_line(line: fmt::Arguments) {
    struct Log;
    impl fmt::Write for Log {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            host::log(text);
            Ok(())
        }
    }
    let _ = fmt::write(&mut Log, line);
    host::log("\n");
}

/// The fuel left in this turn, bank included. Ten fuel is one virtual nanosecond.
#[inline]
pub fn fuel_left() -> u64 {
    host::fuel_left() as u64
}

/// The virtual time that this bot has spent in the match.
#[inline]
pub fn clock() -> Duration {
    Duration::from_nanos(host::clock() as u64)
}

/// Random numbers that depend only on the match's seed and the seat.
pub mod random {
    use super::host;

    /// 32 bits from xorshift64*, which is seeded from the seat's stream on first use.
    #[inline]
    pub fn bits() -> u32 {
        let mut state = host::generator();
        if state == 0 {
            state = seed();
        }
        state ^= state >> 12;
        state ^= state << 25;
        state ^= state >> 27;
        host::set_generator(state);
        (state.wrapping_mul(0x2545_f491_4f6c_dd1d) >> 32) as u32
    }

    #[cold]
    #[inline(never)]
    fn seed() -> u64 {
        let mut seed = [0; 8];
        fill(&mut seed);
        u64::from_le_bytes(seed) | 1
    }

    /// From 0 to `bound - 1`.
    #[inline]
    pub fn below(bound: u32) -> u32 {
        ((u64::from(bits()) * u64::from(bound)) >> 32) as u32
    }

    /// From 0 up to, but not including, 1.
    #[inline]
    pub fn fraction() -> f64 {
        f64::from(bits()) / 4_294_967_296.0
    }

    /// Panics if there are no items.
    #[inline]
    #[track_caller]
    pub fn pick<T: Copy>(items: &[T]) -> T {
        items[below(items.len() as u32) as usize]
    }

    /// Bytes straight from the seat's stream: slower than the rest, but no opponent can predict them.
    pub fn fill(buffer: &mut [u8]) {
        host::random(buffer);
    }
}

/// Private values that outlive the match. A turn's writes count only if it ends without a fault.
pub mod storage {
    use super::host;

    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub enum Refused {
        OverQuota,
        /// A key must be 1 to 255 bytes long.
        BadKey,
    }

    /// Copies as much of the value as fits, and returns its whole length.
    pub fn read(key: &str, buffer: &mut [u8]) -> Option<usize> {
        usize::try_from(host::storage_get(key, buffer)).ok()
    }

    #[cfg(not(arena_no_std))]
    pub fn get(key: &str) -> Option<Vec<u8>> {
        let mut value = vec![0; read(key, &mut [])?];
        read(key, &mut value);
        Some(value)
    }

    pub fn set(key: &str, value: &[u8]) -> Result<(), Refused> {
        match host::storage_set(key, value) {
            0 => Ok(()),
            -1 => Err(Refused::OverQuota),
            _ => Err(Refused::BadKey),
        }
    }

    /// Whether the key existed.
    pub fn remove(key: &str) -> bool {
        host::storage_remove(key) == 1
    }

    /// The first key after this one, in byte order. Start from the empty key.
    pub fn key_after<'a>(key: &str, buffer: &'a mut [u8; 255]) -> Option<&'a str> {
        let len = usize::try_from(host::storage_next(key, buffer)).ok()?;
        core::str::from_utf8(buffer.get(..len)?).ok()
    }

    /// In byte order.
    #[cfg(not(arena_no_std))]
    pub fn keys() -> impl Iterator<Item = String> {
        let after = |key: &str| key_after(key, &mut [0; 255]).map(String::from);
        core::iter::successors(after(""), move |key| after(key))
    }
}

/// Makes a type that implements [`Bot`] and `Default` the program's bot. It is created once for each match.
macro_rules! bot {
    ($bot:ty) => {
        const _: fn() -> $bot = <$bot>::default;

        #[cfg(target_family = "wasm")]
        const _: () = {
            use $crate::arena::{Bot, Ranks, View};

            static mut BOT: core::mem::MaybeUninit<$bot> = core::mem::MaybeUninit::uninit();

            // SAFETY, for all three: there is one thread, no call is made during another, `arena_block` comes first,
            // and the host passes addresses that are laid out as the schema says.
            #[unsafe(no_mangle)]
            unsafe extern "C" fn arena_block(size: usize) -> *mut u8 {
                $crate::arena::log_panics();
                unsafe { (&raw mut BOT).cast::<$bot>().write(<$bot>::default()) };
                $crate::arena::lend(size)
            }

            #[unsafe(no_mangle)]
            unsafe extern "C" fn arena_turn(
                shared: *const u8,
                own: *const u8,
                action: *mut [i32; $crate::arena::WORDS],
            ) {
                unsafe {
                    let bot = &mut *(&raw mut BOT).cast::<$bot>();
                    *action = $crate::arena::encode(Bot::turn(bot, &View::from_raw(shared, own)));
                }
            }

            #[unsafe(no_mangle)]
            unsafe extern "C" fn arena_finish(
                shared: *const u8,
                own: *const u8,
                all: *const i32,
                len: usize,
                mine: i32,
            ) {
                unsafe {
                    let ranks = Ranks { mine, all: core::slice::from_raw_parts(all, len) };
                    Bot::finish(&mut *(&raw mut BOT).cast::<$bot>(), &View::from_raw(shared, own), ranks);
                }
            }
        };
    };
}
pub(crate) use bot;

/// Memory for the view. Most views fit in the static block, which saves growing the memory in every match.
#[cfg(target_family = "wasm")]
#[doc(hidden)]
pub fn lend(size: usize) -> *mut u8 {
    const PAGE: usize = 1 << 16;
    const STATIC_SIZE: usize = 40 << 10;
    static mut BLOCK: [u32; STATIC_SIZE / 4] = [0; STATIC_SIZE / 4];
    if size <= STATIC_SIZE {
        return (&raw mut BLOCK).cast();
    }
    match core::arch::wasm32::memory_grow::<0>(size.div_ceil(PAGE)) {
        usize::MAX => {
            host::log("the view does not fit in the memory limit\n");
            core::arch::wasm32::unreachable()
        }
        first_page => (first_page * PAGE) as *mut u8,
    }
}

#[cfg(target_family = "wasm")]
#[doc(hidden)]
pub fn log_panics() {
    #[cfg(not(arena_no_std))]
    std::panic::set_hook(Box::new(|panic| log!("{panic}")));

    #[cfg(arena_no_std)]
    #[panic_handler]
    fn log_and_trap(panic: &core::panic::PanicInfo) -> ! {
        log!("{panic}");
        core::arch::wasm32::unreachable()
    }
}

/// Reading the view in place. Each type's layout in Rust is its layout in the block.
mod layout {
    use super::{Flag, Grid};

    pub trait Element: Copy {
        /// Whether these bytes, as many as the type has, are a value of it.
        fn is_valid(_bytes: &[u8]) -> bool {
            true
        }
    }

    impl Element for u8 {}
    impl Element for i32 {}
    impl Element for Flag {
        fn is_valid(bytes: &[u8]) -> bool {
            word_is_below(bytes, 0, 2)
        }
    }

    #[inline]
    pub fn word_is_below(bytes: &[u8], index: usize, bound: usize) -> bool {
        word(bytes, 4 * index).is_some_and(|word| word < bound)
    }

    #[inline]
    fn word(bytes: &[u8], offset: usize) -> Option<usize> {
        Some(u32::from_ne_bytes(*bytes.get(offset..)?.first_chunk()?) as usize)
    }

    #[inline]
    fn check<T: Element>(part: &[u8], offset: usize, count: usize) -> Option<()> {
        let bytes = part.get(offset..)?.get(..count.checked_mul(size_of::<T>())?)?;
        let in_place = cfg!(target_endian = "little") && bytes.as_ptr().cast::<T>().is_aligned();
        (in_place && bytes.chunks_exact(size_of::<T>()).all(T::is_valid)).then_some(())
    }

    #[inline]
    pub fn check_one<T: Element>(part: &[u8], slot: usize) -> Option<()> {
        check::<T>(part, slot, 1)
    }

    #[inline]
    pub fn check_list<T: Element>(part: &[u8], slot: usize) -> Option<()> {
        check::<i32>(part, slot, 2)?;
        check::<T>(part, word(part, slot)?, word(part, slot + 4)?)
    }

    #[inline]
    pub fn check_grid<T: Element>(part: &[u8], slot: usize) -> Option<()> {
        check::<i32>(part, slot, 3)?;
        check::<T>(part, word(part, slot)?, word(part, slot + 4)?.checked_mul(word(part, slot + 8)?)?)
    }

    // SAFETY, for these three: the part would pass the check of the same name, and does not change during `'a`.
    #[inline(always)]
    pub unsafe fn one<T: Element>(part: *const u8, slot: usize) -> T {
        unsafe { part.add(slot).cast::<T>().read() }
    }

    #[inline(always)]
    pub unsafe fn list<'a, T: Element>(part: *const u8, slot: usize) -> &'a [T] {
        unsafe {
            let [offset, len] = part.add(slot).cast::<[u32; 2]>().read();
            core::slice::from_raw_parts(part.add(offset as usize).cast(), len as usize)
        }
    }

    #[inline(always)]
    pub unsafe fn grid<'a, T: Element>(part: *const u8, slot: usize) -> Grid<'a, T> {
        unsafe {
            let [offset, width, height] = part.add(slot).cast::<[u32; 3]>().read();
            let cells = core::slice::from_raw_parts(part.add(offset as usize).cast(), width as usize * height as usize);
            Grid { width: width as i32, height: height as i32, cells }
        }
    }
}

#[cfg(target_family = "wasm")]
mod host {
    mod import {
        #[link(wasm_import_module = "arena")]
        unsafe extern "C" {
            pub safe fn fuel_left() -> i64;
            pub safe fn clock() -> i64;
            pub fn log(text: *const u8, len: usize);
            pub fn random(buffer: *mut u8, len: usize);
            pub fn storage_get(key: *const u8, key_len: usize, buffer: *mut u8, capacity: usize) -> i32;
            pub fn storage_set(key: *const u8, key_len: usize, value: *const u8, value_len: usize) -> i32;
            pub fn storage_remove(key: *const u8, key_len: usize) -> i32;
            pub fn storage_next(key: *const u8, key_len: usize, buffer: *mut u8, capacity: usize) -> i32;
        }
    }
    pub use import::{clock, fuel_left};

    static mut GENERATOR: u64 = 0;

    // SAFETY, for the whole module: there is one thread, and the host stays within the lengths that it is given.
    pub fn generator() -> u64 {
        unsafe { GENERATOR }
    }

    pub fn set_generator(state: u64) {
        unsafe { GENERATOR = state }
    }

    pub fn log(text: &str) {
        unsafe { import::log(text.as_ptr(), text.len()) }
    }

    pub fn random(buffer: &mut [u8]) {
        unsafe { import::random(buffer.as_mut_ptr(), buffer.len()) }
    }

    pub fn storage_get(key: &str, buffer: &mut [u8]) -> i32 {
        unsafe { import::storage_get(key.as_ptr(), key.len(), buffer.as_mut_ptr(), buffer.len()) }
    }

    pub fn storage_set(key: &str, value: &[u8]) -> i32 {
        unsafe { import::storage_set(key.as_ptr(), key.len(), value.as_ptr(), value.len()) }
    }

    pub fn storage_remove(key: &str) -> i32 {
        unsafe { import::storage_remove(key.as_ptr(), key.len()) }
    }

    pub fn storage_next(key: &str, buffer: &mut [u8]) -> i32 {
        unsafe { import::storage_next(key.as_ptr(), key.len(), buffer.as_mut_ptr(), buffer.len()) }
    }
}

/// Each thread, and so each test, starts with empty storage, the same random stream, and a second of real time as
/// its fuel.
#[cfg(not(target_family = "wasm"))]
mod host {
    use std::cell::{Cell, RefCell};
    use std::collections::BTreeMap;
    use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
    use std::time::Instant;

    thread_local! {
        static GENERATOR: Cell<u64> = const { Cell::new(0) };
        static DRAWN: Cell<u64> = const { Cell::new(0) };
        static START: Instant = Instant::now();
        static STORAGE: RefCell<BTreeMap<String, Vec<u8>>> = const { RefCell::new(BTreeMap::new()) };
    }

    #[inline]
    pub fn generator() -> u64 {
        GENERATOR.get()
    }

    #[inline]
    pub fn set_generator(state: u64) {
        GENERATOR.set(state);
    }

    pub fn fuel_left() -> i64 {
        10 * (1_000_000_000 - clock()).max(0)
    }

    pub fn clock() -> i64 {
        START.with(|start| start.elapsed().as_nanos() as i64)
    }

    pub fn log(text: &str) {
        eprint!("{text}");
    }

    pub fn random(buffer: &mut [u8]) {
        buffer.fill_with(|| BuildHasherDefault::<DefaultHasher>::new().hash_one(DRAWN.replace(DRAWN.get() + 1)) as u8);
    }

    pub fn storage_get(key: &str, buffer: &mut [u8]) -> i32 {
        STORAGE.with_borrow(|storage| storage.get(key).map_or(-1, |value| hand_over(value, buffer)))
    }

    pub fn storage_set(key: &str, value: &[u8]) -> i32 {
        if !(1..=255).contains(&key.len()) {
            return -2;
        }
        STORAGE.with_borrow_mut(|storage| storage.insert(key.into(), value.into()));
        0
    }

    pub fn storage_remove(key: &str) -> i32 {
        STORAGE.with_borrow_mut(|storage| storage.remove(key).is_some().into())
    }

    pub fn storage_next(key: &str, buffer: &mut [u8]) -> i32 {
        let next = STORAGE.with_borrow(|storage| storage.keys().find(|next| next.as_str() > key).cloned());
        next.map_or(-1, |next| hand_over(next.as_bytes(), buffer))
    }

    fn hand_over(value: &[u8], buffer: &mut [u8]) -> i32 {
        buffer.iter_mut().zip(value).for_each(|(to, from)| *to = *from);
        value.len() as i32
    }
}
