//! Runs the `arena` binary as a user would, in a folder of its own.
#![allow(dead_code, reason = "each test program uses a part")]

use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

pub const ARENA: &str = env!("CARGO_BIN_EXE_arena");

/// A path in the repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub struct Folder(tempfile::TempDir);

#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Folder {
    pub fn new() -> Folder {
        Folder(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Folder {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
        self
    }

    /// A folder with a copy of one release's files from `tests/fixtures/`.
    pub fn with_fixtures(release: &str) -> Folder {
        let folder = Folder::new();
        Ran::of(folder.program("cp").arg("-R").arg(repository(&format!("tests/fixtures/{release}/."))).arg("."))
            .succeeded();
        folder
    }

    /// `program`, set to run here with this test program's own cache.
    pub fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.0.path())
            .env("ARENA_CACHE", Path::new(env!("CARGO_TARGET_TMPDIR")).join(env!("CARGO_CRATE_NAME")));
        command
    }

    /// `arguments` are separated by spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.program(ARENA);
        command.args(arguments.split_whitespace());
        command
    }

    pub fn arena(&self, arguments: &str) -> Ran {
        Ran::of(&mut self.command(arguments))
    }

    /// Runs a command that must succeed, with `--json`.
    pub fn json(&self, arguments: &str) -> Value {
        self.arena(&format!("{arguments} --json")).succeeded().json()
    }

    pub fn digest(&self, arguments: &str) -> String {
        self.json(arguments)["digest"].as_str().expect("a digest").into()
    }

    pub fn start(&self, arguments: &str) -> Child {
        self.command(arguments).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap()
    }

    /// Runs under a shell, after `prelude`, which sets limits.
    pub fn limited(&self, prelude: &str, arguments: &str) -> Ran {
        Ran::of(self.program("bash").args(["-c", &format!("{prelude}; exec \"$0\" {arguments}"), ARENA]))
    }
}

impl Ran {
    pub fn of(command: &mut Command) -> Ran {
        let output = command.output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Ran { status: output.status.code(), out: text(&output.stdout), err: text(&output.stderr) }
    }

    #[track_caller]
    pub fn succeeded(self) -> Ran {
        assert_eq!(self.status, Some(0), "{}", self.err);
        self
    }

    /// It must have ended with `status`, saying all of `phrases` on standard error.
    #[track_caller]
    pub fn failed(self, status: i32, phrases: &[&str]) -> Ran {
        assert_eq!(self.status, Some(status), "{}", self.err);
        for phrase in phrases {
            assert!(self.err.contains(phrase), "{phrase:?} is not in: {}", self.err);
        }
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|why| panic!("{why}: {}", self.out))
    }
}

/// The most memory, in KiB, and the most descriptors that a process is seen to hold before it ends. Linux only.
pub fn watch_process(id: u32) -> (u64, usize) {
    let peak_memory = || {
        let status = std::fs::read_to_string(format!("/proc/{id}/status")).ok()?;
        status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()
    };
    let (mut kibibytes, mut descriptors) = (0, 0);
    while let Some(peak) = peak_memory() {
        kibibytes = peak;
        descriptors = descriptors.max(std::fs::read_dir(format!("/proc/{id}/fd")).map_or(0, Iterator::count));
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    (kibibytes, descriptors)
}

/// One of `tests/bad-bots/`.
pub struct BadBot {
    pub path: PathBuf,
    pub verdict: String,
    pub settings: Vec<String>,
}

pub fn bad_bots() -> Vec<BadBot> {
    let mut paths: Vec<_> =
        std::fs::read_dir(repository("tests/bad-bots")).unwrap().map(|file| file.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "wat"));
    paths.sort();
    let read = |path: PathBuf| {
        let text = std::fs::read_to_string(&path).unwrap();
        let values =
            |key: &str| text.lines().filter_map(|line| line.strip_prefix(key)).map(String::from).collect::<Vec<_>>();
        BadBot { verdict: values(";; verdict: ").concat(), settings: values(";; set: "), path }
    };
    paths.into_iter().map(read).collect()
}
