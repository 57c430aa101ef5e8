//! The workers of one stage. They take matches from its queue, and take turns at writing, so one job is one core.

use crate::queue::{Assignment, Kept, Outcome, Queue};
use crate::{Error, Result, Workers};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// Results are written this often, or when this many bytes have gathered.
const WRITE_EVERY: Duration = Duration::from_millis(100);
const WRITE_AT_SIZE: usize = 1 << 20;
/// Past this, workers wait for the disk.
const MAX_UNWRITTEN: usize = 16 << 20;

type Play<'a> = &'a (dyn Fn(&Assignment) -> Outcome + Sync);
type Write<'a> = &'a mut (dyn FnMut(Kept) -> Result<()> + Send);

/// Plays until the queue is empty, writing fails, or `stop` is set. Gives the queue back, with all that it kept written.
pub fn work_through<'q>(
    queue: Queue<'q>,
    workers: &Workers,
    stop: &AtomicBool,
    play: Play,
    write: Write,
) -> Result<Queue<'q>> {
    let board = Mutex::new(Board { queue, write_failure: None, sleepers: 0, written_at: Instant::now() });
    let crew = Crew { board, changed: Condvar::new(), output: Mutex::new(write), stop, play };
    workers.pool.broadcast(|_| crew.work());
    crew.write(&mut lock(&crew.output));
    let Board { queue, write_failure, .. } = crew.board.into_inner().unwrap_or_else(PoisonError::into_inner);
    write_failure.map_or(Ok(queue), Err)
}

struct Crew<'a, 'q> {
    board: Mutex<Board<'q>>,
    changed: Condvar,
    /// Locked before the board, and held while results are taken from it, so that they are written in order.
    output: Mutex<Write<'a>>,
    stop: &'a AtomicBool,
    play: Play<'a>,
}

struct Board<'q> {
    queue: Queue<'q>,
    write_failure: Option<Error>,
    sleepers: usize,
    written_at: Instant,
}

impl Crew<'_, '_> {
    fn work(&self) {
        let mut board = lock(&self.board);
        while board.write_failure.is_none() && !self.stop.load(Relaxed) {
            let Some(assignment) = board.queue.take() else {
                if board.queue.is_idle() {
                    break;
                }
                board.sleepers += 1;
                board = self.changed.wait(board).unwrap_or_else(PoisonError::into_inner);
                board.sleepers -= 1;
                continue;
            };
            let unwritten = board.queue.kept.bytes;
            let is_due = unwritten > WRITE_AT_SIZE || (unwritten > 0 && board.written_at.elapsed() > WRITE_EVERY);
            drop(board);
            if unwritten > MAX_UNWRITTEN {
                self.write(&mut lock(&self.output));
            } else if is_due && let Ok(mut output) = self.output.try_lock() {
                self.write(&mut output);
            }
            let outcome = (self.play)(&assignment);
            board = lock(&self.board);
            board.queue.give(assignment, outcome);
            if board.sleepers > 0 {
                self.changed.notify_all();
            }
        }
        self.changed.notify_all();
    }

    fn write(&self, output: &mut Write) {
        let mut board = lock(&self.board);
        // Later results may rest on the storage of those that were lost, so after one failure nothing more is written.
        if board.write_failure.is_some() {
            return;
        }
        board.written_at = Instant::now();
        let kept = std::mem::take(&mut board.queue.kept);
        drop(board);
        if let Err(error) = output(kept) {
            lock(&self.board).write_failure = Some(error);
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
