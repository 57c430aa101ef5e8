//! Games as WebAssembly plugins. Both ends of the protocol live here, so that they cannot drift apart.
//!
//! A plugin exports `arena_referee_1(request, len) -> i64` and `arena_buffer(len) -> address`. The host writes a
//! [`Request`]'s argument into the buffer; the answer is `address << 32 | len`. A plugin plays one match.

mod guest;
mod request;
mod wire;

pub use guest::Guest;
pub use request::{BUFFER, Choices, ENTRY, Request};
pub use wire::StepReader;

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
