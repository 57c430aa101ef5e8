//! A room on a free loopback port, and clients for it.
#![allow(dead_code, reason = "the tests and the benchmark each use a part")]

use crate::harness::Folder;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

pub struct Room {
    child: Child,
    pub folder: Folder,
    pub client: Client,
    pub token: String,
}

pub struct Client {
    agent: ureq::Agent,
    pub url: String,
}

impl Room {
    pub fn open(folder: Folder, arguments: &str) -> Room {
        let mut command = folder.command(&format!("live blackfriday --listen 127.0.0.1:0 --json {arguments}"));
        let log = std::fs::File::create(folder.path("log")).unwrap();
        let mut child = command.stdout(Stdio::piped()).stderr(log).spawn().unwrap();
        let line = BufReader::new(child.stdout.take().unwrap()).lines().next();
        let line = line.unwrap_or_else(|| panic!("{:?}", std::fs::read_to_string(folder.path("log"))));
        let opened: Value = serde_json::from_str(&line.unwrap()).unwrap();
        let [url, token] = ["url", "token"].map(|key| opened[key].as_str().unwrap().to_string());
        Room { child, folder, client: Client::new(&url), token }
    }

    pub fn moderate(&self, path: &str, body: Value) -> u16 {
        let headers = [("content-type", "application/json"), ("authorization", &format!("Bearer {}", self.token))];
        self.client.send("POST", path, &headers, &body.to_string()).0
    }

    pub fn connect(&self) -> TcpStream {
        TcpStream::connect(self.client.url.trim_start_matches("http://")).unwrap()
    }

    pub fn log(&self) -> String {
        std::fs::read_to_string(self.folder.path("log")).unwrap()
    }

    /// As Ctrl-C does.
    pub fn close(&mut self) {
        Command::new("kill").args(["-INT", &self.child.id().to_string()]).status().unwrap();
        assert!(self.child.wait().unwrap().success(), "{}", self.log());
    }
}

impl Drop for Room {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Client {
    pub fn new(url: &str) -> Client {
        let config = ureq::Agent::config_builder().proxy(None).http_status_as_error(false);
        Client { agent: config.timeout_global(Some(Duration::from_secs(60))).build().into(), url: url.into() }
    }

    pub fn send(&self, method: &str, path: &str, headers: &[(&str, &str)], body: &str) -> (u16, String) {
        let request = ureq::http::Request::builder().method(method).uri(format!("{}{path}", self.url));
        let request = headers.iter().fold(request, |request, (name, value)| request.header(*name, *value));
        let mut reply = self.agent.run(request.body(body).unwrap()).unwrap();
        (reply.status().as_u16(), reply.body_mut().read_to_string().unwrap())
    }

    pub fn json(&self, method: &str, path: &str, body: &str) -> (u16, String) {
        self.send(method, path, &[("content-type", "application/json;charset=UTF-8")], body)
    }

    pub fn get(&self, path: &str) -> Value {
        serde_json::from_str(&self.send("GET", path, &[], "").1).unwrap()
    }

    /// Returns the secret id.
    pub fn register(&self, name: &str) -> String {
        let (status, reply) = self.json("POST", "/register", &json!({ "playerName": name }).to_string());
        assert_eq!(status, 200, "{reply}");
        serde_json::from_str::<Value>(&reply).unwrap()["id"].as_str().unwrap().into()
    }

    pub fn steer(&self, id: &str, chosen: &str) {
        assert_eq!(self.json("PUT", &format!("/{id}/move"), &format!("{chosen:?}")), (200, String::new()));
    }

    /// The first reply from `path` that is as wanted.
    #[track_caller]
    pub fn until(&self, path: &str, is_wanted: impl Fn(&Value) -> bool) -> Value {
        let start = Instant::now();
        loop {
            let reply = self.get(path);
            if is_wanted(&reply) {
                return reply;
            }
            assert!(start.elapsed() < Duration::from_secs(60), "it never happened: {reply}");
            std::thread::sleep(Duration::from_millis(5));
        }
    }
}
