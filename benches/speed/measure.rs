//! Times the binary from outside, start-up and recording included, and prints each figure against its target.

use crate::harness::{Folder, watch_process};
use std::process::Stdio;
use std::time::Instant;

/// The least of three tries, in seconds: other work on the machine only ever adds time.
pub fn best(mut once: impl FnMut() -> f64) -> f64 {
    [once(), once(), once()].into_iter().fold(f64::INFINITY, f64::min)
}

pub fn seconds(work: impl FnOnce()) -> f64 {
    let started = Instant::now();
    work();
    started.elapsed().as_secs_f64()
}

pub fn command(folder: &Folder, arguments: &str) -> f64 {
    best(|| seconds(|| _ = folder.arena(arguments).succeeded()))
}

impl Folder {
    /// Its cache has the interpreters from the user's.
    pub fn with_interpreters() -> Folder {
        let folder = Folder::new();
        for language in ["javascript", "python"] {
            let built = arena_kit::cache_folder().join(format!("interpreters/{language}.wasm"));
            folder.arena(&format!("interpreter install {language} {}", built.display())).succeeded();
        }
        folder
    }
}

/// A tournament file's text. Each bot is a path, with `*N` for copies.
pub fn file(keys: &str, bots: &[&str]) -> String {
    let entry = |bot: &&str| {
        let (path, copies) = bot.split_once('*').unwrap_or((bot, "1"));
        format!("[[bots]]\npath = '{path}'\ncopies = {copies}\n")
    };
    format!("{keys}\n{}", bots.iter().map(entry).collect::<String>())
}

pub struct Run {
    pub seconds: f64,
    pub matches: f64,
    pub moves: f64,
    pub fuel: f64,
    pub megabytes: f64,
}

impl Run {
    /// Plays `text` afresh into the folder `out`.
    pub fn once(folder: &Folder, text: &str, jobs: usize) -> Run {
        let _ = std::fs::remove_dir_all(folder.path("out"));
        let mut command =
            folder.write("bench.toml", text).command(&format!("run bench.toml --seed 1 --out out --jobs {jobs}"));
        let started = Instant::now();
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        let (id, peaks) = (child.id(), std::sync::mpsc::channel());
        std::thread::spawn(move || peaks.0.send(watch_process(id)));
        assert!(child.wait().unwrap().success(), "{text}");
        let seconds = started.elapsed().as_secs_f64();
        let standings = folder.json("standings out");
        let total = |key: &str| {
            standings["standings"].as_array().unwrap().iter().map(|row| row[key].as_f64().unwrap()).sum::<f64>()
        };
        let megabytes = peaks.1.recv().unwrap().0 as f64 / 1e3;
        Run {
            seconds,
            matches: standings["matches"].as_f64().unwrap(),
            moves: total("moves"),
            fuel: total("fuel"),
            megabytes,
        }
    }

    /// The quickest of three. The first also warms the cache.
    pub fn best(folder: &Folder, text: &str, jobs: usize) -> Run {
        [(); 3]
            .map(|()| Run::once(folder, text, jobs))
            .into_iter()
            .min_by(|a, b| a.seconds.total_cmp(&b.seconds))
            .unwrap()
    }

    /// The best run of as many matches as take about a second on one job.
    pub fn sized(folder: &Folder, text: impl Fn(u32) -> String) -> Run {
        Run::once(folder, &text(1), 1);
        let mut matches = 2;
        loop {
            match Run::once(folder, &text(matches), 1).seconds {
                ..0.2 => matches *= 4,
                taken => return Run::best(folder, &text((f64::from(matches) / taken).ceil() as u32), 1),
            }
        }
    }

    pub fn per_move(&self) -> f64 {
        self.seconds / self.moves
    }

    pub fn per_match(&self) -> f64 {
        self.seconds / self.matches
    }
}

pub fn time(seconds: f64) -> String {
    let (scale, unit) = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")]
        .into_iter()
        .find(|(scale, _)| seconds >= *scale)
        .unwrap_or((1e-9, "ns"));
    format!("{:.*} {unit}", if seconds / scale < 10.0 { 2 } else { 1 }, seconds / scale)
}

pub enum Target {
    AtMost(f64),
    AtLeast(f64),
    None,
}

/// Prints `figure`, and `ratio` in its `unit` against the target.
pub fn report(what: &str, figure: String, ratio: f64, unit: &str, target: Target) {
    let verdict = |is_met| if is_met { "met" } else { "MISSED" };
    let verdict = match target {
        Target::AtMost(most) => format!("at most {most}: {}", verdict(ratio <= most)),
        Target::AtLeast(least) => format!("at least {least}: {}", verdict(ratio >= least)),
        Target::None => String::new(),
    };
    println!("  {what:<62}{figure:>10}{ratio:>10.2} {unit:<24}{verdict}");
}

pub fn report_memory(what: &str, run: &Run, most: f64) {
    report(what, String::new(), run.megabytes, "MB at the peak", Target::AtMost(most));
}

pub fn report_time(what: &str, seconds: f64) {
    println!("  {what:<62}{:>10}", time(seconds));
}
