//! A running `arena serve`, and a client for it.

use crate::harness::{Folder, Ran, repository};
use serde_json::{Value, json};
use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use ureq::http::{HeaderMap, Request};

/// Short games of Paint against two house bots. A test's own keys go before this, and its `[contest]` keys after.
const PAINT: &str = "
    rules.rounds = 6
    bots = [{ path = 'house:greedy' }, { path = 'house:random' }]
    [contest]
    ladder.rest = '50ms'";
/// Tests ask far more often than people do.
const ROOMY: [&str; 3] = ["requests_per_minute", "signups_per_hour", "uploads_per_hour"];
pub const PAIRS: &str = "format = 'round-robin'\nmatches = 4";
pub const STRANGER: &str = "";

pub struct Site {
    pub folder: Folder,
    pub client: Client,
    pub organiser: String,
    pub commitment: String,
    pub server: Child,
}

#[derive(Clone)]
pub struct Client {
    pub url: String,
    agent: ureq::Agent,
}

#[derive(Debug)]
pub struct Answer {
    pub status: u16,
    pub headers: HeaderMap,
    pub body: Vec<u8>,
}

pub fn contest_file(keys: &str, contest: &str) -> String {
    let roomy = ROOMY.iter().filter(|key| !contest.contains(*key)).map(|key| format!("limits.{key} = 1000000\n"));
    format!("game = 'paint'\n{keys}{PAINT}\n{contest}\n{}", roomy.collect::<String>())
}

impl Site {
    pub fn start(keys: &str, contest: &str) -> Site {
        let folder = Folder::new();
        folder.write("contest.toml", contest_file(keys, contest));
        Site::start_in(folder, |_| ())
    }

    pub fn start_in(folder: Folder, adjust: impl FnOnce(&mut Command)) -> Site {
        let (server, facts) = launch(&folder, adjust);
        let text = |key: &str| facts[key].as_str().unwrap().to_string();
        let (organiser, commitment) = (text("organiser_token"), text("commitment"));
        Site { client: Client::new(text("url")), organiser, commitment, folder, server }
    }

    /// Takes up a contest whose organiser has been given their token already.
    pub fn resume(folder: Folder, organiser: &str) -> Site {
        let (server, facts) = launch(&folder, |_| ());
        let text = |key: &str| facts[key].as_str().unwrap().to_string();
        Site {
            client: Client::new(text("url")),
            organiser: organiser.into(),
            commitment: text("commitment"),
            folder,
            server,
        }
    }

    /// As `kill -9` does.
    pub fn kill(&mut self) {
        let _ = self.server.kill();
        self.server.wait().unwrap();
    }

    pub fn restart(&mut self) {
        let facts = self.relaunch("");
        assert_eq!((facts["commitment"].as_str(), &facts["organiser_token"]), (Some(&*self.commitment), &Value::Null));
    }

    /// Gives what the server announces.
    pub fn relaunch(&mut self, arguments: &str) -> Value {
        self.kill();
        let (server, facts) = launch(&self.folder, |command| _ = command.args(arguments.split_whitespace()));
        (self.server, self.client) = (server, Client::new(facts["url"].as_str().unwrap().into()));
        facts
    }

    #[track_caller]
    pub fn rule(&self, path: &str) -> Value {
        self.post(&format!("/api/organiser/{path}"), &self.organiser, json!({})).json()
    }

    pub fn desk(&self) -> Value {
        self.get("/api/organiser", &self.organiser).json()
    }

    pub fn submit(&self, token: &str, arguments: &str) -> Ran {
        Ran::of(self.folder.command(&format!("submit --server {} {arguments}", self.url)).env("ARENA_TOKEN", token))
    }

    /// Every line must be JSON.
    pub fn log(&self) -> Vec<Value> {
        let text = std::fs::read_to_string(self.folder.path("log")).unwrap();
        let whole = text.split_inclusive('\n').filter(|line| line.ends_with('\n'));
        whole.map(|line| serde_json::from_str(line).unwrap_or_else(|_| panic!("{line}"))).collect()
    }

