//! The threads that play matches.

use arena_play::{Error, Result, THREAD_STACK, Venue};
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::path::Path;

/// Each guest takes six of the 65,530 memory mappings that Linux allows a process.
const MAX_INSTANCES: usize = 7_000;

pub struct Workers {
    pub pool: ThreadPool,
}

impl Workers {
    /// Unless `jobs` is given, one for each core, but no more than could all fill their bots' memories at once.
    pub fn new(jobs: Option<usize>, venue: &Venue) -> Result<Workers> {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let (seats, memory) = (venue.table.seats, venue.conditions.most_memory());
        let affordable =
            available_memory().map_or(cores, |bytes| (bytes / memory.saturating_mul(seats as u64).max(1)) as usize);
        let jobs = jobs.unwrap_or(cores.min(affordable)).min(Workers::most(seats)).max(1);
        let pool = ThreadPoolBuilder::new().num_threads(jobs).stack_size(THREAD_STACK).build();
        Ok(Workers { pool: pool.map_err(|why| Error::Host(format!("cannot start {jobs} threads: {why}")))? })
    }

    /// The most matches of so many seats that are ever played at once.
    pub fn most(seats: usize) -> usize {
        (MAX_INSTANCES / seats.max(1)).min(512)
    }

    pub fn jobs(&self) -> usize {
        self.pool.current_num_threads()
    }
}

fn available_memory() -> Option<u64> {
    let info = std::fs::read_to_string("/proc/meminfo").ok()?;
    let kibibytes: u64 = info.split_once("MemAvailable:")?.1.split_whitespace().next()?.parse().ok()?;
    // A container or a scheduler may allow less than the machine has.
    let groups = std::fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let group = Path::new(groups.lines().find_map(|line| line.strip_prefix("0::/")).unwrap_or_default());
    let limit = |group| {
        std::fs::read_to_string(Path::new("/sys/fs/cgroup").join(group).join("memory.max")).ok()?.trim().parse().ok()
    };
    group.ancestors().filter_map(limit).chain([kibibytes << 10]).min()
}
