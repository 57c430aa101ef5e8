//! Whatever compiles or runs a stranger's code happens in a child process, so that the worst it can do is end that
//! process. Workers write nothing to the contest's database, so one that dies has lost only time.

mod child;
mod finale;
mod job;
mod show;

pub use child::work;
pub use job::{Brief, Finalists, Job, Medium, Outcome, Shown, Source};

use crate::log::log;
use crate::refusal::{Refusal, Result};
use arena_play::Error;
use job::{Reply, frame};
use serde::de::DeserializeOwned;
use std::io;
use std::path::PathBuf;
use std::process::Stdio;
use std::sync::Arc;
use std::time::Duration;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::process::{Child, ChildStdin, ChildStdout, Command};
use tokio::sync::{Mutex, Semaphore};

/// Fuel and the guard bound every job. This is for a worker that has hung all the same.
const LONGEST_SILENCE: Duration = Duration::from_secs(3_600);

/// How to start a worker.
pub struct Launcher {
    program: PathBuf,
    argument: &'static str,
    brief: Vec<u8>,
}

struct Worker {
    _child: Child,
    input: ChildStdin,
    output: ChildStdout,
}

/// Workers that are started as they are needed. Jobs wait their turn.
pub struct Pool {
    launcher: Arc<Launcher>,
    idle: Mutex<Vec<Worker>>,
    turns: Semaphore,
}

impl Launcher {
    pub fn new(program: PathBuf, argument: &'static str, brief: &Brief) -> Arc<Launcher> {
        Arc::new(Launcher { program, argument, brief: frame(brief) })
    }

    async fn launch(&self) -> io::Result<Worker> {
        let mut command = Command::new(&self.program);
        // In a group of its own, Ctrl-C does not reach it before the server has finished with it.
        command.arg(self.argument).stdin(Stdio::piped()).stdout(Stdio::piped()).process_group(0).kill_on_drop(true);
        let mut child = command.spawn()?;
        let (mut input, output) = child.stdin.take().zip(child.stdout.take()).ok_or(io::ErrorKind::BrokenPipe)?;
        log!("worker_started", pid = child.id());
        input.write_all(&self.brief).await?;
        Ok(Worker { _child: child, input, output })
    }
}

impl Pool {
    pub fn new(launcher: &Arc<Launcher>, size: usize) -> Pool {
        Pool { launcher: launcher.clone(), idle: Mutex::default(), turns: Semaphore::new(size) }
    }

    /// `T` is what [`Job`] says that it gives. Dropping the future ends the worker.
    pub async fn ask<T: DeserializeOwned>(&self, job: Job) -> Result<T> {
        self.ask_with_progress(job, |_, _| ()).await
    }

    pub async fn ask_with_progress<T: DeserializeOwned>(&self, job: Job, progress: impl Fn(u64, u64)) -> Result<T> {
        let _turn = self.turns.acquire().await;
        let request = frame(&job);
        let idle = self.idle.lock().await.pop();
        // Any job can be done twice, so one whose worker dies gets another chance in a new one.
        for worker in [idle, None] {
            match self.attempt(worker, &request, &progress).await {
                Ok(answer) => return answer,
                Err(why) => log!("worker_lost", why = why.to_string()),
            }
        }
        Err(Refusal::busy("the server lost its worker, through no fault of yours", Duration::from_secs(5)))
    }

    async fn attempt<T: DeserializeOwned>(
        &self,
        worker: Option<Worker>,
        request: &[u8],
        progress: &impl Fn(u64, u64),
    ) -> io::Result<Result<T>> {
        let mut worker = match worker {
            Some(worker) => worker,
            None => self.launcher.launch().await?,
        };
        worker.input.write_all(request).await?;
        let answer = loop {
            let length = tokio::time::timeout(LONGEST_SILENCE, worker.output.read_u32_le()).await??;
            let mut reply = vec![0; length as usize];
            worker.output.read_exact(&mut reply).await?;
            match postcard::from_bytes(&reply).map_err(io::Error::other)? {
                Reply::Progress { done, wanted } => progress(done, wanted),
                Reply::Done(answer) => break Ok(answer),
                Reply::Failed { message, help, is_input } => break Err(Error { message, help, is_input }.into()),
            }
        };
        self.idle.lock().await.push(worker);
        Ok(answer)
    }
}