    pub fn workers(&self) -> Vec<u64> {
        let tasks = std::fs::read_dir(format!("/proc/{}/task", self.server.id())).unwrap().flatten();
        let lists = tasks.filter_map(|task| std::fs::read_to_string(task.path().join("children")).ok());
        lists.collect::<Vec<_>>().join(" ").split_whitespace().map(|id| id.parse().unwrap()).collect()
    }

    pub fn secret_seed(&self) -> String {
        let promised = "SELECT value ->> 'secret' FROM facts WHERE key = 'promise'";
        self.database().query_row(promised, [], |row| row.get(0)).unwrap()
    }

    pub fn database(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.folder.path("out/contest.db")).unwrap()
    }
}

fn launch(folder: &Folder, adjust: impl FnOnce(&mut Command)) -> (Child, Value) {
    let mut command = folder.command("serve contest.toml --listen 127.0.0.1:0 --out out --json");
    let log = File::options().create(true).append(true).open(folder.path("log")).unwrap();
    adjust(command.stdout(Stdio::piped()).stderr(log));
    let (mut server, mut line) = (command.spawn().unwrap(), String::new());
    BufReader::new(server.stdout.take().unwrap()).read_line(&mut line).unwrap();
    let complaint = || std::fs::read_to_string(folder.path("log")).unwrap();
    (server, serde_json::from_str(&line).unwrap_or_else(|_| panic!("{}", complaint())))
}

impl Drop for Site {
    fn drop(&mut self) {
        self.kill();
        if std::thread::panicking() {
            let log = std::fs::read_to_string(self.folder.path("log")).unwrap_or_default();
            log.lines().rev().take(15).for_each(|line| eprintln!("{line}"));
        }
    }
}

impl std::ops::Deref for Site {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

impl Client {
    fn new(url: String) -> Client {
        let config = ureq::Agent::config_builder().proxy(None).http_status_as_error(false).max_redirects(0);
        Client { url, agent: config.max_idle_connections(0).timeout_global(Some(PATIENCE)).build().new_agent() }
    }

    pub fn send(&self, method: &str, path: &str, headers: &[(&str, &str)], body: &[u8]) -> Result<Answer, ureq::Error> {
        let request = Request::builder().method(method).uri(format!("{}{path}", self.url));
        let request = headers.iter().fold(request, |request, (name, value)| request.header(*name, *value));
        let (head, mut body) = self.agent.run(request.body(body).unwrap())?.into_parts();
        let body = body.with_config().limit(1 << 28).read_to_vec()?;
        Ok(Answer { status: head.status.as_u16(), headers: head.headers, body })
    }

    pub fn get(&self, path: &str, token: &str) -> Answer {
        self.send("GET", path, &[("authorization", &format!("Bearer {token}"))], b"").unwrap()
    }

    pub fn post(&self, path: &str, token: &str, fields: Value) -> Answer {
        let headers = [("authorization", &*format!("Bearer {token}")), ("content-type", "application/json")];
        self.send("POST", path, &headers, fields.to_string().as_bytes()).unwrap()
    }

    /// Gives the token.
    #[track_caller]
    pub fn sign_up(&self, name: &str) -> String {
        self.post("/api/people", STRANGER, json!({ "name": name })).json()["token"].as_str().unwrap().into()
    }

    /// What a browser would send once signed in.
    pub fn cookie(&self, token: &str) -> String {
        let answer = self.post("/sign-in", STRANGER, json!({ "token": token }));
        answer.header("set-cookie").split(';').next().unwrap().into()
    }

    pub fn try_upload(&self, token: &str, file_name: &str, code: &[u8]) -> Result<Answer, ureq::Error> {
        let headers = [("authorization", &*format!("Bearer {token}")), MULTIPART];
        self.send("POST", "/api/bots", &headers, &multipart(file_name, code))
    }

