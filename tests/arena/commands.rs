//! The smaller commands.

use crate::bots::{WAIT, bot};
use crate::harness::{Folder, repository};
use serde_json::Value;

#[test]
fn init_writes_a_working_tournament_for_every_game_and_overwrites_nothing() {
    let folder = Folder::new();
    for game in folder.json("games").as_array().unwrap() {
        let name = game["name"].as_str().unwrap();
        assert!(game["house_bots"].as_array().unwrap().contains(&"random".into()));
        folder.arena(&format!("init {name} --game {name}")).succeeded();
        let standings = folder.json(&format!("run {name}/tournament.toml --set matches=2"));
        assert_eq!((&standings["game"], standings["digest"].is_string()), (&name.into(), true));
    }
    folder.arena("init paint").failed(2, &["already exists"]);
}

#[test]
fn play_takes_its_terms_from_a_tournament_file() {
    let folder = Folder::new();
    folder.write("cup.toml", "game = 'paint'\nrules.rounds = 7\nlimits.turn = '3ms'");
    let bots = "house:greedy house:hunter --seed 1";
    assert_eq!(
        folder.digest(&format!("play cup.toml {bots}")),
        folder.digest(&format!("play paint {bots} --set rules.rounds=7 --set limits.turn=3ms"))
    );
}

#[test]
fn games_shows_the_rules_and_limits_of_a_tournament_file() {
    let folder = Folder::new();
    folder.write("shop.map", std::fs::read(repository("host/games/maps/kiosk.map")).unwrap());
    folder.write("cup.toml", "game = 'blackfriday'\nrules = { rounds = 77, map = 'shop.map' }\nlimits.turn = '7ms'");
    let shown = folder.arena("games cup.toml").succeeded().out;
    assert!(["turn 7ms", " 77 ", " \"shop.map\" "].iter().all(|phrase| shown.contains(phrase)), "{shown}");
    assert_eq!(folder.json("games cup.toml")["in_effect"]["rules"]["rounds"], 77);
}

#[test]
fn check_tells_a_repeated_fault_once() {
    let folder = Folder::new();
    folder.write("crash.wat", bot("unreachable", ""));
    let shown = folder.arena("check crash.wat --game paint").failed(1, &["faults"]).out;
    assert_eq!(shown.matches("trap in turn").count(), 1, "{shown}");
}

#[test]
fn play_without_a_seed_shows_one_that_repeats_the_match() {
    let folder = Folder::new();
    let played = folder.json("play duel house:random house:risk");
    assert_eq!(
        folder.json(&format!("play duel house:random house:risk --seed {}", played["seed"].as_str().unwrap())),
        played
    );
    assert_ne!(folder.json("play duel house:random house:risk")["seed"], played["seed"]);
}

#[test]
fn check_reports_the_door_the_fuel_the_faults_and_writes_into_the_view() {
    let folder = Folder::new();
    let plain = folder.json("check house:plain --game paint --set rules.rounds=50");
    assert_eq!(
        (&plain["ok"], &plain["door"], &plain["wrote_into_view"]),
        (&true.into(), &"stdio".into(), &Value::Null)
    );
    assert!(plain["imports"].as_array().unwrap().contains(&"wasi_snapshot_preview1.fd_read".into()));
    assert!((1..plain["limits"]["turn"].as_u64().unwrap()).contains(&plain["max_fuel"].as_u64().unwrap()));
    assert!(folder.json("check house:search --game paint --set rules.rounds=50")["wrote_into_view"].is_null());

    folder
        .write("scribbler.wat", bot(&format!("(i32.store8 offset=300 (local.get $shared) (i32.const 99)) {WAIT}"), ""));
    assert_eq!(folder.json("check scribbler.wat --game paint")["wrote_into_view"], 1);
    let crashed = folder
        .write("crash.wat", bot("unreachable", ""))
        .arena("check crash.wat --game duel")
        .failed(1, &["crash had 18 faults"]);
    assert!(crashed.out.contains("trap in turn 1") && crashed.out.contains("in turn\n"), "{}", crashed.out);
}

#[test]
fn compare_ends_in_a_plain_verdict_that_does_not_depend_on_the_jobs() {
    let folder = Folder::new();
    for (bots, verdict, sentence) in [
        ("duel house:healthy house:always", "stronger", "house:healthy is stronger than house:always."),
        ("duel house:always house:healthy", "not_stronger", "is not stronger"),
        ("duel house:risk house:risk", "not_stronger", "is not stronger"),
        ("duel house:healthy house:always --max-pairs 3", "undecided", "undecided"),
        (
            "paint house:greedy house:random --against house:hunter house:random --set rules.rounds=50",
            "stronger",
            "is stronger",
        ),
    ] {
        let compared = folder.json(&format!("compare {bots} --seed 1 --jobs 1"));
        assert_eq!(compared["verdict"], verdict, "{bots}");
        assert_eq!(folder.json(&format!("compare {bots} --seed 1 --jobs 5")), compared);
        assert!(folder.arena(&format!("compare {bots} --seed 1")).out.lines().last().unwrap().contains(sentence));
    }
}

#[test]
fn the_json_schema_has_exactly_the_keys_that_a_file_may() {
    let folder = Folder::new();
    let schema = folder.arena("schema").succeeded().json();
    let properties = &schema["properties"];
    for (table, described) in [
        ("", &schema),
        ("[limits]", &properties["limits"]),
        ("[interpreters]", &properties["interpreters"]),
        ("[[bots]]", &properties["bots"]["items"]),
    ] {
        let said =
            folder.write("tournament.toml", format!("game = 'paint'\n{table}\nzzzzzzzzzzzz = 1")).arena("run").err;
        let accepted: std::collections::BTreeSet<_> =
            said.split_once("the choices are: ").unwrap().1.trim().split(", ").collect();
        assert_eq!(accepted, described["properties"].as_object().unwrap().keys().map(String::as_str).collect());
    }
}

#[test]
fn completions_know_the_commands() {
    for shell in ["bash", "zsh", "fish"] {
        assert!(Folder::new().arena(&format!("completions {shell}")).succeeded().out.contains("standings"));
    }
}

#[test]
fn every_link_between_the_documents_leads_somewhere() {
    let mut pages = vec![
        repository("README.md"),
        repository("SECURITY.md"),
        repository("CHANGELOG.md"),
        repository("CONTRIBUTING.md"),
    ];
    for folder in ["docs", "docs/games"] {
        pages.extend(
            repository(folder)
                .read_dir()
                .unwrap()
                .map(|file| file.unwrap().path())
                .filter(|path| path.extension().is_some_and(|end| end == "md")),
        );
    }
    for page in pages {
        let text = std::fs::read_to_string(&page).unwrap();
        let prose = text.split('`').step_by(2).collect::<String>();
        for target in prose
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split([')', '#']).next())
            .filter(|target| !target.contains("://"))
        {
            assert!(page.parent().unwrap().join(target).exists(), "{} links to {target}", page.display());
        }
    }
}
