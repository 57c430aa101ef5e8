//! Games as WebAssembly plugins. Both ends of the protocol live here, so that they cannot drift apart.
//!
//! A plugin exports `arena_referee_1(request, len) -> i64` and `arena_buffer(len) -> address`. The host writes a
//! [`Request`]'s argument into the buffer; the answer is `address << 32 | len`. A plugin plays one match.

mod guest;
mod wire;

pub use guest::Guest;
pub use wire::StepReader;

use crate::RuleValues;
use serde::{Deserialize, Serialize};

/// The digit is the protocol's version.
pub const ENTRY: &str = "arena_referee_1";
pub const BUFFER: &str = "arena_buffer";

/// Arguments and answers are JSON, unless stated.
#[derive(Clone, Copy, Debug)]
pub enum Request {
    /// Answers with the [`About`](crate::About).
    About,
    /// Takes [`Choices`], and answers with a `Result` of the [`Schema`](crate::Schema) or a message.
    Schema,
    /// Takes the 32 bytes of the seed and then [`Choices`]. Answers with nothing.
    Start,
    /// Takes the bytes of the [`replies`](crate::replies), and answers with the bytes that [`StepReader`] reads.
    Advance,
    /// Takes two bytes: the seat, and whether its program has just started. Answers with its text.
    Input,
    /// Answers with each seat's [`Placing`](crate::Placing).
    Outcome,
    /// Answers with each seat's public number.
    PublicNumbers,
    /// Takes the viewer's seat as one byte, or nothing. Answers with the [`Scene`](crate::Scene).
    Scene,
    /// Takes [`Choices`] and an action's words. Answers with its text.
    ReplyText,
}

#[derive(Serialize, Deserialize)]
pub struct Choices {
    pub rules: RuleValues,
    pub seats: usize,
}

/// Makes a `cdylib` crate, built for `wasm32-unknown-unknown`, the plugin for a [`Game`](crate::Game).
#[macro_export]
macro_rules! plugin {
    ($game:ty) => {
        #[cfg(target_arch = "wasm32")]
        const _: () = {
            #[link(wasm_import_module = "arena")]
            unsafe extern "C" {
                fn log(text: *const u8, len: usize);
            }

            std::thread_local! {
                static GUEST: std::cell::RefCell<$crate::plugin::Guest> = {
                    std::panic::set_hook(Box::new(|panic| {
                        let text = panic.to_string();
                        // SAFETY: the host only reads the text, and only during the call.
                        unsafe { log(text.as_ptr(), text.len()) }
                    }));
                    $crate::plugin::Guest::new($crate::rulebook::<$game>()).into()
                };
            }

            #[unsafe(no_mangle)]
            extern "C" fn arena_buffer(len: usize) -> *mut u8 {
                GUEST.with_borrow_mut(|guest| guest.buffer(len).as_mut_ptr())
            }

            #[unsafe(no_mangle)]
            extern "C" fn arena_referee_1(request: u32, len: usize) -> u64 {
                GUEST.with_borrow_mut(|guest| {
                    let answer = guest.answer(request, len);
                    (answer.as_ptr() as u64) << 32 | answer.len() as u64
                })
            }
        };

        #[cfg(not(target_arch = "wasm32"))]
        const _: fn() -> Box<dyn $crate::Rulebook> = $crate::rulebook::<$game>;
    };
}
