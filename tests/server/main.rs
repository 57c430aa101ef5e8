//! `arena serve` and `arena submit`, end to end, over loopback.

mod access;
mod bad_bots;
#[allow(dead_code, reason = "it is shared with the command line's tests")]
#[path = "../arena/bots.rs"]
mod bots;
mod durability;
mod entering;
mod finale;
mod fixtures;
#[path = "../harness/mod.rs"]
mod harness;
mod limits;
mod organiser;
mod site;
mod terms;
#[cfg(target_os = "linux")]
mod wall;
