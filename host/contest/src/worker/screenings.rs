//! The workers that show matches, and the last few things that they showed.

use super::{Duty, Launcher, Pool, Shown};
use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

/// A match of the final is played again for its owner's log, and one slow match should not hold up every replay.
const WORKERS: usize = 2;
const KEPT: usize = 8;

pub struct Screenings {
    pub of_ladder: Pool,
    pub of_final: Pool,
    recent: Mutex<VecDeque<(String, Arc<Shown>)>>,
}

impl Screenings {
    /// `results` is the final's folder.
    pub fn new(launcher: &Arc<Launcher>, results: PathBuf) -> Screenings {
        let of_final = Pool::with_duty(launcher, WORKERS, Duty::ShowFinal(results));
        Screenings { of_ladder: Pool::new(launcher, WORKERS), of_final, recent: Mutex::default() }
    }

    pub fn recall(&self, key: &str) -> Option<Arc<Shown>> {
        let recent = self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        recent.iter().find(|(kept, _)| kept == key).map(|(_, shown)| shown.clone())
    }

    pub fn keep(&self, key: String, shown: Arc<Shown>) {
        let mut recent = self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        recent.push_front((key, shown));
        recent.truncate(KEPT);
    }
}
