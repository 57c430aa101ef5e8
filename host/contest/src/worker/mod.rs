//! Whatever compiles or runs a stranger's code happens in a child process, so that the worst it can do is end that
//! process. A worker is given what each job needs and never opens the contest's database, so one that dies has lost only
//! time. It is confined according to its [`Duty`] before it reads anything else.

mod channel;
mod child;
mod duty;
mod job;
mod pool;
mod screenings;
mod show;
mod workshop;

pub use child::work;
pub use duty::Duty;
pub use job::{Brief, FinalJob, Job, LadderSeating, Medium, Outcome, Recording, Shown};
pub use pool::{Launcher, Pool, Supplies, WorkerCommand};
pub use screenings::Screenings;
