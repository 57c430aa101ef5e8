//! What the host may ask of a plugin, and the exports through which it asks.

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
    /// Takes the bytes of the [`replies`](crate::replies), and answers with the bytes that [`StepReader`](super::StepReader)
    /// reads.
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
