//! `cargo test -p arena-stats -- --nocapture` prints the rates that the simulations measure.

mod coverage;
mod known;
mod matches;
mod sequential;
mod standings;
