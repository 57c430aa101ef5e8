//! The `arena` command: parses, calls and prints. Each command has a file.

mod advice;
mod build;
mod check;
mod commit;
mod compare;
mod completions;
mod errand;
mod export;
mod failure;
mod games;
mod init;
mod interpreter;
mod live;
mod merge;
mod new;
mod options;
mod output;
mod play;
mod process;
mod replay;
mod report;
mod run;
mod seed;
mod serve;
mod standings;
mod storage;
mod submit;
mod verify;
mod watch;

use arena_play::THREAD_STACK;
use clap::{CommandFactory, Parser};
use failure::{Failure, Result};
use std::process::ExitCode;

/// Run programming-game contests between sandboxed WebAssembly bots.
///
/// Results go to standard output and progress to standard error. The exit status is 0 when done, 1 if a check or a run
/// failed, and 2 for bad usage or input.
#[derive(Parser)]
#[command(name = "arena", version)]
enum Command {
    /// Write a tournament file to start from
    Init(init::Args),
    /// Play a tournament, or resume one
    Run(run::Args),
    /// Play one match
    Play(play::Args),
    /// Watch a match in the browser, or save it as a page
    Watch(watch::Args),
    /// Find out whether one bot is stronger than another
    Compare(compare::Args),
    /// Start a bot, or a game plugin
    New(new::Args),
    /// Compile a bot or a game plugin to a module
    Build(build::Args),
    /// Try a bot out, or check a game plugin
    Check(check::Args),
    /// Build, install or list the interpreters that run JavaScript and Python bots
    Interpreter(interpreter::Args),
    /// List the games, or describe one
    Games(games::Args),
    /// Show the standings of a results folder
    Standings(standings::Args),
    /// Make a static site of a results folder
    Report(report::Args),
    /// Save one match of a results folder as a replay
    Replay(replay::Args),
    /// Look at what bots have stored in a results folder
    Storage(storage::Args),
    /// Play a results folder or a replay again, and compare
    Verify(verify::Args),
    /// Join the shards of a tournament
    Merge(merge::Args),
    /// Copy a results folder for publication, without bots or storage
    Export(export::Args),
    /// Host a public contest: a site, a live ladder and a final
    Serve(serve::Args),
    /// Upload a bot to a contest
    Submit(submit::Args),
    /// Run a room in which people play over HTTP, in real time
    Live(live::Args),
    /// Make a secret seed
    Seed(seed::Args),
    /// Print the hash that commits an organiser to a seed and a tournament's terms
    Commit(commit::Args),
    /// Print the JSON Schema of the tournament file, for editors
    Schema,
    /// Print a shell's completion script
    Completions(completions::Args),
}

impl Command {
    fn run(self) -> Result<()> {
        match self {
            Command::Init(args) => args.run(),
            Command::Run(args) => args.run(),
            Command::Play(args) => args.run(),
            Command::Watch(args) => args.run(),
            Command::Compare(args) => args.run(),
            Command::New(args) => args.run(),
            Command::Build(args) => args.run(),
            Command::Check(args) => args.run(),
            Command::Interpreter(args) => args.run(),
            Command::Games(args) => args.run(),
            Command::Standings(args) => args.run(),
            Command::Report(args) => args.run(),
            Command::Replay(args) => args.run(),
            Command::Storage(args) => args.run(),
            Command::Verify(args) => args.run(),
            Command::Merge(args) => args.run(),
            Command::Export(args) => args.run(),
            Command::Serve(args) => args.run(),
            Command::Submit(args) => args.run(),
            Command::Live(args) => args.run(),
            Command::Seed(args) => args.run(),
            Command::Commit(args) => args.run(),
            Command::Schema => output::print(include_str!("../../docs/tournament.schema.json").trim_end()),
            Command::Completions(args) => args.run(Command::command()),
        }
    }
}

fn main() -> ExitCode {
    forbid_library_backtraces();
    let work: fn() -> Result<()> = match std::env::args_os().nth(1).unwrap_or_default().to_str() {
        Some(process::COMPILE_COMMAND) => std::process::exit(arena_play::compile_as_child()),
        Some(process::HELPER_COMMAND) => process::help,
        Some(process::ERRAND_COMMAND) => errand::run,
        Some(process::WORKER_COMMAND) => serve::work,
        _ => || Command::parse().run(),
    };
    // Guests run on their caller's stack, and the main thread's is too small.
    let outcome = match std::thread::Builder::new().stack_size(THREAD_STACK).spawn(work) {
        Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(why) => Err(Failure::failed(format!("cannot start a thread: {why}"))),
    };
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    output::problem("error", &error);
    ExitCode::from(error.status as u8)
}

/// Under `RUST_BACKTRACE=1` every failing WASI call would capture a backtrace, at sixty times its price in fuel.
#[allow(unsafe_code)]
fn forbid_library_backtraces() {
    // SAFETY: this is the first thing that `main` does, so there is no other thread to read the environment.
    unsafe { std::env::set_var("RUST_LIB_BACKTRACE", "0") };
}
