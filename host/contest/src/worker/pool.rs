//! The contest's end of its workers.

use super::duty::Duty;
use super::job::{Brief, Job, Reply, frame};
use crate::{Error, Result, VersionId, log};
use arena_kit::Language;
use arena_library::BotFile;
use arena_play::Blob;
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

/// A program that calls [`work`](crate::work) when given this argument.
pub struct WorkerCommand {
    pub program: PathBuf,
    pub argument: &'static str,
}

/// How to start a worker.
pub struct Launcher {
    command: WorkerCommand,
    brief: Vec<u8>,
}

/// Where the code comes from that a worker asks for.
pub trait Supplies {
    fn file(&self, version: VersionId) -> impl Future<Output = Result<BotFile>> + Send;
    fn interpreter(&self, language: Language) -> Option<Blob>;
}

/// Workers that are started as they are needed. Jobs wait their turn.
pub struct Pool {
    launcher: Arc<Launcher>,
    duty: Duty,
    idle: Mutex<Vec<Worker>>,
    turns: Semaphore,
}

struct Worker {
    _child: Child,
    input: ChildStdin,
    output: ChildStdout,
}

/// Why a worker is not used again.
enum Dismissal {
    /// It died, or made no sense.
    Lost(io::Error),
    /// The job was given up in the middle.
    Abandoned(Error),
}

impl Launcher {
    pub fn new(command: WorkerCommand, brief: &Brief) -> Arc<Launcher> {
        Arc::new(Launcher { command, brief: frame(brief) })
    }

    async fn launch(&self, duty: &Duty) -> io::Result<Worker> {
        let mut command = Command::new(&self.command.program);
        command.arg(self.command.argument).stdin(Stdio::piped()).stdout(Stdio::piped());
        // In a group of its own, Ctrl-C does not reach it before the contest has finished with it.
        let mut child = command.process_group(0).kill_on_drop(true).spawn()?;
        let (mut input, output) = child.stdin.take().zip(child.stdout.take()).ok_or(io::ErrorKind::BrokenPipe)?;
        log!("worker_started", pid = child.id());
        input.write_all(&frame(duty)).await?;
        input.write_all(&self.brief).await?;
        Ok(Worker { _child: child, input, output })
    }
}

impl Pool {
    /// For [practice](Duty::Practice).
    pub fn new(launcher: &Arc<Launcher>, size: usize) -> Pool {
        Pool::with_duty(launcher, size, Duty::Practice)
    }

    pub fn with_duty(launcher: &Arc<Launcher>, size: usize, duty: Duty) -> Pool {
        Pool { launcher: launcher.clone(), duty, idle: Mutex::default(), turns: Semaphore::new(size) }
    }

    /// `T` is what [`Job`] says that it gives. Dropping the future ends the worker.
    pub async fn ask<T: DeserializeOwned>(&self, job: Job, supplies: &impl Supplies) -> Result<T> {
        self.ask_with_progress(job, supplies, |_, _| Ok(())).await
    }

    /// An error from `progress` ends the worker too.
    pub async fn ask_with_progress<T: DeserializeOwned>(
        &self,
        job: Job,
        supplies: &impl Supplies,
        progress: impl Fn(u64, u64) -> Result<()>,
    ) -> Result<T> {
        let _turn = self.turns.acquire().await;
        let idle = self.idle.lock().await.pop();
        // Any job can be done twice, so one whose worker dies gets another chance in a new one.
        for worker in [idle, None] {
            let attempt = async {
                let mut worker = match worker {
                    Some(worker) => worker,
                    None => self.launcher.launch(&self.duty).await?,
                };
                let answer = worker.carry_out(&job, supplies, &progress).await?;
                self.idle.lock().await.push(worker);
                Ok(answer)
            };
            match attempt.await {
                Ok(answer) => return answer,
                Err(Dismissal::Abandoned(error)) => return Err(error),
                Err(Dismissal::Lost(why)) => log!("worker_lost", why = why.to_string()),
            }
        }
        Err(Error::WorkerLost)
    }
}

impl Worker {
    async fn carry_out<T: DeserializeOwned>(
        &mut self,
        job: &Job,
        supplies: &impl Supplies,
        progress: &impl Fn(u64, u64) -> Result<()>,
    ) -> Result<Result<T>, Dismissal> {
        let not_its_own = || io::Error::other("it asked for code that its job does not need");
        self.input.write_all(&frame(job)).await?;
        loop {
            let supplied = match self.receive().await? {
                Reply::WantsFile(version) if job.needs(version) => {
                    frame(&supplies.file(version).await.map_err(Dismissal::Abandoned)?)
                }
                Reply::WantsFile(_) => return Err(not_its_own().into()),
                Reply::WantsInterpreter(language) => frame(&supplies.interpreter(language).ok_or_else(not_its_own)?),
                Reply::Progress { done, wanted } => {
                    progress(done, wanted).map_err(Dismissal::Abandoned)?;
                    continue;
                }
                Reply::Done(answer) => return Ok(Ok(answer)),
                Reply::Unfit(unfit) => return Ok(Err(Error::Unfit(unfit))),
                Reply::Failed(why) => return Ok(Err(Error::Failed(why))),
            };
            self.input.write_all(&supplied).await?;
        }
    }

    async fn receive<T: DeserializeOwned>(&mut self) -> io::Result<Reply<T>> {
        let length = tokio::time::timeout(LONGEST_SILENCE, self.output.read_u32_le()).await??;
        let mut reply = vec![0; length as usize];
        self.output.read_exact(&mut reply).await?;
        postcard::from_bytes(&reply).map_err(io::Error::other)
    }
}

impl From<io::Error> for Dismissal {
    fn from(why: io::Error) -> Dismissal {
        Dismissal::Lost(why)
    }
}
