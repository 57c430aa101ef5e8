//! A replay or a results folder may be a stranger's. However it is damaged, reading it ends without a panic, and
//! whatever still verifies against the published digest shows what was published.

use crate::bots::{WALK, bot, counter, tournament};
use crate::harness::{Folder, Ran, repository};
use arena_game_api::{Fuel, Random};
use arena_games::blackfriday::Move;
use arena_games::blackfriday::live::Act;
use arena_play::{Compiler, Digest, Game, Guard, Playback, Record, Replay, SeatResult, Settings, Tuning};
use arena_tournament::{Archive, Format, MatchNumber, Published, Results, Standings, Workers, export};
use arena_web::{Logs, Report, viewer};
use rusqlite::Connection;
use rusqlite::types::Value as Cell;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

/// A case that takes this long is taken to hang.
const PATIENCE: Duration = Duration::from_secs(60);
/// The magic and the version.
const REPLAY_HEADER: usize = 12;

fn settings() -> Settings {
    Settings { instances: 1, cache: None, compiler: Compiler::InProcess, helper: None, tuning: Tuning::default() }
}

/// Runs `case` once for each seed, and names the first on which it panics or hangs. A case says whether its input
/// verified. Some must and some must not, or the damage is too heavy or too light to show anything.
fn for_each_seed(what: &str, seeds: u32, mut case: impl FnMut(&mut Random) -> bool + Send + 'static) {
    let (sender, verdicts) = mpsc::channel();
    let worker = std::thread::spawn(move || {
        for seed in 0..seeds {
            sender.send(case(&mut Random::new(Digest::of(&seed.to_le_bytes()).0))).unwrap();
        }
    });
    let mut verified = 0;
    for seed in 0..seeds {
        match verdicts.recv_timeout(PATIENCE) {
            Ok(verdict) => verified += u32::from(verdict),
            Err(RecvTimeoutError::Timeout) => panic!("{what} hangs with seed {seed}"),
            Err(RecvTimeoutError::Disconnected) => panic!("{what} panics with seed {seed}"),
        }
    }
    worker.join().unwrap();
    assert!((1..seeds).contains(&verified), "{what} verifies with {verified} of {seeds} seeds");
}

fn index_below(count: usize, random: &mut Random) -> usize {
    random.below(count as u32) as usize
}

fn one_of<T: Clone>(choices: &[T], random: &mut Random) -> T {
    choices[index_below(choices.len(), random)].clone()
}

fn damage_bytes(bytes: &mut Vec<u8>, random: &mut Random) {
    let at = index_below(bytes.len(), random);
    match random.below(6) {
        _ if bytes.is_empty() => bytes.push(random.next_u32() as u8),
        0 => bytes.truncate(at),
        1 => _ = bytes.remove(at),
        2 => bytes.insert(at, random.next_u32() as u8),
        // The number that starts here becomes a huge one.
        3 => _ = bytes.splice(at..at, vec![0xff; 1 + index_below(9, random)]),
        _ => bytes[at] ^= 1 << random.below(8),
    }
}

fn odd_number(random: &mut Random) -> Value {
    match random.below(4) {
        0 => json!(u64::MAX >> one_of(&[0, 1, 32, 33, 48, 56], random)),
        1 => json!(one_of(&[-1, i32::MIN.into(), i64::MIN], random)),
        _ => json!(random.below(6)),
    }
}

