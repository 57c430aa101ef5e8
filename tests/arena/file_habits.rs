//! The files under `/data`, compared with the system's own.

use crate::harness::{Folder, Ran};

#[test]
#[ignore = "needs the guest toolchains"]
#[cfg(target_os = "linux")]
fn a_c_program_sees_the_same_files_as_it_does_natively() {
    let folder = Folder::new();
    folder.write("habits.c", include_str!("file_habits.c"));
    std::fs::create_dir(folder.path("data")).unwrap();
    Ran::of(folder.program("cc").args(["habits.c", "-o", "native"])).succeeded();
    let native = Ran::of(folder.program("env").arg("../native").current_dir(folder.path("data"))).succeeded().err;
    assert!(native.ends_with("done\n"), "{native}");

    let played = folder.json("play paint habits.c house:random --set rules.rounds=1 --set limits.startup=1s");
    let seat = &played["seats"][0];
    let log = seat["log"].as_str().unwrap();
    for (in_the_arena, natively) in log.lines().zip(native.lines()) {
        assert_eq!(in_the_arena, natively);
    }
    assert_eq!(log, native, "{}", seat["faults"]);
}
