//! What a guest has to say. The start is kept up to a cap, and the end always, since that is what explains a crash.

const TAIL: usize = 2_048;
const CUT_MARK: &[u8] = b"\n[log cut]\n";

#[derive(Clone, Debug, Default)]
pub struct Log {
    cap: usize,
    text: Vec<u8>,
    cut: bool,
    tail: Vec<u8>,
}

impl Log {
    /// The most that one call can add. The rest of it is neither read nor billed.
    pub(crate) const MAX_WRITE: usize = 65_536;

    pub(crate) fn new(cap: usize) -> Log {
        Log { cap, ..Log::default() }
    }

    /// `whole` is false if the guest offered more than `bytes`.
    pub(crate) fn write(&mut self, bytes: &[u8], whole: bool) {
        if self.cap == 0 {
            return;
        }
        if !self.cut {
            let room = self.cap.saturating_sub(self.text.len());
            self.text.extend_from_slice(&bytes[..bytes.len().min(room)]);
            self.cut = bytes.len() > room;
            if self.cut || !whole {
                self.text.extend_from_slice(CUT_MARK);
            }
        }
        if self.tail.len() > 4 * TAIL {
            self.tail.drain(..self.tail.len() - TAIL);
        }
        self.tail.extend_from_slice(&bytes[bytes.len().saturating_sub(TAIL)..]);
    }

    pub fn text(&self) -> &[u8] {
        &self.text
    }

    /// The last lines written, even past the cap.
    pub fn last_lines(&self, count: usize) -> Vec<String> {
        let tail = String::from_utf8_lossy(&self.tail[self.tail.len().saturating_sub(TAIL)..]);
        let lines: Vec<_> = tail.lines().collect();
        lines[lines.len().saturating_sub(count)..].iter().map(|line| line.to_string()).collect()
    }
}
