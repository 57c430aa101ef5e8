//! An HTTP listener that strangers can be let at. It bounds what a connection can hold and for how long, says who each
//! request is from, and stops cleanly. How long a handler takes is the application's affair, so long polls and event
//! streams work.

use crate::Client;
use crate::deadline::{TimedBody, TimedStream};
use axum::Router;
use axum::body::Body;
use axum::http::Request;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::GracefulShutdown;
use hyper_util::service::TowerToHyperService;
use std::collections::HashMap;
use std::io::Write;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use tokio::net::{TcpListener, TcpStream};
use tokio::signal::unix::{SignalKind, signal};

const MAX_HEADER_BYTES: usize = 32 << 10;
/// How long requests in progress get, once the listener is stopping.
const GRACE: Duration = Duration::from_secs(5);
const FULL: &[u8] = b"HTTP/1.1 503 Service Unavailable\r\nretry-after: 5\r\nconnection: close\r\n\
    content-type: text/plain\r\ncontent-length: 40\r\n\r\ntoo many connections; try again shortly\n";

#[derive(Clone, Debug)]
pub struct Limits {
    pub connections: usize,
    /// It does not apply to `proxies`, which carry many clients.
    pub connections_per_client: usize,
    /// For a request's headers to arrive, which is also how long a connection may be idle.
    pub header_time: Duration,
    /// For a request's body to arrive, and for a response to be taken.
    pub body_time: Duration,
    /// The peers whose `X-Forwarded-For` is believed.
    pub proxies: Vec<IpAddr>,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits {
            // Well within the usual limit of 1,024 open files.
            connections: 800,
            connections_per_client: 100,
            header_time: Duration::from_secs(10),
            body_time: Duration::from_secs(60),
            proxies: Vec::new(),
        }
    }
}

/// Serves until `stop` is ready. Each request has a [`Client`] among its extensions.
pub async fn serve(listener: TcpListener, router: Router, limits: Limits, stop: impl Future<Output = ()>) {
    let (limits, census, graceful) = (Arc::new(limits), Arc::new(Census::default()), GracefulShutdown::new());
    let mut stop = std::pin::pin!(stop);
    loop {
        let accepted = tokio::select! {
            accepted = listener.accept() => accepted,
            () = &mut stop => break,
        };
        let Ok((stream, peer)) = accepted else {
            // Out of descriptors, most likely. Some will close.
            tokio::time::sleep(Duration::from_millis(50)).await;
            continue;
        };
        let peer = peer.ip().to_canonical();
        let Some(place) = census.admit(peer, &limits) else {
            turn_away(stream);
            continue;
        };
        let _ = stream.set_nodelay(true);
        let (router, shared) = (TowerToHyperService::new(router.clone()), limits.clone());
        let service = service_fn(move |request: Request<Incoming>| {
            let mut request = request.map(|body| Body::new(TimedBody::new(body, shared.body_time)));
            let client = Client::behind(peer, request.headers(), &shared.proxies);
            request.extensions_mut().insert(client);
            router.call(request)
        });
        let connection = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(limits.header_time)
            .max_buf_size(MAX_HEADER_BYTES)
            .serve_connection(TokioIo::new(TimedStream::new(stream, limits.body_time)), service);
        let connection = graceful.watch(connection);
        tokio::spawn(async move {
            let _ = connection.await;
            drop(place);
        });
    }
    drop(listener);
    let _ = tokio::time::timeout(GRACE, graceful.shutdown()).await;
}

/// Gives a future that is ready at Ctrl-C or `SIGTERM`. They are caught from this call on, which needs a runtime.
pub fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

fn turn_away(stream: TcpStream) {
    let _ = stream.into_std().and_then(|mut stream| stream.write(FULL));
}

/// How many connections each peer has open.
#[derive(Default)]
struct Census(Mutex<HashMap<Client, usize>>);

/// One open connection.
struct Place(Arc<Census>, Client);

impl Census {
    fn admit(self: &Arc<Census>, peer: IpAddr, limits: &Limits) -> Option<Place> {
        let (mut open, client) = (self.0.lock().unwrap_or_else(PoisonError::into_inner), Client::at(peer));
        let has_its_share = open.get(&client).is_some_and(|count| *count >= limits.connections_per_client);
        if open.values().sum::<usize>() >= limits.connections || (has_its_share && !limits.proxies.contains(&peer)) {
            return None;
        }
        *open.entry(client).or_default() += 1;
        Some(Place(self.clone(), client))
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let mut open = self.0.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(count) = open.remove(&self.1).filter(|count| *count > 1) {
            open.insert(self.1, count - 1);
        }
    }
}
