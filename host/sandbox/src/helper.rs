//! A process that compiles modules for one that is confined, and so can neither start a compiler nor write the cache.
//!
//! The cache holds machine code that other processes will run, so the confined process is not trusted with what goes
//! into it. It sends only a module, and the helper admits, names and compiles that itself.

use crate::Error;
use std::collections::{HashMap, VecDeque};
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{ChildStdin, Command, Stdio};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

/// The kinds of request, whose body is a module.
const PLAIN: u8 = 0;
const PROFILED: u8 = 1;
/// The kinds of answer.
const COMPILED: u8 = 2;
const REFUSED: u8 = 3;
const FAILED: u8 = 4;

/// Several modules are compiled at once, so an answer has the number of its request.
struct Message {
    number: u64,
    kind: u8,
    body: Vec<u8>,
}

/// Those who wait for an answer, by its number. `None` once the helper has gone.
type Waiting = Mutex<Option<HashMap<u64, Sender<Message>>>>;

/// The confined process's end. The helper ends when this is dropped, or the process ends.
#[derive(Debug)]
pub struct Helper {
    requests: Mutex<ChildStdin>,
    asked: AtomicU64,
    waiting: Arc<Waiting>,
}

impl Helper {
    pub(crate) fn start(program: &Path, argument: &str) -> io::Result<Helper> {
        let mut command = Command::new(program);
        let mut child =
            command.arg(argument).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let (requests, mut answers) = child.stdin.take().zip(child.stdout.take()).ok_or(io::ErrorKind::BrokenPipe)?;
        let waiting: Arc<Waiting> = Arc::new(Mutex::new(Some(HashMap::new())));
        let helper = Helper { requests: Mutex::new(requests), asked: AtomicU64::new(0), waiting: waiting.clone() };
        thread::Builder::new().name("helper".into()).spawn(move || {
            while let Ok(answer) = Message::read(&mut answers) {
                if let Some(asker) = lock(&waiting).as_mut().and_then(|waiting| waiting.remove(&answer.number)) {
                    let _ = asker.send(answer);
                }
            }
            *lock(&waiting) = None;
            child.wait()
        })?;
        Ok(helper)
    }

    pub(crate) fn has_gone(&self) -> bool {
        lock(&self.waiting).is_none()
    }

    pub(crate) fn compile(&self, wasm: &[u8], profiled: bool) -> Result<Vec<u8>, Error> {
        let gone = || Error::Host("the process that compiles modules has ended".into());
        let (number, (asker, answer)) = (self.asked.fetch_add(1, Relaxed), channel());
        lock(&self.waiting).as_mut().ok_or_else(gone)?.insert(number, asker);
        let request = Message { number, kind: if profiled { PROFILED } else { PLAIN }, body: wasm.into() };
        // If this fails the helper has gone, and the wait for its answer ends.
        let _ = request.write(&mut *lock(&self.requests));
        answer.recv().map_err(|_| gone())?.into_outcome()
    }
}

/// The helper's end. It answers requests from standard input until that ends.
pub fn serve(compile: impl Fn(&[u8], bool) -> Result<Vec<u8>, Error> + Clone + Send + 'static) -> io::Result<()> {
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let mut at_work = VecDeque::<JoinHandle<()>>::new();
    while let Ok(Message { number, kind, body }) = Message::read(&mut io::stdin()) {
        at_work.retain(|thread| !thread.is_finished());
        if at_work.len() > cores {
            let _ = at_work.pop_front().map(JoinHandle::join);
        }
        let compile = compile.clone();
        at_work.push_back(thread::Builder::new().spawn(move || {
            // Without an answer, the asker would wait for ever.
            let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| compile(&body, kind == PROFILED)));
            let outcome = outcome.unwrap_or_else(|_| Err(Error::Host("the arena failed in admitting a module".into())));
            let _ = Message::answer(number, outcome).write(&mut io::stdout().lock());
        })?);
    }
    Ok(())
}

impl Message {
    fn answer(number: u64, outcome: Result<Vec<u8>, Error>) -> Message {
        let (kind, body) = match outcome {
            Ok(compiled) => (COMPILED, compiled),
            // The help is the arena's own text, so the first NUL is this one.
            Err(Error::Refused { problem, help }) => (REFUSED, format!("{help}\0{problem}").into()),
            Err(Error::Host(why)) => (FAILED, why.into()),
        };
        Message { number, kind, body }
    }

    fn into_outcome(self) -> Result<Vec<u8>, Error> {
        if self.kind == COMPILED {
            return Ok(self.body);
        }
        let text = String::from_utf8_lossy(&self.body);
        match text.split_once('\0') {
            Some((help, problem)) if self.kind == REFUSED => Err(Error::refused(problem, help)),
            _ => Err(Error::Host(text.into())),
        }
    }

    fn write(&self, output: &mut impl Write) -> io::Result<()> {
        let length = self.body.len() as u64;
        output.write_all(&[&self.number.to_le_bytes()[..], &[self.kind], &length.to_le_bytes()].concat())?;
        output.write_all(&self.body)?;
        output.flush()
    }

    fn read(input: &mut impl Read) -> io::Result<Message> {
        let (mut number, mut kind, mut length) = ([0; 8], [0], [0; 8]);
        input.read_exact(&mut number)?;
        input.read_exact(&mut kind)?;
        input.read_exact(&mut length)?;
        // The length is not trusted with an allocation.
        let (length, mut body) = (u64::from_le_bytes(length), Vec::new());
        if (input.take(length).read_to_end(&mut body)? as u64) < length {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        Ok(Message { number: u64::from_le_bytes(number), kind: kind[0], body })
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
