//! The bytes on their way to and from a guest that talks on standard input and output, and the rule for when it has
//! replied. They live outside WASI's descriptor table, which a guest can close and renumber.

use crate::{Allowance, Stop};
use arena_game_api::{FaultKind, Fuel};

const MAX_REPLY: usize = 10_000;
/// Input that a guest leaves unread is dropped beyond this.
const MAX_BACKLOG: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pause {
    Replied,
    Starved,
}

#[derive(Default)]
pub struct Pipes {
    /// Zero if output is only a log, as it is for a reactor.
    reply_lines: usize,
    /// Whether more input may come.
    is_open: bool,
    input: Vec<u8>,
    input_read: usize,
    output: Vec<u8>,
    /// Whether the last reply ended in a carriage return, so that a line feed next is part of it.
    after_return: bool,
    /// Set by a read or write that should end the turn.
    pub due: Option<Pause>,
    /// From the guest's fiber to the host: why it paused, and what it had spent.
    pub paused: Option<(Pause, Fuel)>,
    /// From the host to the fiber: the fuel to resume with.
    pub allowance: Allowance,
    pub exit_status: i32,
}

impl Pipes {
    pub fn replying_in(reply_lines: usize) -> Pipes {
        Pipes { reply_lines, is_open: true, ..Pipes::default() }
    }

    /// Whether standard output carries replies. Otherwise it is a log.
    #[inline]
    pub fn carries_replies(&self) -> bool {
        self.reply_lines > 0
    }

    /// Adds `input`, which it may take and replace with an empty buffer.
    pub fn send(&mut self, input: &mut Vec<u8>) {
        let unread = self.input.len() - self.input_read;
        if unread == 0 || unread > MAX_BACKLOG {
            self.input.clear();
            self.input_read = 0;
            return std::mem::swap(&mut self.input, input);
        }
        if self.input_read > unread {
            self.input.drain(..std::mem::take(&mut self.input_read));
        }
        self.input.extend_from_slice(input);
    }

    /// Hands the buffer back if it has all been read, so that one buffer, in cache, serves seat after seat.
    pub fn recycle(&mut self, spare: &mut Vec<u8>) {
        if self.input_read == self.input.len() {
            std::mem::swap(&mut self.input, spare);
            self.input.clear();
            self.input_read = 0;
        }
    }

    /// Ends the input. With `run_on`, further output is a log and does not pause the guest.
    pub fn close(&mut self, run_on: bool) {
        self.is_open = false;
        self.output.clear();
        if run_on {
            self.reply_lines = 0;
        }
    }

    /// Moves a reply to `reply` if a whole one has been written.
    pub fn take_reply(&mut self, reply: &mut Vec<u8>) -> Result<bool, Stop> {
        let Some(end) = self.reply_end() else {
            return if self.output.len() >= MAX_REPLY { Err(self.no_reply()) } else { Ok(false) };
        };
        reply.extend_from_slice(&self.output[..end]);
        self.after_return = self.output[end - 1] == b'\r';
        self.output.drain(..end);
        Ok(true)
    }

    pub fn no_reply(&self) -> Stop {
        let message = match (self.output.len(), self.reply_lines) {
            (MAX_REPLY.., _) => format!("it wrote {MAX_REPLY} bytes without finishing its reply"),
            (0, _) => "it waited for more input without replying. Is the reply in a buffer? Flush it".into(),
            (_, 1) => "it waited for more input in mid-reply. End the line, and flush it".into(),
            (_, lines) => {
                format!("it waited for more input in mid-reply. A reply is {lines} lines; end each, and flush")
            }
        };
        Stop::fault(FaultKind::NoReply, message)
    }

    fn reply_end(&self) -> Option<usize> {
        let text = &self.output[..self.output.len().min(MAX_REPLY)];
        let mut end = 0;
        for _ in 0..self.reply_lines {
            end += 1 + text.get(end..)?.iter().position(|byte| matches!(byte, b'\n' | b'\r'))?;
            end += usize::from(self.output[end - 1..].starts_with(b"\r\n"));
        }
        Some(end)
    }

    /// The guest reads its input. Returns how many bytes it got.
    pub fn read(&mut self, buffer: &mut [u8]) -> usize {
        let unread = &self.input[self.input_read..];
        let len = unread.len().min(buffer.len());
        buffer[..len].copy_from_slice(&unread[..len]);
        self.input_read += len;
        if len == 0 && self.is_open {
            self.due = Some(Pause::Starved);
        }
        len
    }

    /// The guest writes some of a reply.
    pub fn write(&mut self, bytes: &[u8]) {
        let is_late_line_feed =
            !bytes.is_empty() && std::mem::take(&mut self.after_return) && self.output.is_empty() && bytes[0] == b'\n';
        let bytes = &bytes[usize::from(is_late_line_feed)..];
        self.output.extend_from_slice(bytes);
        // Only a new line end can finish a reply. Looking every time would let a guest buy a long scan with a byte.
        let ends_a_line = bytes.iter().any(|byte| matches!(byte, b'\n' | b'\r'));
        if self.output.len() >= MAX_REPLY || (ends_a_line && self.reply_end().is_some()) {
            self.due = Some(Pause::Replied);
        }
    }
}
