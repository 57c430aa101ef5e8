//! What an earlier release wrote or accepted still opens and runs. The digests are the ones that it printed.

use crate::harness::Folder;
use std::collections::BTreeSet;

#[test]
fn results_of_0_1_0_open_verify_and_are_what_their_file_still_gives() {
    let digest = "d2eff81e6cdc982c68868a116393ea3087d162fda1c1d7e524c1f7bbcf186e6c";
    let folder = Folder::with_fixtures("0.1.0");
    for arguments in ["standings results", "verify results", "run --out results", "run --seed fixture"] {
        assert_eq!(folder.digest(arguments), digest, "{arguments}");
    }
    assert_eq!(folder.json("storage results sdk-bot-1"), serde_json::json!([{ "key": "record", "size": 48 }]));
    folder.arena("report results --out site").succeeded();
}

#[test]
fn a_replay_of_0_1_0_is_verified_and_watched() {
    let digest = "6f0441cb9c851852c8f54aa8ce857e7043c51279d454a06be91736c2895ba394";
    let folder = Folder::with_fixtures("0.1.0");
    assert_eq!(folder.digest("verify match.replay sdk-bot.wasm stdio-bot.wasm"), digest);
    folder.arena("watch match.replay --html match.html").succeeded();
}

#[test]
fn a_plugin_of_0_1_0_conforms_and_plays() {
    let digest = "186d8c066cdc4ea39476a0e73d22e24896a026c2023cc7204fc352ab82f419eb";
    let folder = Folder::with_fixtures("0.1.0");
    folder.arena("check --game plugin.wasm").succeeded();
    assert_eq!(folder.digest("play plugin.wasm plugin-bot.wasm plugin-bot.wasm --seed fixture"), digest);
}

#[test]
fn swiss_results_of_0_1_0_keep_the_rematches_that_a_new_run_avoids() {
    let folder = Folder::with_fixtures("0.1.0");
    let rematches = |standings: &serde_json::Value| {
        let pairings =
            standings["rounds"].as_array().unwrap().iter().flat_map(|round| round["pairings"].as_array().unwrap());
        let met = |pairing: &serde_json::Value| [0, 1].map(|side| pairing["bots"][side].to_string()).into();
        12 - pairings.map(met).collect::<BTreeSet<BTreeSet<_>>>().len()
    };
    let old = folder.json("run swiss.toml --out swiss");
    assert_eq!(
        (rematches(&old), &old["digest"]),
        (3, &"33cdfe63dc8fc6749cb477b9049d5ad91c7caf5291735577b927a960d3a121bc".into())
    );
    assert_eq!(folder.digest("verify swiss"), old["digest"]);
    assert_eq!(rematches(&folder.json("run swiss.toml --seed 4")), 1);
}
