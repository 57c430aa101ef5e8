//! Bots that think, against the same code outside the sandbox.

use crate::harness::{Folder, Ran};
use crate::kernels::KERNELS;
use crate::measure::{Target, best, command, report, seconds, time};

const REPETITIONS: u32 = 100;

/// Runs the kernel that its first turn's `rounds` names, from 2, and logs the checksum.
const BOT: &str = "mod arena;
mod kernels;
use arena::*;
#[derive(Default)]
struct Thinker;
impl Bot for Thinker {
    fn turn(&mut self, view: &View) -> Move {
        if let (1, Some((_, kernel))) = (view.round, kernels::KERNELS.get((view.rounds - 2) as usize)) {
            log!(\"{}\", kernel(REPETITIONS));
        }
        Move::Wait
    }
}
bot!(Thinker);";

/// It needs the Rust guest toolchain.
pub fn kernels(_: f64) {
    let folder = Folder::new();
    folder.write("thinker/bot.rs", BOT.replace("REPETITIONS", &REPETITIONS.to_string()));
    folder.write("thinker/kernels.rs", include_str!("guests/kernels.rs"));
    folder.arena("build thinker --game paint --out thinker.wasm").succeeded();
    let play =
        |rounds| format!("play paint thinker.wasm house:random --set limits.turn=60s --set rules.rounds={rounds}");
    let idle = command(&folder, &play(1));
    let mut product = 1.0;
    for ((name, kernel), rounds) in KERNELS.into_iter().zip(2..) {
        let mut checksum = 0;
        let native = best(|| seconds(|| checksum = kernel(std::hint::black_box(REPETITIONS))));
        assert_eq!(folder.json(&play(rounds))["seats"][0]["log"], format!("{checksum}\n"));
        let metered = command(&folder, &play(rounds)) - idle;
        report(
            &format!("{name} (natively {})", time(native)),
            time(metered),
            metered / native,
            "times native",
            Target::None,
        );
        product *= metered / native;
    }
    report("geometric mean", String::new(), product.cbrt(), "times native", Target::AtMost(1.65));
    report("", String::new(), product.cbrt(), "times native", Target::AtMost(1.3));
}

/// It needs both interpreters, and `node`, `python3` and `pypy3`.
pub fn scripts(_: f64) {
    const SEARCHES: u32 = 1_000;
    let folder = Folder::with_interpreters();
    folder.write("flood.js", include_str!("guests/flood.js")).write("flood.py", include_str!("guests/flood.py"));
    for (script, engines) in [("flood.js", &["node"][..]), ("flood.py", &["python3", "pypy3"])] {
        let play = |searches: u32| {
            format!("play paint {script} house:random --set limits.turn=600s --set rules.rounds={}", searches + 1)
        };
        let ours = command(&folder, &play(SEARCHES)) - command(&folder, &play(0));
        let log = folder.json(&play(SEARCHES))["seats"][0]["log"].clone();
        for engine in engines {
            let theirs = best(|| {
                let printed = Ran::of(folder.program(engine).args([script, &SEARCHES.to_string()])).succeeded().out;
                let (checksum, taken) = printed.trim().split_once(' ').unwrap();
                assert_eq!(log, format!("{checksum}\n"));
                taken.parse().unwrap()
            });
            let what = format!("{script} ({} under {engine})", time(theirs));
            report(&what, time(ours), ours / theirs, &format!("times {engine}"), Target::None);
        }
    }
}
