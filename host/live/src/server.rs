//! Opens a room, starts its threads, and serves it until it is told to stop.

use crate::notice::Tell;
use crate::room::Room;
use crate::{Error, Maps, Notice, Result, api, bots, moderator, projector, replays};
use arena_http as http;
use arena_play::{Code, Seed, THREAD_STACK, Venue};
use arena_wall::Wall;
use axum::http::{HeaderName, HeaderValue};
use axum::response::Response;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

const MAX_CONNECTIONS: u64 = 8192;
const MAX_BODY_BYTES: usize = 16 << 10;
const HEADERS: [(&str, &str); 4] = [
    ("content-security-policy", "default-src 'self'; img-src data:; base-uri 'none'; frame-ancestors 'none'"),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "no-referrer"),
    ("cache-control", "no-store"),
];

pub struct Settings {
    pub listen: SocketAddr,
    /// The pause between rounds.
    pub tick: Duration,
    pub paused: bool,
    pub maps: Maps,
    /// They come back each time that they have died or got out.
    pub bots: Vec<Code>,
    /// The bots' limits, and in its rules the most rounds that one visit lasts.
    pub venue: Venue,
    pub sandbox: arena_play::Settings,
    /// The folder for replays.
    pub out: PathBuf,
}

/// Runs a room until Ctrl-C or `SIGTERM`. It confines the process to its listener and its folder.
pub fn run(settings: Settings, tell: Tell) -> Result<()> {
    let Settings { listen, tick, paused, maps, mut bots, venue, sandbox, out } = settings;
    let names = bots::name_apart(&mut bots)?;
    let bots = venue.admit(&bots, &sandbox, bots.len().max(1))?;
    let runtime = tokio::runtime::Runtime::new()?;
    let _inside = runtime.enter();
    let listener = bind(listen).map_err(|why| Error::Listen { address: listen, why })?;
    let (address, stop) = (listener.local_addr()?, http::stop_signal()?);
    let folder = replays::Folder::open(out.clone())?;
    Wall::default().writing(out).accepting().raise().map_err(std::io::Error::other)?;
    let token = format!("{:.32}", Seed::generate()?.reveal());
    let room = Arc::new(Room::new(maps, names, tick, paused, Seed::generate()?));
    let router = api::routes(&room)
        .merge(moderator::routes(&token))
        .merge(projector::routes())
        .layer(axum::extract::DefaultBodyLimit::max(MAX_BODY_BYTES))
        .layer(axum::middleware::map_response(add_headers))
        .with_state(room.clone());

    thread::scope(|scope| {
        // The scope ends only once its threads have seen the room close, whichever way this returns.
        let closing = room.close_on_drop();
        let spawn = |name: &str| thread::Builder::new().name(name.into()).stack_size(THREAD_STACK);
        spawn("rounds").spawn_scoped(scope, || room.keep_time())?;
        let keeper = spawn("replays").spawn_scoped(scope, || folder.keep(&room, tell))?;
        for bot in &bots {
            spawn("bot").spawn_scoped(scope, || bots::attend(bot, &venue, &room, tell))?;
        }
        tell(Notice::Open { address, token: &token });
        runtime.block_on(http::serve(listener, router, connection_limits(), async {
            stop.await;
            drop(closing);
        }));
        keeper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

/// With a long backlog, since a whole class connects in the same instant of each round.
fn bind(address: SocketAddr) -> std::io::Result<tokio::net::TcpListener> {
    let socket = if address.is_ipv4() { tokio::net::TcpSocket::new_v4() } else { tokio::net::TcpSocket::new_v6() }?;
    socket.set_reuseaddr(true)?;
    socket.bind(address)?;
    socket.listen(MAX_CONNECTIONS as u32)
}

/// A whole camp may share one address, so an address's share is far more than any camp needs.
fn connection_limits() -> http::Limits {
    const SPARE_FILES: u64 = 200;
    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    let wanted = maximum.unwrap_or(u64::MAX).min(MAX_CONNECTIONS + SPARE_FILES);
    let raised = setrlimit(Resource::Nofile, Rlimit { current: Some(wanted), maximum });
    let files = raised.map_or(current.unwrap_or(wanted).min(wanted), |()| wanted);
    let connections = files.saturating_sub(SPARE_FILES).max(2) as usize;
    let patience = Duration::from_secs(10);
    http::Limits {
        connections,
        connections_per_client: connections / 2,
        header_time: patience,
        body_time: patience,
        ..http::Limits::default()
    }
}

async fn add_headers(mut response: Response) -> Response {
    let headers = HEADERS.map(|(name, value)| (HeaderName::from_static(name), HeaderValue::from_static(value)));
    response.headers_mut().extend(headers);
    response
}
