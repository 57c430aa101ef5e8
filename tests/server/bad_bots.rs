//! The corpus in `tests/bad-bots/`, uploaded to a contest in progress.

use crate::harness::{BadBot, bad_bots};
use crate::site::{Client, STRANGER, Site, assemble, house_bot, until};

#[test]
fn the_whole_corpus_is_uploaded_while_honest_entries_go_on_playing() {
    let keys = "seats = 3\nlimits = { startup = '5ms', turn = '200us', bank = 0, guard = '300ms' }";
    let site = Site::start(keys, "limits.bots_per_person = 100");
    site.upload(&site.sign_up("ada"), "honest.wasm", &house_bot("hunter")).json();
    let (corpus, tokens) = (bad_bots(), ["mallory", "trudy"].map(|name| site.sign_up(name)));
    for batch in corpus.chunks(corpus.len().div_ceil(4)) {
        let before = site.matches_of("ada/honest");
        std::thread::scope(|scope| {
            for (share, token) in batch.chunks(batch.len().div_ceil(2)).zip(&tokens) {
                scope.spawn(|| share.iter().for_each(|bad| upload(&site.client, token, bad)));
            }
        });
        site.await_matches("ada/honest", before + 1);
    }
    let entered = corpus.iter().filter(|bad| !bad.verdict.starts_with("refused") && bad.verdict != "stalled").count();
    until("every one has played", || {
        let ladder = site.get("/api/ladder", STRANGER).json();
        ladder["standings"].as_array().unwrap().iter().filter(|row| row["matches"] != 0).count() == entered + 3
    });
    assert_eq!(site.standing("ada/honest")["faults"], 0);
    let troubles = ["worker_lost", "match_failed", "standings_failed"];
    assert!(
        site.log().iter().all(|line| line["status"] != 500 && !troubles.iter().any(|event| line["event"] == *event))
    );
}

fn upload(client: &Client, token: &str, bad: &BadBot) {
    let name = bad.path.with_extension("wasm").file_name().unwrap().to_string_lossy().into_owned();
    let answer = client.upload(token, &name, &assemble(&std::fs::read_to_string(&bad.path).unwrap()));
    match bad.verdict.split_once(' ').unwrap_or((&bad.verdict, "")) {
        ("refused", text) => answer.refused(422, text),
        ("stalled", _) => answer.refused(422, "would stall"),
        (verdict, _) => {
            assert_eq!(answer.json()["report"]["faults"][0]["kind"].as_str().unwrap_or("none"), verdict, "{name}")
        }
    }
}
