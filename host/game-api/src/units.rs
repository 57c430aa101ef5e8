//! Quantities that every layer shares. They are types so that a mix-up does not compile.

use serde::{Deserialize, Serialize};
use std::fmt;

/// A place in a match, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Seat(pub u8);

impl Seat {
    /// The most seats that a match can have.
    pub const MAX_COUNT: usize = 255;

    pub fn index(self) -> usize {
        self.0.into()
    }

    /// The seats of a match of `count`, in order.
    #[inline]
    pub fn all(count: usize) -> impl Iterator<Item = Seat> {
        (0..count.min(Self::MAX_COUNT) as u8).map(Seat)
    }
}

/// Work done by a guest, and the only kind of time that counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Fuel(pub u64);

impl Fuel {
    pub const PER_NANOSECOND: u64 = 10;

    pub const fn micros(count: u64) -> Fuel {
        Fuel(count * 1_000 * Self::PER_NANOSECOND)
    }

    pub const fn millis(count: u64) -> Fuel {
        Fuel::micros(count * 1_000)
    }

    /// The virtual time that this much fuel stands for.
    pub const fn nanos(self) -> u64 {
        self.0 / Self::PER_NANOSECOND
    }
}

impl std::ops::Add for Fuel {
    type Output = Fuel;
    fn add(self, other: Fuel) -> Fuel {
        Fuel(self.0.saturating_add(other.0))
    }
}

impl std::ops::AddAssign for Fuel {
    fn add_assign(&mut self, other: Fuel) {
        *self = *self + other;
    }
}

impl std::ops::Sub for Fuel {
    type Output = Fuel;
    fn sub(self, other: Fuel) -> Fuel {
        Fuel(self.0.saturating_sub(other.0))
    }
}

/// Shows the virtual time to three figures, such as `1.25ms`.
impl fmt::Display for Fuel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let nanos = self.0 as f64 / Self::PER_NANOSECOND as f64;
        let (size, unit) =
            [(1e9, "s"), (1e6, "ms"), (1e3, "us")].into_iter().find(|(size, _)| nanos >= *size).unwrap_or((1.0, "ns"));
        let value = nanos / size;
        let scale = if value < 10.0 {
            100.0
        } else if value < 100.0 {
            10.0
        } else {
            1.0
        };
        f.pad(&format!("{}{unit}", (value * scale).round() / scale))
    }
}

/// What a bot did wrong. Stored records hold the position in this list, so new kinds go last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FaultKind {
    OutOfFuel,
    Trap,
    StackOverflow,
    Exited,
    NoReply,
    BadAction,
}

impl FaultKind {
    pub const ALL: [FaultKind; 6] =
        [Self::OutOfFuel, Self::Trap, Self::StackOverflow, Self::Exited, Self::NoReply, Self::BadAction];

    pub fn name(self) -> &'static str {
        match self {
            Self::OutOfFuel => "out_of_fuel",
            Self::Trap => "trap",
            Self::StackOverflow => "stack_overflow",
            Self::Exited => "exited",
            Self::NoReply => "no_reply",
            Self::BadAction => "bad_action",
        }
    }
}

impl fmt::Display for FaultKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
