//! A guest that talks on standard input and output.
//!
//! It runs on a wasmtime fiber, inside a future that is polled by hand: each poll runs it until a WASI call pauses it.

use crate::host::{self, Host};
use crate::pipes::{Pause, Pipes};
use crate::{Allowance, Program, SharedServices, Stop, guard};
use arena_game_api::{FaultKind, Fuel};
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

pub struct Command<'a> {
    /// Ends when the guest does, with the fuel that it last spent.
    running: Pin<Box<dyn Future<Output = Result<Fuel, Stop>> + 'a>>,
    services: SharedServices,
    can_store: bool,
}

impl<'a> Command<'a> {
    /// Runs the program up to its first read of standard input. A reply will be `reply_lines` lines.
    pub fn start(
        program: &'a Program,
        services: &SharedServices,
        reply_lines: usize,
        allowance: Allowance,
    ) -> Result<(Command<'a>, Fuel), Stop> {
        services.lock().pipes = Pipes::replying_in(reply_lines);
        let running = Box::pin(run(program, services.clone(), allowance));
        let mut command = Command { running, services: services.clone(), can_store: program.can_store() };
        let (_, spent) = command.resume()?;
        Ok((command, spent))
    }

    /// Sends `input`, which is left holding nothing of use, and appends the lines of the reply to `reply`.
    pub fn exchange(&mut self, input: &mut Vec<u8>, allowance: Allowance, reply: &mut Vec<u8>) -> Result<Fuel, Stop> {
        {
            let pipes = &mut self.services.lock().pipes;
            pipes.send(input);
            pipes.allowance = allowance;
            if pipes.take_reply(reply)? {
                return Ok(Fuel(0));
            }
        }
        let (pause, spent) = self.resume()?;
        let pipes = &mut self.services.lock().pipes;
        pipes.recycle(input);
        if pause == Pause::Replied && pipes.take_reply(reply)? { Ok(spent) } else { Err(pipes.no_reply().after(spent)) }
    }

    /// Runs `read`, the host's reading of a reply. It costs no fuel, so the guard counts its time against the program.
    #[inline]
    pub fn read_reply<T>(&self, read: impl FnOnce() -> T) -> Result<T, Stop> {
        let mut tick = guard::last_tick();
        let reading = read();
        if tick != guard::last_tick() {
            self.services.lock().guard.sample_host(guard::time_since(&mut tick))?;
        }
        Ok(reading)
    }

    /// Lets the program read end of input and exit.
    ///
    /// Contest programs seldom expect that: they answer again and again, or crash. One that cannot store has nothing
    /// to lose by either, so it is stopped at its next reply and is not blamed.
    pub fn finish(mut self, allowance: Allowance) -> Result<Fuel, Stop> {
        {
            let pipes = &mut self.services.lock().pipes;
            pipes.close(self.can_store);
            pipes.allowance = allowance;
        }
        match self.poll() {
            Err(Stop::Fault(_)) if !self.can_store => Ok(allowance.budget),
            ended => ended.map(|(_, spent)| spent),
        }
    }

    fn resume(&mut self) -> Result<(Pause, Fuel), Stop> {
        match self.poll()? {
            (Some(pause), spent) => Ok((pause, spent)),
            (None, spent) => {
                let status = self.services.lock().pipes.exit_status;
                let message = format!("it exited with status {status} before the match was over");
                Err(Stop::fault(FaultKind::Exited, message).after(spent))
            }
        }
    }

    /// Runs the guest until it pauses or exits.
    fn poll(&mut self) -> Result<(Option<Pause>, Fuel), Stop> {
        match self.running.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(spent) => Ok((None, spent?)),
            Poll::Pending => {
                let paused = self.services.lock().pipes.paused.take();
                let (pause, spent) = paused.ok_or_else(|| Stop::Host("a guest paused for no reason".into()))?;
                Ok((Some(pause), spent))
            }
        }
    }
}

async fn run(program: &Program, services: SharedServices, allowance: Allowance) -> Result<Fuel, Stop> {
    let mut store = Host::store(program.module().engine(), &services);
    let made = program.as_command.instantiate_async(&mut store).await;
    let instance = host::adopt(&mut store, &program.memory, made)?;
    host::begin(&mut store, allowance);
    for entry in program.initialisers.iter().cloned().chain(program.module().get_export_index("_start")) {
        let function = instance.get_module_export(&mut store, &entry).and_then(|export| export.into_func());
        let function = function.and_then(|function| function.typed::<(), ()>(&store).ok());
        let function = function.ok_or_else(|| Stop::Host("a checked export is missing".into()))?;
        if let Err(error) = function.call_async(&mut store, ()).await {
            match host::stopped(&mut store, instance, &error) {
                Stop::Fault(fault) if fault.kind == FaultKind::Exited => break,
                stop => return Err(stop),
            }
        }
    }
    host::end(&mut store)
}
