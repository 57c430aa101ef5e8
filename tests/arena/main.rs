//! End-to-end tests, through the binary. They are one program, since each would take as long to link as to run.

mod admission;
mod bad_bots;
mod bots;
mod budgets;
mod commands;
mod confinement;
mod damage;
mod doors;
mod file_habits;
mod fixtures;
mod forfeits;
mod formats;
mod guard;
#[path = "../harness/mod.rs"]
mod harness;
mod mistakes;
mod plugins;
mod reproducibility;
mod stalls;
mod storage;
mod terms;
mod verification;
