//! Formats and standings, as users see them. The schedules' own properties are tested beside them.

use crate::bots::{row, tournament};
use crate::harness::Folder;
use serde_json::{Value, json};

const DUELLISTS: [&str; 5] = ["house:healthy", "house:always", "house:combo", "house:random", "house:advantage"];

fn run(keys: &str, bots: &[&str]) -> Value {
    Folder::new().write("tournament.toml", tournament(keys, bots)).json("run --seed 1")
}

fn column(standings: &Value, key: &str) -> Value {
    standings["standings"].as_array().unwrap().iter().map(|row| row[key].clone()).collect()
}

#[test]
fn a_round_robin_ranks_the_strong_first_and_says_which_gaps_are_real() {
    let standings = run("game = 'duel'\nformat = 'round-robin'\nmatches = 2000", &DUELLISTS);
    assert_eq!(column(&standings, "bot"), json!(["healthy", "advantage", "combo", "random", "always"]));
    assert_eq!(row(&standings, "healthy")["rank_range"], json!({ "best": 1, "worst": 1 }));
    let against_always = &standings["head_to_head"][0][4];
    assert!(against_always[0].as_u64().unwrap().abs_diff(1_545) < 60, "{against_always}");
    let brief = run("game = 'duel'\nformat = 'round-robin'\nmatches = 1", &DUELLISTS);
    assert!(row(&brief, "healthy")["rank_range"]["worst"].as_u64().unwrap() > 2);
}

#[test]
fn a_gauntlets_challenger_is_the_first_in_the_file() {
    let standings = run("game = 'duel'\nformat = 'gauntlet'\nmatches = 6", &DUELLISTS);
    assert_eq!([&row(&standings, "healthy")["matches"], &row(&standings, "advantage")["matches"]], [24, 6]);
}

#[test]
fn swiss_and_knockout_rank_by_their_pairings() {
    let swiss = run("game = 'duel'\nformat = 'swiss'\nmatches = 400", &DUELLISTS);
    assert_eq!(
        (&swiss["matches"], &swiss["standings"][0]["bot"], &swiss["standings"][0]["points"]),
        (&json!(2400), &json!("healthy"), &json!(3.0))
    );
    let knockout = run("game = 'duel'\nformat = 'knockout'\nmatches = 400", &DUELLISTS);
    assert_eq!(
        (column(&knockout, "rank"), &knockout["rounds"][2]["pairings"][0]["winner"]),
        (json!([1, 2, 3, 3, 5]), &json!("healthy"))
    );
}

#[test]
fn csv_holds_the_standings() {
    let folder = Folder::new();
    let standings = folder
        .write("tournament.toml", tournament("game = 'duel'\nformat = 'round-robin'", &DUELLISTS))
        .json("run --out out");
    let text = folder.arena("standings out --csv").succeeded().out;
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    let rows: Vec<std::collections::HashMap<String, String>> = reader.deserialize().map(Result::unwrap).collect();
    assert_eq!(rows.len(), 5);
    for cells in rows {
        let row = row(&standings, &cells["bot"]);
        assert_eq!([&cells["wins"], &cells["fuel"]], [&row["wins"].to_string(), &row["fuel"].to_string()]);
        assert!((cells["rating_high"].parse::<f64>().unwrap() - row["rating"]["high"].as_f64().unwrap()).abs() < 1e-9);
    }
}