/// Changes one part, which mostly keeps its type so that it gets past the parser.
fn damage_json(value: &mut Value, random: &mut Random) {
    let keeps_type = random.below(12) > 0;
    match value {
        Value::Object(fields) if keeps_type && !fields.is_empty() => {
            let key = one_of(&fields.keys().cloned().collect::<Vec<_>>(), random);
            match random.below(12) {
                0 => _ = fields.remove(&key),
                1 => _ = fields.insert(random.below(5).to_string(), fields[&key].clone()),
                _ => damage_json(&mut fields[&key], random),
            }
        }
        Value::Array(items) if keeps_type && !items.is_empty() => {
            let at = index_below(items.len(), random);
            match random.below(10) {
                0 => _ = items.remove(at),
                1 => items.push(items[at].clone()),
                2 => items.swap(0, at),
                _ => damage_json(&mut items[at], random),
            }
        }
        Value::Bool(flag) if keeps_type => *flag = !*flag,
        Value::Number(_) | Value::Null if keeps_type => *value = odd_number(random),
        Value::String(_) if keeps_type => {
            let words = ["", "é</script>", "duel", "score", "match", "swiss", "knockout", "gauntlet", "free-for-all"];
            *value = json!(one_of(&words, random));
        }
        _ => *value = one_of(&[Value::Null, json!([]), json!({}), json!(0.5), json!("")], random),
    }
}

fn damage_json_text(text: &mut String, random: &mut Random) {
    if let Ok(mut value) = serde_json::from_str(text) {
        damage_json(&mut value, random);
        *text = value.to_string();
    }
}

/// Changes one field, at any depth, to something else that its type can hold.
fn damage_fields<T: Serialize + DeserializeOwned>(typed: &T, random: &mut Random) -> T {
    loop {
        let mut value = json!(typed);
        damage_json(&mut value, random);
        if let Ok(damaged) = serde_json::from_value(value) {
            return damaged;
        }
    }
}

/// Three entries for short games of Paint. One stores and logs, and `last` holds more keys for the third.
fn small_tournament(keys: &str, last: &str) -> Folder {
    let folder = Folder::new();
    let file = tournament(&format!("game = 'paint'\nrules.rounds = 3\n{keys}"), &["a.wat", "b.wat", "c.wat"]);
    folder.write("a.wat", counter()).write("b.wat", bot(WALK, "")).write("c.wat", bot("unreachable", ""));
    folder.write("tournament.toml", file + last).json("run --seed 1 --out out");
    folder
}

fn read_replay(path: &Path) -> Replay {
    Replay::read(std::fs::File::open(path).unwrap()).unwrap()
}

/// As the live room would record it, had two shoppers come in late and left again.
fn played_live(shopping: &Replay) -> Replay {
    let rules = json!({ "map": "kiosk", "rounds": 9, "arrivals": [[2, 0], [3, 1]] });
    let table = Game::recall_live(&shopping.game).unwrap().table(rules.as_object().unwrap(), 2).unwrap();
    let mut replies = Vec::new();
    for act in [Act::Move(Move::Up), Act::Wait, Act::Move(Move::Left), Act::Leave, Act::Leave] {
        act.write(&mut replies);
    }
    let mut playback = Playback::start(&table, &shopping.seed, &replies).unwrap();
    let mut moves = [0; 2];
    while !playback.is_over() {
        playback.advance(|seat, _| moves[seat.index()] += 1).unwrap();
    }
    let result = |(placing, moves)| SeatResult { placing, fuel: Fuel(0), moves, faults: [0; 6], stored: None };
    let seats = playback.outcome().unwrap().into_iter().zip(moves).map(result).collect();
    let record = Record { seats, replies: replies.clone() };
    let names = ["the first shopper to arrive", "the second shopper to arrive"].map(String::from).into();
    let unknown = vec![shopping.fingerprints[0].absent(); 2];
    Replay { is_live: true, ..Replay::new(&table, shopping.seed, names, unknown, record) }
}

