//! The commands that a person waits for, with a warm cache.

use crate::harness::Folder;
use crate::measure::Target::AtMost;
use crate::measure::{best, command, report, report_time, seconds};

pub fn all(_: f64) {
    let folder = Folder::new();
    for bots in [
        "paint house:search house:hunter house:plain house:random",
        "duel house:optimal house:risk",
        "spiders house:farmer house:attacker",
    ] {
        let taken = command(&folder, &format!("play {bots} --seed 1"));
        report(
            &format!("`play {}` with house bots", bots.split(' ').next().unwrap()),
            String::new(),
            1e3 * taken,
            "ms",
            AtMost(50.0),
        );
    }
    folder.arena("init").succeeded();
    let mut tries = 0..;
    let demo = best(|| seconds(|| _ = folder.json(&format!("run --out demo-{}", tries.next().unwrap()))));
    report("the demo", String::new(), demo, "s", AtMost(15.0));
    for arguments in [
        "games",
        "standings demo-0",
        "verify demo-0",
        "replay demo-0 199 --detail",
        "watch match-199.replay --html match.html",
        "storage demo-0",
        "check house:search --game paint",
        "check --game spiders",
        "compare duel house:risk house:healthy --seed 1",
    ] {
        report_time(&format!("`{arguments}`"), command(&folder, arguments));
    }
}
