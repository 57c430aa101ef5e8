//! A worker's end of its standard input and output.

use super::job::{Reply, frame};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::io::{self, Read, Write};
use std::sync::mpsc::{Receiver, channel};

pub struct Channel(Receiver<Vec<u8>>);

impl Channel {
    /// It listens even in mid-job, and ends the process when the contest goes, so as not to outlive one that was killed.
    pub fn listen() -> Channel {
        let (sender, messages) = channel();
        std::thread::spawn(move || {
            while read_frame().is_ok_and(|message| sender.send(message).is_ok()) {}
            std::process::exit(0)
        });
        Channel(messages)
    }

    pub fn receive<T: DeserializeOwned>(&self) -> io::Result<T> {
        postcard::from_bytes(&self.0.recv().map_err(io::Error::other)?).map_err(io::Error::other)
    }

    /// Asks for something that the job needs.
    pub fn fetch<T: DeserializeOwned>(&self, request: &Reply<()>) -> io::Result<T> {
        send(request);
        self.receive()
    }
}

fn read_frame() -> io::Result<Vec<u8>> {
    let mut length = [0; 4];
    io::stdin().read_exact(&mut length)?;
    let mut message = vec![0; u32::from_le_bytes(length) as usize];
    io::stdin().read_exact(&mut message).map(|()| message)
}

/// If the contest has gone, the listening thread ends the process.
pub fn send(reply: &Reply<impl Serialize>) {
    let mut output = io::stdout().lock();
    let _ = output.write_all(&frame(reply)).and_then(|()| output.flush());
}