/// One of each built-in game with its detail, one with a forfeit, one from the live room, and an old one.
fn honest_replays() -> Vec<(&'static str, Replay)> {
    let folder = small_tournament("matches = 1", "forfeits = true");
    let commands = [
        ("paint", "play paint a.wat b.wat c.wat --seed 1 --set rules.rounds=4 --replay"),
        ("duel", "play duel house:random c.wat --seed 1 --replay"),
        ("frequency", "play frequency house:random c.wat --seed 1 --set rules.rounds=2 --replay"),
        ("spiders", "play spiders house:random c.wat --seed 1 --replay"),
        ("shop", "play blackfriday house:random c.wat --seed 1 --set rules.rounds=6 --set rules.map=kiosk --replay"),
        ("forfeit", "replay out 0 --detail --out"),
    ];
    let write = |(name, command)| {
        folder.arena(&format!("{command} {name}.replay")).succeeded();
        (name, read_replay(&folder.path(&format!("{name}.replay"))))
    };
    let mut replays = Vec::from(commands.map(write));
    assert_eq!(read_replay(&folder.path("forfeit.replay")).absent().len(), 1);
    replays.push(("live", played_live(&read_replay(&folder.path("shop.replay")))));
    replays.push(("0.1.0", read_replay(&repository("tests/fixtures/0.1.0/match.replay"))));
    replays
}

/// Does all that `arena watch` and `arena verify` do without bots, and says whether the file verifies as `honest`.
fn verifies_as(file: &[u8], honest: &Replay) -> bool {
    let Ok(replay) = Replay::read(file) else { return false };
    assert!(replay.absent().len() <= replay.names.len());
    let Ok(venue) = replay.venue(&settings(), Guard::new(PATIENCE)) else { return false };
    let page = viewer(&replay, &venue.table, Logs::Shown);
    if replay.check(&venue.table, Some(honest.digest)).is_err() {
        return false;
    }
    assert!(page.is_ok(), "it verifies, but cannot be watched");
    assert_eq!((&replay.game, &replay.seed), (&honest.game, &honest.seed));
    assert_eq!((&replay.fingerprints, &replay.record), (&honest.fingerprints, &honest.record));
    assert_eq!(venue.table.rules, honest.table(&settings()).unwrap().rules);
    true
}

#[test]
fn a_replay_reads_back_as_it_was_written() {
    for (name, honest) in honest_replays() {
        assert!(verifies_as(&honest.to_bytes(), &honest), "{name}");
        for_each_seed(name, 40, move |random| {
            let written = damage_fields(&honest, random);
            let Ok(read) = Replay::read(&*written.to_bytes()) else {
                let lengths = [written.fingerprints.len(), written.record.seats.len(), written.detail.len()];
                assert_ne!(lengths, [written.names.len(); 3], "only lists of seats that differ in length are refused");
                return false;
            };
            assert_eq!(read, written);
            true
        });
    }
}

#[test]
fn a_replay_with_damaged_bytes_is_refused_or_keeps_its_result() {
    for (name, honest) in honest_replays() {
        let file = honest.to_bytes();
        for_each_seed(name, 200, move |random| {
            let (header, frame) = file.split_at(REPLAY_HEADER);
            let mut unpacked = zstd::decode_all(frame).unwrap();
            (0..=random.below(2)).for_each(|_| damage_bytes(&mut unpacked, random));
            let mut packed = [header, &zstd::bulk::compress(&unpacked, 1).unwrap()].concat();
            if random.below(10) == 0 {
                damage_bytes(&mut packed, random);
            }
            verifies_as(&packed, &honest)
        });
    }
}

#[test]
fn a_replay_with_damaged_fields_is_refused_or_keeps_its_result() {
    for (name, honest) in honest_replays() {
        for_each_seed(name, 150, move |random| {
            let mut replay = honest.clone();
            for _ in 0..=random.below(2) {
                match random.below(6) {
                    0 => damage_json_text(&mut replay.rules, random),
                    1 => damage_bytes(&mut replay.record.replies, random),
                    2 => replay.record.seats = damage_fields(&replay.record.seats, random),
                    3 => replay.detail = damage_fields(&replay.detail, random),
                    _ => replay = damage_fields(&replay, random),
                }
            }
            verifies_as(&replay.to_bytes(), &honest)
        });
    }
}

