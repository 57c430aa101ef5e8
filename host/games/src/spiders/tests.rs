use super::entity::Monster;
use super::geometry::{Point, Vector};
use super::*;
use arena_game_api::{FaultKind, rulebook};
use serde_json::json;

const WORKED_SEED: i64 = 9135968950900845600;

#[derive(Deserialize)]
struct Trace {
    name: String,
    seed: JavaSeed,
    turns: Vec<Turn>,
    result: Value,
}

#[derive(Deserialize)]
struct Turn {
    #[serde(rename = "in")]
    input: Option<[String; 2]>,
    crc: [u32; 2],
    out: [Option<[String; 3]>; 2],
}

fn java(seed: i64) -> Spiders {
    Spiders::start(&Rules { rng: Rng::Java, java_seed: Some(JavaSeed(seed)) }, 2, Random::new([0; 32]))
}

fn crc32(bytes: &[u8]) -> u32 {
    let shift = |crc: u32, _| (crc >> 1) ^ ((crc & 1) * 0xedb8_8320);
    !bytes.iter().fold(!0, |crc, byte| (0..8).fold(crc ^ u32::from(*byte), shift))
}

fn input(game: &Spiders, side: usize, first: bool) -> String {
    let mut text = Vec::new();
    game.write_input(Seat(side as u8), first, &mut text);
    String::from_utf8(text).unwrap()
}

/// Plays a turn in which the second side waits, and returns the fouls.
fn play(game: &mut Spiders, text: &str) -> usize {
    let mut fouls = Fouls::default();
    game.apply(&[(Seat(0), Reply::Text(text.into())), (Seat(1), Reply::Action([Command::Wait; 3]))], &mut fouls);
    fouls.0.len()
}

#[test]
fn spiders_traces() {
    for trace in crate::traces::read::<Trace>("spiders") {
        let (mut game, name) = (java(trace.seed.0), trace.name);
        for (number, turn) in (1..).zip(trace.turns) {
            let mut acting = Vec::new();
            assert_eq!((game.next_turn(&mut acting), acting.len()), (number, 2), "{name}");
            let inputs = [0, 1].map(|side| input(&game, side, number == 1));
            if let Some(expected) = turn.input {
                assert_eq!(inputs, expected, "{name}, turn {number}");
            }
            assert_eq!(inputs.map(|text| crc32(text.as_bytes())), turn.crc, "{name}, turn {number}");
            let text = |lines: [String; 3]| Reply::Text((lines.join("\n") + "\n").into());
            let replies = turn.out.map(|lines| lines.map_or(Reply::Fault(FaultKind::OutOfFuel), text));
            game.apply(&acting.into_iter().zip(replies).collect::<Vec<_>>(), &mut Fouls::default());
        }
        assert!(game.field.is_over(), "{name}");
        let (sides, outcome) = (game.field.sides, game.outcome());
        let result = json!({
            "turns": game.turn(),
            "scores": [outcome[0].score, outcome[1].score],
            "health": sides.map(|side| side.health),
            "mana": sides.map(|side| side.mana),
            "wild_mana": sides.map(|side| side.wild_mana),
            "winner": outcome.iter().position(|placing| placing.won),
            "status": sides.map(|side| match side.out {
                None => "ok",
                Some(Out::Destroyed) => "destroyed",
                Some(Out::Timeout) => "timeout",
                Some(Out::BadCommand) => "bad_command",
            }),
        });
        assert_eq!(result, trace.result, "{name}");
    }
}

#[test]
fn the_worked_seed_gives_the_originals_draws_and_spawns() {
    let mut generator = Generator::java(WORKED_SEED);
    assert!(matches!(generator, Generator::Java(135647475894861)));
    let draws = [(); 6].map(|()| generator.next_double());
    assert_eq!(draws[..3], [0.9319110806104831, 0.9999714334284346, 0.4845013565769898]);
    assert_eq!(draws[3..], [0.7335498058617461, 0.5054872120189132, 0.8703901557919844]);

    let (mut game, mut spawned) = (java(WORKED_SEED), Vec::new());
    for turn in 1..=11 {
        play(&mut game, "WAIT\nWAIT\nWAIT\n");
        if let (1, [.., first, _, second, _]) = (turn % 5, &game.field.monsters[..]) {
            spawned.extend([first, second].map(|new| (new.body.id, new.velocity.x as i32, new.velocity.y as i32)));
        }
    }
    let expected = [(6, -361, 170), (8, -386, 103), (10, 16, 399), (12, -229, 327), (14, -5, 399), (16, -329, 226)];
    assert_eq!(spawned, expected);
}

