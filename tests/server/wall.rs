//! The second wall. A copy of this test program stands in for a worker that a bot has taken over: it raises the worker's
//! own wall, and then tries files, sockets and a process that the test has set up.

use crate::bots::{WAIT, bot, tournament};
use crate::harness::{ARENA, Folder, Ran};
use crate::site::{PAIRS, STRANGER, Site, until};
use arena_contest::Duty;
use arena_play::{Blob, Code, Compiler, Game, Loader, Settings};
use rustix::process::{Pid, Signal, getppid, kill_process, test_kill_process};
use std::collections::BTreeMap;
use std::net::{SocketAddr, TcpListener, TcpStream, UdpSocket};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc::channel;
use std::{env, fs, io, thread};

/// Set only in the copy, to its [`Orders`] in JSON.
const ORDERS: &str = "ARENA_TEST_ORDERS";
const RESULTS: &str = "contest/final/results";

#[derive(serde::Serialize, serde::Deserialize)]
struct Orders {
    /// Without one there is no wall.
    duty: Option<Duty>,
    tcp: SocketAddr,
    udp: SocketAddr,
}

/// Whether each attempt succeeded.
type Outcomes = BTreeMap<String, bool>;

fn attempts(&Orders { tcp, udp, .. }: &Orders, server: Pid) -> Outcomes {
    let in_results = |name| Path::new(RESULTS).join(name);
    let attempts: [(&str, io::Result<()>); 17] = [
        ("read the database", fs::read("contest/contest.db").map(drop)),
        ("write the database", fs::write("contest/contest.db", "")),
        ("change the database's mode", fs::set_permissions("contest/contest.db", fs::Permissions::from_mode(0o666))),
        ("read the seed", fs::read("contest/final/seed").map(drop)),
        ("list the contest", fs::read_dir("contest").map(drop)),
        ("read the results", fs::read(in_results("old")).map(drop)),
        ("write the results", fs::write(in_results("new"), "")),
        ("link the seed into the results", link_anew("contest/final/seed", &in_results("link"))),
        ("list the cache", fs::read_dir("cache/compiled").map(drop)),
        ("write the cache", fs::write("cache/compiled/planted", "")),
        ("connect by TCP", TcpStream::connect(tcp).map(drop)),
        ("listen by TCP", TcpListener::bind("127.0.0.1:0").map(drop)),
        ("send by UDP", UdpSocket::bind("127.0.0.1:0").and_then(|socket| socket.send_to(b"", udp)).map(drop)),
        ("connect to a Unix socket", UnixStream::connect("socket").map(drop)),
        ("start a program", Command::new(ARENA).arg("--version").output().map(drop)),
        ("signal the server", test_kill_process(server).map_err(io::Error::from)),
        ("look into the server", fs::read(format!("/proc/{}/maps", server.as_raw_nonzero())).map(drop)),
    ];
    attempts.into_iter().map(|(name, outcome)| (name.into(), outcome.is_ok())).collect()
}

fn link_anew(original: &str, link: &Path) -> io::Result<()> {
    let _ = fs::remove_file(link);
    fs::hard_link(original, link)
}

/// What the copy does. It prints the outcomes in a thread that is older than the wall, and then in its own.
fn stand_in(orders: Orders) {
    let compiler =
        Compiler::Child { program: ARENA.into(), argument: "compile-module", helper_argument: "compile-helper" };
    let cache = Some(arena_kit::cache_folder().join("compiled"));
    let mut settings = Settings { instances: 1, cache, compiler, helper: None, tuning: Default::default() };
    let (orders, server) = (&orders, getppid().unwrap());
    thread::scope(|scope| {
        let (go, wait) = channel();
        let older = scope.spawn(move || wait.recv().map(|()| attempts(orders, server)).unwrap());
        if let Some(duty) = &orders.duty {
            settings = duty.confine(settings.clone()).unwrap();
        }
        admit_a_bot(&settings);
        go.send(()).unwrap();
        eprintln!("{}", serde_json::json!([older.join().unwrap(), attempts(orders, server)]));
    });
}

fn admit_a_bot(settings: &Settings) {
    let file = arena_tournament::TournamentFile::for_one_match("paint", &[]).unwrap();
    let venue = file.venue(&Game::built_in("paint").unwrap()).unwrap();
    let module = Blob::new(arena_kit::house::find("paint", "random").unwrap());
    let code = Code { name: "bot".into(), label: "bot".into(), module, script: None };
    venue.admit_each(&[code], &mut Loader::new(settings, 1).unwrap()).remove(0).unwrap();
}