fn damage_cell(cell: &mut Cell, column: &str, random: &mut Random) {
    let keeps_type = random.below(8) > 0;
    match cell {
        Cell::Text(text) if keeps_type && column == "value" => damage_json_text(text, random),
        Cell::Blob(bytes) if keeps_type => match postcard::take_from_bytes::<Vec<(usize, SeatResult)>>(bytes) {
            Ok((seats, absent)) if column == "seats" && random.below(4) > 0 => {
                *bytes = [&postcard::to_stdvec(&damage_fields(&seats, random)).unwrap(), absent].concat();
            }
            _ => damage_bytes(bytes, random),
        },
        Cell::Integer(number) if keeps_type => *number = odd_number(random).as_i64().unwrap_or(i64::MAX),
        _ => {
            let others = [Cell::Null, Cell::Integer(1), Cell::Real(0.5), Cell::Text("é".into()), Cell::Blob(vec![1])];
            *cell = one_of(&others, random);
        }
    }
}

/// Changes, removes or repeats one row. SQLite refuses some of that, as the table's constraints bid it.
fn damage_row(database: &Connection, random: &mut Random) -> rusqlite::Result<()> {
    let (table, columns): (_, &[_]) = match random.below(8) {
        0..4 => ("facts", &["value"]),
        4..7 => ("matches", &["number", "digest", "seats", "seats", "seats", "actions"]),
        _ => ("writes", &["number", "lane", "entry", "key", "value"]),
    };
    let rows: u32 = database.query_row(&format!("SELECT count(*) FROM {table}"), [], |row| row.get(0))?;
    let row = if table == "facts" && random.below(2) == 0 {
        "key = 'tournament'".into()
    } else {
        format!("rowid = (SELECT rowid FROM {table} ORDER BY rowid LIMIT 1 OFFSET {})", random.below(rows))
    };
    match random.below(12) {
        0 => database.execute_batch(&format!("DELETE FROM {table} WHERE {row}")),
        1 => database.execute_batch(&format!(
            "CREATE TABLE unkeyed AS SELECT * FROM {table}; DROP TABLE {table}; ALTER TABLE unkeyed RENAME TO {table};
            INSERT INTO {table} SELECT * FROM {table} WHERE {row}"
        )),
        _ => {
            let column = one_of(columns, random);
            let mut cell =
                database.query_row(&format!("SELECT {column} FROM {table} WHERE {row}"), [], |row| row.get(0))?;
            damage_cell(&mut cell, column, random);
            database.execute(&format!("UPDATE OR REPLACE {table} SET {column} = ? WHERE {row}"), [cell]).map(drop)
        }
    }
}

/// Does all that the commands do with a folder. Gives its standings if it verifies against `digest`.
fn verified_standings(folder: &Path, digest: Option<Digest>) -> Option<Value> {
    let results = Results::open(folder).ok()?;
    let standings = Standings::of(&results);
    let _ = results.storage_before(MatchNumber(u64::MAX));
    let archive = Archive::open(folder, &settings(), PATIENCE).ok()?;
    for number in [0, archive.schedule.total - 1] {
        if let Ok(replay) = archive.replay(MatchNumber(number), false) {
            let _ = replay.check(&archive.venue.table, None);
        }
    }
    let storage = results.check_has_storage().is_ok();
    let report = Report {
        title: "Damaged".into(),
        highlights: 1,
        chosen: Vec::new(),
        detail: false,
        logs: Logs::Shown,
        storage,
    };
    let reported = report.build(&archive, |_, _| Ok(()));

    let verify = |archive: &Archive| archive.verify(Published { digest, commitment: None }, None, Some(1), &|_, _| ());
    if results.is_export {
        verify(&archive).ok()?;
        // Nothing vouches for an export's `writes`, but a report reads them.
        assert!(reported.is_ok() || results.storage_before(MatchNumber(u64::MAX)).is_err(), "{reported:?}");
    } else {
        // This folder has no modules, so its own check ends at the bots, and an export stands in for it.
        let _ = verify(&archive);
        let public = tempfile::tempdir().unwrap();
        export(&results, public.path()).ok()?;
        verify(&Archive::open(public.path(), &settings(), PATIENCE).ok()?).ok()?;
    }
    Some(json!(standings.expect("it verifies, so it has standings")))
}

