//! The built-in games and their house bots, through the binary, against figures measured on the originals.

mod harness;

use arena_game_api::{Seat, json::ViewWriter};
use arena_play::{Game, Playback, Replay};
use harness::Folder;
use serde_json::Value;
use std::fs;
use std::path::Path;

const STRATEGIES: [&str; 6] = ["always", "random", "combo", "healthy", "risk", "advantage"];

fn items(array: &Value) -> impl Iterator<Item = &Value> {
    array.as_array().unwrap().iter()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

/// Plays one match between house bots, none of which may fault.
fn play(folder: &Folder, game: &str, bots: &[&str], options: &str) -> Value {
    let result = folder.json(&format!("play {game} house:{} {options}", bots.join(" house:")));
    assert!(items(&result["seats"]).all(|seat| items(&seat["faults"]).count() == 0), "{result}");
    result
}

/// The standings of a tournament in which nobody faulted.
struct Standings(Value);

impl Standings {
    fn of_file(text: &str) -> Standings {
        let result = Folder::new().write("t.toml", text).json("run t.toml --seed games");
        assert!(items(&result["standings"]).all(|row| row["faults"] == 0), "{result}");
        Standings(result)
    }

    /// `settings` is the rest of the file.
    fn of(game: &str, format: &str, matches: u32, bots: &[&str], settings: &str) -> Standings {
        let bots: String = bots.iter().map(|bot| format!("[[bots]]\npath = 'house:{bot}'\n")).collect();
        Standings::of_file(&format!("game = '{game}'\nformat = '{format}'\nmatches = {matches}\n{settings}\n{bots}"))
    }

    fn place(&self, bot: &str) -> usize {
        items(&self.0["standings"]).position(|row| row["bot"] == bot).unwrap()
    }

    fn get(&self, bot: &str, key: &str) -> f64 {
        number(&self.0["standings"][self.place(bot)][key])
    }

    /// In per cent.
    fn win_rate(&self, bot: &str, against: &str) -> f64 {
        let record = &self.0["head_to_head"][self.place(bot)][self.place(against)];
        100.0 * number(&record[0]) / items(record).map(number).sum::<f64>()
    }
}

#[test]
fn the_duel_strategies_win_at_their_known_rates() {
    const MATCHES: u32 = 12_000;
    // Each strategy against those before it, from a million bouts a pair.
    let known: [&[f64]; 6] = [
        &[],
        &[56.27],
        &[63.83, 58.96],
        &[77.24, 72.76, 60.80],
        &[75.77, 71.05, 61.15, 53.34],
        &[67.49, 63.77, 55.28, 39.48, 43.10],
    ];
    let standings = Standings::of("duel", "round-robin", MATCHES, &STRATEGIES, "");
    for (bot, row) in STRATEGIES.into_iter().zip(known) {
        for (against, known) in STRATEGIES.into_iter().zip(row) {
            let error = (known * (100.0 - known) * (1.0 / f64::from(MATCHES) + 1e-6)).sqrt();
            let measured = standings.win_rate(bot, against);
            // Three standard errors make a 95% interval for all fifteen together.
            assert!((measured - known).abs() < 3.0 * error, "{bot} against {against}: {measured}, not {known}");
        }
    }
}

#[test]
fn optimal_is_within_a_point_of_the_solved_game() {
    for (against, solved) in STRATEGIES.into_iter().zip([61.58, 77.49, 58.65, 57.14, 55.31, 60.13]) {
        let measured =
            Standings::of("duel", "round-robin", 30_000, &["optimal", against], "").win_rate("optimal", against);
        assert!((measured - solved).abs() < 1.0, "against {against}: {measured}, not {solved}");
    }
}

#[test]
fn vengeance_helps_the_only_bot_that_casts_it() {
    let rate =
        |rules| Standings::of("duel", "round-robin", 20_000, &["optimal", "risk"], rules).win_rate("optimal", "risk");
    let (with, without) = (rate("rules = { vengeance = true, coin_toss = true }"), rate(""));
    // Three standard errors of the difference.
    assert!(with > without + 1.5, "{with} against {without}");
}

/// For each seat, the mean score of its ten pieces at the end of a recorded match.
fn mean_piece_scores(replay: &Path, seats: usize) -> Vec<f64> {
    let replay = Replay::read(&*fs::read(replay).unwrap()).unwrap();
    let table = Game::built_in("frequency").unwrap().table(&Default::default(), seats).unwrap();
    let mut playback = Playback::start(&table, &replay.seed, &replay.record.replies).unwrap();
    while !playback.is_over() {
        playback.advance(|_, _| {}).unwrap();
    }
    let mean = |seat| {
        let mut text = Vec::new();
        ViewWriter::new(table.schema()).write(&playback.step().views, seat, 0, &mut text);
        let view: Value = serde_json::from_slice(&text).unwrap();
        let me = &view["pieces"][number(&view["me"]) as usize];
        let mine = items(&view["pieces"]).filter(|piece| piece["owner"] == me["owner"]);
        mine.map(|piece| number(&piece["score"])).sum::<f64>() / 10.0
    };
    Seat::all(seats).map(mean).collect()
}

#[test]
fn a_views_text_does_not_depend_on_the_views_before_it() {
    let folder = Folder::new();
    for (game, bots) in
        [("paint", ["random", "hunter"]), ("frequency", ["killer", "randombot"]), ("blackfriday", ["shopper"; 2])]
    {
        play(&folder, game, &bots, "--seed 1 --set rules.rounds=200 --replay m.replay");
        let replay = Replay::read(&*fs::read(folder.path("m.replay")).unwrap()).unwrap();
        let table = Game::built_in(game)
            .unwrap()
            .table(&FromIterator::from_iter([("rounds".into(), Value::from(200))]), 2)
            .unwrap();
        let mut playback = Playback::start(&table, &replay.seed, &replay.record.replies).unwrap();
        let (mut used, mut step) = (ViewWriter::new(table.schema()), 0);
        while !playback.is_over() {
            let texts = [&mut used, &mut ViewWriter::new(table.schema())].map(|writer| {
                let mut text = Vec::new();
                writer.write(&playback.step().views, playback.step().acting[0], step, &mut text);
                String::from_utf8(text).unwrap()
            });
            assert_eq!(texts[0], texts[1], "{game}, step {step}");
            playback.advance(|_, _| {}).unwrap();
            step += 1;
        }
        assert!(step > 20, "{game}");
    }
}

#[test]
fn the_frequency_bots_reach_their_known_scores() {
    const MATCHES: u32 = 30;
    // The mean and standard deviation of 300 games, to the nearest point. The first of each field won them all.
    let two = [("testbot", 5952.0, 1066.0), ("randombot", -1.0, 11.0)];
    let five = [
        ("savers", 9581.0, 188.0),
        ("paralyzer", 101.0, 48.0),
        ("testbot", 44.0, 19.0),
        ("randombot", 0.0, 1.0),
        ("killer", 0.0, 1.0),
    ];
    let folder = Folder::new();
    for field in [&two[..], &five] {
        let bots: Vec<_> = field.iter().map(|(bot, ..)| *bot).collect();
        let scores_in = |seed| {
            let result = play(&folder, "frequency", &bots, &format!("--seed {seed} --replay m.replay"));
            assert_eq!(result["seats"][0]["rank"], 1);
            mean_piece_scores(&folder.path("m.replay"), bots.len())
        };
        let matches: Vec<_> = (0..MATCHES).map(scores_in).collect();
        for (seat, (bot, known, deviation)) in field.iter().enumerate() {
            let measured = matches.iter().map(|scores| scores[seat]).sum::<f64>() / f64::from(MATCHES);
            let error = deviation * (1.0 / f64::from(MATCHES) + 1.0 / 300.0).sqrt();
            assert!((measured - known).abs() < 3.0 * error + 0.5, "{bot} of {bots:?}: {measured}, not {known}");
        }
    }
}

#[test]
fn the_shopper_gets_out_with_goods_worth_far_more_than_its_money() {
    for map in ["kiosk", "supermarket", "warehouse"] {
        let standings =
            Standings::of("blackfriday", "free-for-all", 40, &["shopper", "random"], &format!("rules.map = '{map}'"));
        assert!(standings.get("shopper", "wins") >= 38.0, "{map}: {}", standings.0);
        assert!(standings.get("shopper", "mean_score") > 10_000.0, "{map}: {}", standings.0);
    }
}

#[test]
fn a_map_file_plays_as_the_built_in_map_that_it_copies() {
    let folder = Folder::new();
    let saved_on_windows = format!("\u{feff}{}", include_str!("../host/games/maps/kiosk.map").replace('\n', "\r\n"));
    folder.write("copy.map", saved_on_windows);
    let [built_in, copy] = ["kiosk", "copy.map"].map(|map| {
        let result = play(&folder, "blackfriday", &["shopper"], &format!("--seed 1 --set rules.map={map}"));
        [number(&result["moves"]), number(&result["seats"][0]["score"])]
    });
    assert!(built_in == copy && copy[1] > 0.0, "{built_in:?} {copy:?}");
}

#[test]
fn the_spiders_bots_rank_by_their_effort() {
    let bots = ["attacker", "farmer", "random", "idle", "plain"];
    let standings = Standings::of("spiders", "round-robin", 40, &bots, "");
    assert!(standings.win_rate("attacker", "farmer") > 50.0, "{}", standings.0);
    for weak in &bots[2..] {
        assert!(standings.win_rate("farmer", weak) > 90.0, "{}", standings.0);
    }
}

/// The seer's log from one match.
fn seers_log(rival: &str, options: &str) -> String {
    play(&Folder::new(), "spiders", &["seer", rival], options)["seats"][0]["log"].as_str().unwrap().into()
}

/// How many of its predictions were exactly right, and how many it made, in twenty matches.
fn foresight(rival: &str, rng: &str) -> (usize, usize) {
    let log: String = (0..20).map(|seed| seers_log(rival, &format!("--seed {seed} --set rules.rng={rng}"))).collect();
    let predictions = || log.lines().filter_map(|line| line.split_once("foresaw ")?.1.split_once(", saw "));
    (predictions().filter(|(foreseen, seen)| foreseen == seen).count(), predictions().count())
}

#[test]
fn the_seer_recovers_the_java_state_from_six_spawns() {
    let log = seers_log("idle", "--seed 1 --set rules.rng=java --set rules.java_seed=9135968950900845600");
    assert_eq!(log.lines().next(), Some("after 6 spawns, the state seems to have been 135647475894861"));
}

#[test]
fn the_seer_foresees_java_spawns_and_no_others() {
    let (right, made) = foresight("idle", "java");
    assert!(right == made && made > 200, "{right} of {made}");
    // Winds take draws that it does not see, and each costs it a prediction or two.
    let (right, made) = foresight("farmer", "java");
    assert!(right * 10 > made * 8, "{right} of {made}");
    // A guess hits about one time in 1,000.
    let (right, made) = foresight("farmer", "secret");
    assert!(right <= 4 && made > 500, "{right} of {made}");
}

#[test]
fn every_example_tournament_runs_without_a_fault() {
    for game in arena_games::all() {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tournaments/{}.toml", game.about().name));
        let text = fs::read_to_string(path).unwrap();
        let shortened = text.lines().map(|line| if line.starts_with("matches") { "matches = 2" } else { line });
        let standings = Standings::of_file(&shortened.collect::<Vec<_>>().join("\n"));
        assert_eq!(standings.0["game"], game.about().name);
    }
}