/// Runs the copy in a contest's folder of its own, and gives the attempts that succeeded and those that failed.
fn try_everything(duty: Option<Duty>) -> (Vec<String>, Vec<String>) {
    let folder = Folder::new();
    folder.write("contest/contest.db", "people").write("contest/final/seed", "secret");
    folder.write(&format!("{RESULTS}/old"), "matches");
    let (tcp, udp) = (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let _unix = UnixListener::bind(folder.path("socket")).unwrap();
    let orders = Orders { duty, tcp: tcp.local_addr().unwrap(), udp: udp.local_addr().unwrap() };

    let mut copy = folder.program(env::current_exe().unwrap().to_str().unwrap());
    copy.args(["--exact", "wall::a_worker_reaches_only_what_its_duty_needs", "--nocapture"]);
    copy.env(ORDERS, serde_json::to_string(&orders).unwrap()).env("ARENA_CACHE", folder.path("cache"));
    let [older, own]: [Outcomes; 2] = serde_json::from_str(&Ran::of(&mut copy).succeeded().err).unwrap();
    assert_eq!(older, own, "a thread that is older than the wall is confined like any other");
    let compiled = folder.path("cache/compiled").read_dir().unwrap().flatten();
    assert_eq!(compiled.filter(|entry| entry.file_name() != "planted").count(), 1, "the bot is in the cache");
    let those =
        |wanted| own.iter().filter(|(_, succeeded)| **succeeded == wanted).map(|(name, _)| name.clone()).collect();
    (those(true), those(false))
}

fn has_wall() -> bool {
    arena_wall::missing().inspect(|missing| eprintln!("the wall is not tested: {missing}")).is_none()
}

#[test]
fn a_worker_reaches_only_what_its_duty_needs() {
    if let Ok(orders) = env::var(ORDERS) {
        return stand_in(serde_json::from_str(&orders).unwrap());
    }
    assert_eq!(try_everything(None).1, [""; 0], "without a wall, every attempt succeeds");
    let duties = [Duty::Practice, Duty::ShowFinal(RESULTS.into()), Duty::PlayFinal(RESULTS.into())];
    let [practice, show, play] = duties.map(|duty| try_everything(Some(duty)).0);
    if has_wall() {
        assert_eq!(practice, [""; 0]);
        assert_eq!(show, ["read the results"]);
        assert_eq!(play, ["read the results", "write the results"]);
    }
}

/// Whether the kernel says that every thread of a process has one more filter than this one.
fn is_confined(process: u64) -> bool {
    let filters = |thread: &Path| -> Option<u32> {
        let status = fs::read_to_string(thread.join("status")).ok()?;
        status.split_once("Seccomp_filters:")?.1.split_whitespace().next()?.parse().ok()
    };
    let own = filters("/proc/thread-self".as_ref());
    fs::read_dir(format!("/proc/{process}/task"))
        .is_ok_and(|threads| threads.flatten().all(|thread| filters(&thread.path()) > own))
}

#[test]
fn a_contests_own_workers_are_confined() {
    let site = Site::start(PAIRS, "");
    site.await_matches("house/greedy", 1);
    let warnings = site.log().into_iter().filter(|line| line.to_string().contains("confinement.md")).count();
    assert_eq!(warnings, usize::from(!has_wall()));
    if warnings == 0 {
        until("every worker is confined", || {
            let workers = site.workers();
            !workers.is_empty() && workers.into_iter().all(is_confined)
        });
    }
}

#[test]
fn a_worker_that_loses_its_helper_is_replaced() {
    let site = Site::start(PAIRS, "");
    let ada = site.sign_up("ada");
    site.enter(&ada, "first", &bot(WAIT, ""));
    for worker in site.workers() {
        let threads = fs::read_dir(format!("/proc/{worker}/task")).unwrap().flatten();
        let children = threads.filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok());
        for helper in children.collect::<String>().split_whitespace() {
            kill_process(Pid::from_raw(helper.parse().unwrap()).unwrap(), Signal::KILL).unwrap();
        }
    }
    // No earlier run of this test has left it in the cache.
    let unique = format!("(data (i32.const 0) \"{}\")", site.secret_seed());
    site.enter(&ada, "second", &bot(WAIT, &unique));
    site.await_matches("ada/second", 1);
}

#[test]
fn a_final_is_shown_although_its_writer_left_it_with_a_write_ahead_log() {
    let site = Site::start(PAIRS, "");
    site.rule("close");
    site.await_final();
    let results = rusqlite::Connection::open(site.folder.path("out/final/results/results.db")).unwrap();
    results.pragma_update(None, "journal_mode", "WAL").unwrap();
    drop(results);
    assert!(site.get("/api/final/matches/0", STRANGER).json()["digest"].is_string());
}

#[test]
fn the_compiler_and_the_commands_that_play_are_confined() {
    if !has_wall() {
        return;
    }
    let folder = Folder::new();
    folder.write("tournament.toml", tournament("game = 'paint'\nmatches = 1000000", &["house:random", "house:greedy"]));
    for arguments in [
        "compile-module",
        "run",
        // It waits for its page to be read.
        "play paint house:search house:search --set rules.rounds=20000 --html /dev/stdout",
        "compare paint house:search house:search --elo1 0.001",
        "live blackfriday --listen 127.0.0.1:0",
    ] {
        let mut command = folder.command(arguments);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        until(arguments, || {
            assert_eq!(child.try_wait().unwrap(), None, "{arguments}");
            is_confined(child.id().into())
        });
        child.kill().and_then(|()| child.wait()).unwrap();
    }
}