fn damage_results(what: &str, honest: &Path, seeds: u32) {
    let (file, copy) = (std::fs::read(honest.join("results.db")).unwrap(), Folder::new());
    let digest = Standings::of(&Results::open(honest).unwrap()).unwrap().digest;
    let published = verified_standings(&copy.write("results.db", &file).path(""), digest).expect(what);
    for_each_seed(what, seeds, move |random| {
        let database = Connection::open(copy.write("results.db", &file).path("results.db")).unwrap();
        database.execute_batch("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF").unwrap();
        (0..=random.below(2)).for_each(|_| _ = damage_row(&database, random));
        drop(database);
        verified_standings(&copy.path(""), digest).inspect(|standings| assert_eq!(*standings, published)).is_some()
    });
}

#[test]
fn damaged_results_are_refused_or_keep_their_standings() {
    for format in Format::all() {
        for last in ["forfeits = false", "forfeits = true"] {
            let folder = small_tournament(&format!("format = '{format}'\nmatches = 2"), last);
            folder.json("export out --out public");
            damage_results(&format!("{format} with {last}"), &folder.path("out"), 40);
            damage_results(&format!("the export of {format} with {last}"), &folder.path("public"), 100);
        }
    }
}

/// Runs `sql` on a finished folder, and verifies that against the digest that it had.
fn verify_after(sql: &str) -> Ran {
    let folder = small_tournament("matches = 2", "");
    let digest = folder.digest("standings out");
    Connection::open(folder.path("out/results.db")).unwrap().execute_batch(sql).unwrap();
    folder.arena(&format!("verify out --digest {digest}"))
}

#[test]
fn a_match_cannot_count_twice_in_a_table_without_its_key() {
    let sql = "CREATE TABLE unkeyed AS SELECT * FROM matches; INSERT INTO unkeyed SELECT * FROM matches LIMIT 1;
        DROP TABLE matches; ALTER TABLE unkeyed RENAME TO Matches";
    verify_after(sql).failed(1, &["`Matches` is not as Arena writes it"]);
}

#[test]
fn an_index_may_be_added_but_cannot_hide_a_match_from_the_standings() {
    let index = "CREATE INDEX added ON matches (number, digest, seats)";
    verify_after(index).succeeded();
    let forged = format!(
        "{index} WHERE number > 0; PRAGMA writable_schema = ON; UPDATE sqlite_schema SET sql = '{index}' WHERE name = 'added'"
    );
    verify_after(&forged).failed(1, &["its `matches` is damaged"]);
}

#[test]
fn rules_that_would_fill_the_memory_are_refused_before_they_are_parsed() {
    let mut replay = read_replay(&repository("tests/fixtures/0.1.0/match.replay"));
    replay.rules = format!(r#"{{"rounds":[{}0]}}"#, "0,".repeat(8 << 20));
    let file = replay.to_bytes();
    assert!(file.len() < 10_000);
    assert!(Replay::read(&*file).is_err_and(|why| why.to_string().contains("its rules")));
}

#[test]
fn a_memory_limit_that_overflows_when_multiplied_by_the_seats_gets_one_worker() {
    let replay = read_replay(&repository("tests/fixtures/0.1.0/match.replay"));
    let mut venue = replay.venue(&settings(), Guard::new(PATIENCE)).unwrap();
    venue.conditions.limits.memory = u64::MAX / venue.table.seats as u64 + 1;
    assert_eq!(Workers::new(None, &venue).unwrap().jobs(), 1);
}
