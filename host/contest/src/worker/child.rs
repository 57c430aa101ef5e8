//! The main loop of a worker.

use super::channel::{Channel, send};
use super::duty::Duty;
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
    let channel = Channel::listen();
    let settings = channel.receive::<Duty>().map_err(Error::failed)?.confine(settings)?;
    let mut workshop = Workshop::new(channel, settings.clone()).map_err(Error::failed)?;
    let mut projector = Projector::default();
    loop {
        match workshop.channel.receive().map_err(Error::failed)? {
            Job::Trial { name, file, seats } => match workshop.try_out(&name, &file, seats) {
                Ok(Err(unfit)) => send(&Reply::<()>::Unfit(unfit)),
                Ok(Ok(report)) => answer(&settings, Ok(report)),
                Err(error) => answer::<()>(&settings, Err(error)),
            },
            Job::Match { seed, seats } => answer(&settings, workshop.play(seed, seats)),
            Job::Show { recording, own, medium } => {
                answer(&settings, projector.show(&workshop, recording, &own, medium))
            }
            Job::Final(job) => answer(&settings, workshop.play_final(job)),
        }
    }
}

fn answer<T: Serialize>(settings: &Settings, attempt: Attempt<T>) {
    // A confined worker cannot start another helper. If it ends without a word, the job goes to a new worker.
    if attempt.is_err() && settings.has_lost_helper() {
        std::process::exit(1);
    }
    send(&attempt.map_or_else(|why| Reply::Failed(why.to_string()), Reply::Done))
}