    pub fn upload(&self, token: &str, file_name: &str, code: &[u8]) -> Answer {
        self.try_upload(token, file_name, code).unwrap()
    }

    pub fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(self.url.trim_start_matches("http://")).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream
    }

    pub fn send_upload_headers(&self, token: &str, length: usize) -> TcpStream {
        let (mut stream, (_, kind)) = (self.connect(), MULTIPART);
        let headers = format!("authorization: Bearer {token}\r\ncontent-type: {kind}\r\ncontent-length: {length}");
        stream
            .write_all(format!("POST /api/bots HTTP/1.1\r\nconnection: close\r\n{headers}\r\n\r\n").as_bytes())
            .unwrap();
        stream
    }

    /// An upload that has its place in the queue, and whose body is still to be sent.
    pub fn begin_upload(&self, token: &str, length: usize) -> TcpStream {
        let stream = self.send_upload_headers(token, length);
        until("it is in the queue", || self.get("/api/health", STRANGER).json()["uploads_waiting"] == 1);
        stream
    }

    /// Uploads a module in the text format, and gives the bot's id.
    #[track_caller]
    pub fn enter(&self, token: &str, name: &str, wat: &str) -> u64 {
        self.upload(token, &format!("{name}.wasm"), &assemble(wat)).json()["bot"]["id"].as_u64().unwrap()
    }

    /// A bot's line in the ladder, or null.
    pub fn standing(&self, name: &str) -> Value {
        let ladder = self.get("/api/ladder", STRANGER).json();
        ladder["standings"].as_array().unwrap().iter().find(|row| row["bot"] == name).cloned().unwrap_or_default()
    }

    pub fn matches_of(&self, name: &str) -> u64 {
        self.standing(name)["matches"].as_u64().unwrap_or(0)
    }

    #[track_caller]
    pub fn await_matches(&self, name: &str, count: u64) {
        until(&format!("{name} has played {count} matches"), || self.matches_of(name) >= count);
    }

    #[track_caller]
    pub fn await_final(&self) -> Value {
        until("the seed is revealed", || self.get("/api/final", STRANGER).json()["seed"].is_string());
        self.get("/api/final", STRANGER).json()
    }
}

impl Answer {
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into()
    }

    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    /// It must have succeeded.
    #[track_caller]
    pub fn json(&self) -> Value {
        assert!(self.status < 300, "{}: {}", self.status, self.text());
        serde_json::from_slice(&self.body).unwrap()
    }

    /// It must be a refusal in JSON, with `phrase` in its error, and some help.
    #[track_caller]
    pub fn refused(&self, status: u16, phrase: &str) {
        assert_eq!(self.status, status, "{}", self.text());
        let refusal: Value = serde_json::from_slice(&self.body).unwrap();
        assert!(refusal["error"].as_str().unwrap().contains(phrase) && refusal["help"].is_string(), "{refusal}");
    }
}

pub const MULTIPART: (&str, &str) = ("content-type", "multipart/form-data; boundary=the-boundary");

pub fn multipart(file_name: &str, code: &[u8]) -> Vec<u8> {
    let head =
        format!("--the-boundary\r\nContent-Disposition: form-data; name=\"file\"; filename=\"{file_name}\"\r\n\r\n");
    [head.as_bytes(), code, b"\r\n--the-boundary--\r\n"].concat()
}

pub fn assemble(wat: &str) -> Vec<u8> {
    arena_sandbox::binary_form(wat.as_bytes()).unwrap().into()
}

pub fn house_bot(name: &str) -> Vec<u8> {
    std::fs::read(repository(&format!("example-bots/paint/{name}/bot.wasm"))).unwrap()
}

/// Only so that a broken test ends. Nothing is timed.
const PATIENCE: Duration = Duration::from_secs(120);

#[track_caller]
pub fn until(what: &str, mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < PATIENCE, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(30));
    }
}
