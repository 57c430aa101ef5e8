//! What a confined command has done for it at the end: a file written, or a browser opened.
//!
//! Each errand is a child process, which is started before the wall goes up and told then what it is to do. The command
//! can later give it only the contents, so it needs no right to the folder, and if it fails it leaves no empty file.

use crate::failure::{Failure, Result};
use crate::{output, process};
use std::ffi::OsString;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

const WRITE: &str = "write";
const OPEN: &str = "open";
const PREVIEW: &str = "preview";

/// One that is dropped does nothing.
pub struct Errand(Child);

impl Errand {
    /// It will write the contents to `file`.
    pub fn write(file: &Path) -> Result<Errand> {
        Errand::start(WRITE, Some(file))
    }

    /// It will open `file` in the browser, and takes no contents.
    pub fn open(file: &Path) -> Result<Errand> {
        Errand::start(OPEN, Some(file))
    }

    /// It will write the contents to a temporary page, and open that.
    pub fn preview() -> Result<Errand> {
        Errand::start(PREVIEW, None)
    }

    fn start(kind: &str, file: Option<&Path>) -> Result<Errand> {
        let mut command = Command::new(process::own_program()?);
        let child = command.args([process::ERRAND_COMMAND, kind]).args(file).stdin(Stdio::piped()).spawn();
        child.map(Errand).map_err(|why| Failure::failed(format!("cannot start a process: {why}")))
    }

    /// If the errand fails, it says why, and this process ends with its status.
    pub fn finish(mut self, contents: &[u8]) -> Result<()> {
        if let Some(mut input) = self.0.stdin.take() {
            // If it has died, its status says so.
            let _ = input.write_all(&(contents.len() as u64).to_le_bytes()).and_then(|()| input.write_all(contents));
        }
        let status = self.0.wait().map_err(Failure::failed)?;
        match status.code() {
            Some(0) => Ok(()),
            Some(code) => std::process::exit(code),
            None => Err(Failure::failed(format!("the process that was to write the output ended with {status}"))),
        }
    }
}

/// What the child runs.
pub fn run() -> Result<()> {
    let Some(contents) = receive() else { return Ok(()) };
    let arguments: Vec<OsString> = std::env::args_os().skip(2).collect();
    match arguments.as_slice() {
        [kind, file] if kind == WRITE => Ok(arena_disk::write(file.as_ref(), &contents)?),
        [kind, file] if kind == OPEN => open_in_browser(file.as_ref()),
        [kind] if kind == PREVIEW => {
            let file = temporary_page()?;
            arena_disk::write(&file, &contents)?;
            output::note(format!("wrote {}", file.display()));
            open_in_browser(&file)
        }
        _ => Err(Failure::failed("this command is only for the arena's own use")),
    }
}

/// `None` if the command ended without sending all of the contents.
fn receive() -> Option<Vec<u8>> {
    let (mut length, mut contents) = ([0; 8], Vec::new());
    std::io::stdin().read_exact(&mut length).ok()?;
    std::io::stdin().read_to_end(&mut contents).ok()?;
    (contents.len() as u64 == u64::from_le_bytes(length)).then_some(contents)
}

/// Only its owner can read it. It is left behind, as the browser may not have read it when the arena exits.
fn temporary_page() -> Result<PathBuf> {
    let file = tempfile::Builder::new().prefix("arena-").suffix(".html").disable_cleanup(true).tempfile();
    Ok(file.map_err(arena_disk::Error::unwritable(&std::env::temp_dir()))?.path().into())
}

fn open_in_browser(file: &Path) -> Result<()> {
    let opener = if cfg!(target_os = "macos") { "open" } else { "xdg-open" };
    let browser = std::env::var_os("BROWSER").filter(|browser| !browser.is_empty()).unwrap_or(opener.into());
    let file = std::path::absolute(file).map_err(arena_disk::Error::unreadable(file))?;
    // Not waited for: some browsers stay until their window is closed.
    let started = Command::new(&browser).arg(&file).stdin(Stdio::null()).stdout(Stdio::null()).spawn();
    started.map(drop).map_err(|why| {
        Failure::failed(format!("cannot start {}: {why}", browser.display()))
            .with_help(format!("open {} in a browser, or set BROWSER to one", file.display()))
    })
}
