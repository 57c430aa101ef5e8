//! Ends transfers that take too long. Each deadline is for the whole of one, so a trickle does not put it off.

use hyper::body::{Body, Bytes, Frame, Incoming, SizeHint};
use std::io::{self, IoSlice};
use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::Duration;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::time::{Sleep, sleep};

#[derive(Debug)]
struct TooSlow;

impl std::fmt::Display for TooSlow {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("the transfer took too long")
    }
}

impl std::error::Error for TooSlow {}

/// Whether an error in reading a request's body came of [`Limits::body_time`](crate::Limits::body_time).
pub fn is_too_slow(error: &(dyn std::error::Error + 'static)) -> bool {
    std::iter::successors(Some(error), |error| error.source()).any(|error| error.is::<TooSlow>())
}

/// It starts at the first wait, so most transfers never set a timer.
struct Deadline {
    allowed: Duration,
    timer: Option<Pin<Box<Sleep>>>,
}

impl Deadline {
    fn limit<T>(&mut self, context: &mut Context, progress: Poll<T>, late: impl FnOnce() -> T) -> Poll<T> {
        if progress.is_ready() {
            return progress;
        }
        self.timer.get_or_insert_with(|| Box::pin(sleep(self.allowed))).as_mut().poll(context).map(|()| late())
    }
}

pub struct TimedBody(Incoming, Deadline);

impl TimedBody {
    pub fn new(body: Incoming, allowed: Duration) -> TimedBody {
        TimedBody(body, Deadline { allowed, timer: None })
    }
}

impl Body for TimedBody {
    type Data = Bytes;
    type Error = axum::BoxError;

    fn poll_frame(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<Option<Result<Frame<Bytes>, Self::Error>>> {
        let progress = Pin::new(&mut self.0).poll_frame(context).map_err(Into::into);
        self.1.limit(context, progress, || Some(Err(TooSlow.into())))
    }

    fn is_end_stream(&self) -> bool {
        self.0.is_end_stream()
    }

    fn size_hint(&self) -> SizeHint {
        self.0.size_hint()
    }
}

/// A socket whose peer must take what is written to it.
pub struct TimedStream(TcpStream, Deadline);

impl TimedStream {
    pub fn new(stream: TcpStream, allowed: Duration) -> TimedStream {
        TimedStream(stream, Deadline { allowed, timer: None })
    }
}

impl AsyncRead for TimedStream {
    fn poll_read(mut self: Pin<&mut Self>, context: &mut Context, buffer: &mut ReadBuf) -> Poll<io::Result<()>> {
        Pin::new(&mut self.0).poll_read(context, buffer)
    }
}

impl AsyncWrite for TimedStream {
    fn poll_write(self: Pin<&mut Self>, context: &mut Context, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(context, &[IoSlice::new(bytes)])
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        slices: &[IoSlice],
    ) -> Poll<io::Result<usize>> {
        let progress = Pin::new(&mut self.0).poll_write_vectored(context, slices);
        self.1.limit(context, progress, || Err(io::Error::other(TooSlow)))
    }

    fn is_write_vectored(&self) -> bool {
        true
    }

    /// hyper flushes once it has nothing left to write.
    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        self.1.timer = None;
        Pin::new(&mut self.0).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.0).poll_shutdown(context)
    }
}
