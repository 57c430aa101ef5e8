//! The main loop of a worker.

use super::channel::{Channel, send};
use super::job::{Job, Reply};
use super::show::Projector;
use super::workshop::{Attempt, Workshop};
use crate::{Error, Result};
use arena_play::Settings;
use serde::Serialize;

/// Does jobs from standard input until the contest goes. The calling thread needs a stack of
/// [`THREAD_STACK`](arena_play::THREAD_STACK) bytes. `settings.instances` is for a plugin's referees.
pub fn work(settings: Settings) -> Result<()> {
    // If memory runs out, the kernel should take a worker and leave the site.
    let _ = std::fs::write("/proc/self/oom_score_adj", "1000");
    let mut workshop = Workshop::new(Channel::listen(), settings).map_err(Error::failed)?;
    let mut projector = Projector::default();
    loop {
        match workshop.channel.receive().map_err(Error::failed)? {
            Job::Trial { name, file, seats } => match workshop.try_out(&name, &file, seats) {
                Ok(Err(unfit)) => send(&Reply::<()>::Unfit(unfit)),
                Ok(Ok(report)) => answer(Ok(report)),
                Err(error) => answer::<()>(Err(error)),
            },
            Job::Match { seed, seats } => answer(workshop.play(seed, seats)),
            Job::Show { recording, own, medium } => answer(projector.show(&workshop, recording, &own, medium)),
            Job::Final(job) => answer(workshop.play_final(job)),
        }
    }
}

fn answer<T: Serialize>(attempt: Attempt<T>) {
    send(&attempt.map_or_else(|why| Reply::Failed(why.to_string()), Reply::Done))
}
