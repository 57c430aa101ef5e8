//! Intervals, ratings and sequential tests for match results.