#[test]
fn commands_are_read_as_the_original_reads_them() {
    for (line, command, said) in [
        ("MOVE -007  2", Command::Move { x: -7, y: 2 }, ""),
        ("MOVE 1 2 3", Command::Move { x: 1, y: 2 }, "3"),
        ("SPELL SHIELD -5", Command::Shield { id: -5 }, ""),
        ("SPELL\tCONTROL\x0b9\x0c-2147483648 0 à l'eau ", Command::Control { id: 9, x: i32::MIN, y: 0 }, "à l'eau"),
    ] {
        let mut message = String::new();
        assert_eq!((protocol::read_command(line.as_bytes(), &mut message), &*message), (Some(command), said));
    }
    let malformed =
        ["", " WAIT", "wait", "WAITx", "MOVE +1 2", "MOVE 1 2.5", "MOVE 2147483648 0", "MOVE 1", "WAIT a\u{2028}"];
    for line in malformed {
        assert_eq!(protocol::read_command(line.as_bytes(), &mut String::new()), None, "{line:?}");
    }
}

#[test]
fn written_commands_read_back() {
    let commands = [Command::Wait, Command::Wind { x: -1, y: 10 }, Command::Control { id: 7, x: i32::MAX, y: 0 }];
    for commands in [commands, [Command::Move { x: i32::MIN, y: 9 }, Command::Shield { id: 3 }, Command::Wait]] {
        let mut text = Vec::new();
        Spiders::write_reply(&commands, &mut text);
        let read = protocol::three_lines(&text).unwrap().map(|line| protocol::read_command(line, &mut String::new()));
        assert_eq!(read, commands.map(Some));
    }
}

#[test]
fn any_line_end_will_do_but_a_reply_has_a_size_limit() {
    assert_eq!(protocol::three_lines(b"a\rb\r\n\n"), Some([&b"a"[..], b"b", b""]));
    let mut game = java(1);
    assert_eq!(play(&mut game, &format!("MOVE 0 0\nWAIT\nWAIT {}\n", "x".repeat(10_000))), 1);
    assert_eq!((game.field.sides[0].out, game.field.heroes[0].body.position.x), (Some(Out::Timeout), 1131));
}

#[test]
fn a_malformed_line_loses_but_earlier_lines_stand() {
    let mut game = java(1);
    assert_eq!(play(&mut game, "MOVE 1131 1200\nmove 0 0\nMOVE 0 0\n"), 1);
    assert_eq!(game.field.team(0).iter().map(|hero| hero.body.position.y).collect::<Vec<_>>(), [1200, 849, 1414]);
    assert_eq!((game.field.is_over(), game.field.scores()), (true, [0, 1]));
}

#[test]
fn a_controlled_heros_line_is_not_read() {
    let mut game = java(1);
    game.field.sides[0].mana = 10;
    play(&mut game, "SPELL CONTROL 1 9000 849\nWAIT\nWAIT\n");
    assert_eq!(play(&mut game, "WAIT\nnonsense\nWAIT\n"), 0);
    assert_eq!(game.field.heroes[1].body.position, Point::new(2214, 849));
}

#[test]
fn a_monster_controlled_onto_its_own_spot_goes_on_reporting_no_threat() {
    let mut game = java(1);
    game.field.sides[0].mana = 10;
    game.field.heroes[0].body.position = Point::new(7000, 3000);
    game.field.monsters.push(Monster::new(99, Point::new(7400, 1000), Vector { x: -400.0, y: 0.0 }, 10));
    game.field.prepare();
    let line = |game: &Spiders| input(game, 0, false).lines().find(|line| line.starts_with("99 ")).unwrap().to_owned();
    assert_eq!(line(&game), "99 0 7400 1000 0 0 10 -400 0 0 1");
    play(&mut game, "SPELL CONTROL 99 7000 1000\nWAIT\nWAIT\n");
    play(&mut game, "WAIT\nWAIT\nWAIT\n");
    play(&mut game, "WAIT\nWAIT\nWAIT\n");
    assert_eq!(line(&game), "99 0 6600 1000 0 0 10 -400 0 0 0");
}

#[test]
fn a_java_seed_is_an_integer_or_a_string_and_needs_the_java_generator() {
    let refusal = |rules: Value| rulebook::<Spiders>().setup(rules.as_object().unwrap(), 2).err();
    for seed in [json!(-WORKED_SEED), json!((-WORKED_SEED).to_string())] {
        assert_eq!(JavaSeed::try_from(seed.clone()), Ok(JavaSeed(-WORKED_SEED)));
        assert_eq!(refusal(json!({ "rng": "java", "java_seed": seed })), None);
    }
    for rules in [json!({ "java_seed": 1 }), json!({ "rng": "java", "java_seed": 1.5 })] {
        assert!(refusal(rules).unwrap().contains("`rules.java_seed`"));
    }
    assert!(refusal(json!({ "rng": "lcg" })).unwrap().contains("`rules.rng`"));
}
