//! Where a contest stands. It only ever moves forward, through these phases in order.

use crate::{Error, Result};
use jiff::Timestamp;

#[derive(Clone, Debug, PartialEq)]
pub struct Life {
    pub phase: Phase,
    /// The organiser has stopped sign-ups, changes to bots, the ladder and the final. The deadline does not move.
    pub is_paused: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Phase {
    /// People sign up and upload, and the ladder plays.
    Open,
    /// Entries have closed. Uploads that arrived in time finish their trials. It stays here if too few have entered.
    Closing,
    /// The final's entries are fixed and published. It waits here if the organiser is to start it.
    Fixed,
    /// The final is being played, with this value mixed into its seed.
    Final { public_value: Option<String> },
    /// The seed is revealed.
    Over { public_value: Option<String> },
}

impl Life {
    /// A deadline closes entries at its very moment, whether or not that has been recorded yet.
    pub(crate) fn under(mut self, deadline: Option<Timestamp>) -> Life {
        if self.is_open() && deadline.is_some_and(|deadline| Timestamp::now() >= deadline) {
            self.phase = Phase::Closing;
        }
        self
    }

    pub fn is_open(&self) -> bool {
        self.phase == Phase::Open
    }

    pub fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Over { .. })
    }

    pub fn has_fixed_entries(&self) -> bool {
        !matches!(self.phase, Phase::Open | Phase::Closing)
    }

    /// Whether entries may be made or changed.
    pub fn check_open(&self) -> Result<()> {
        match self.phase {
            Phase::Open if self.is_paused => Err(Error::Paused),
            Phase::Open => Ok(()),
            _ => Err(Error::Closed),
        }
    }
}
