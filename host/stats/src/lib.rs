//! Intervals, ratings and sequential tests for match results. `docs/statistics.md` explains each figure.
//!
//! Every number that comes out is finite, and none depends on the order of the matches.
//!
//! ```
//! use arena_stats::{Seated, Tally};
//!
//! let winner = Seated { entry: 1, rank: 1, merit: 1.0, won: true };
//! let loser = Seated { entry: 0, rank: 2, merit: 0.0, won: false };
//! let matches = [[winner, loser], [loser, winner]];
//!
//! let mut tally = Tally::new(2);
//! matches.iter().for_each(|seats| tally.add(seats));
//! let Ok(summary) = tally.finish(|add| {
//!     matches.iter().for_each(|seats| add(seats));
//!     Ok::<_, std::convert::Infallible>(())
//! });
//!
//! // Entry 1 leads, but two matches prove nothing.
//! assert_eq!(summary.entries[1].rank, 1);
//! assert_eq!(summary.entries[1].rank_range.unwrap().worst, 2);
//! ```

mod bradley_terry;
mod estimate;
mod groups;
mod merit;
mod ranks;
mod rating;
mod seated;
mod seats;
mod sprt;
mod summary;
mod tally;
mod triangle;

pub use estimate::Estimate;
pub use seated::Seated;
pub use sprt::{Conclusion, Sprt, SprtError};
pub use summary::{Meetings, RankRange, SeatBias, SeatSummary, Standing, Summary};
pub use tally::Tally;
