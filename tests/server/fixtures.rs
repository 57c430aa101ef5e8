//! A contest that an earlier release began goes on.

use crate::harness::Folder;
use crate::site::{Site, until};

#[test]
fn a_contest_of_0_1_0_keeps_its_people_bots_replays_and_commitment() {
    let organiser = "arena_e100104f65c2664cff0b3e46dd99a8bcd050ad32c17fa478c8559566e6e61ad2";
    let entrant = "arena_8074173e2140bb715a8f71ce876e504106354125acac90f913dd22e124a3fed3";
    let folder = Folder::with_fixtures("0.1.0");
    std::fs::rename(folder.path("contest"), folder.path("out")).unwrap();
    let site = Site::resume(folder, organiser);
    assert_eq!(site.commitment, "d2b96eb2a8341733052aa80cfe776410487b39d83319ed19ffaeb62799deed03");
    let code = site.get("/api/bots/2/versions/1/code", entrant).body;
    assert_eq!(code, std::fs::read(site.folder.path("sdk-bot.wasm")).unwrap());
    site.folder.write("old.replay", site.get("/api/matches/21/replay", entrant).body);
    assert_eq!(
        site.folder.digest("verify old.replay"),
        "46b50f7c754e801828a4f2b543497bcd188480023466e6dd6d37cbdf63777f72"
    );
    until("the ladder goes on", || site.matches_of("entrant/learner") > 21);
    site.rule("close");
    assert_eq!(
        site.await_final()["digest"],
        site.folder.digest(&format!("verify out/final/results --commitment {}", site.commitment))
    );
}
