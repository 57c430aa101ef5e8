//! What reaches a bot by each door, and what must not.

use crate::bots::{WAIT, WALK, bot, faults, hash, logged_numbers, play, program};
use crate::harness::Folder;
use arena_game_api::{
    About, Array, Declaration, Fouls, Page, Placing, Random, Reply, Scene, Seat, choice, rulebook, rules,
};
use arena_play::{Blob, Code, Compiler, Detail, Game, Guard, Limits, Seed, Settings, THREAD_STACK, Venue};
use serde_json::{Value, json};

rules! { struct Rules { size: usize = 0 } }
choice! { enum Pass { Pass } }

/// Shows an array that changes in a few places in some turns, and all over in others.
struct Noise {
    size: usize,
    turn: u32,
}

const NOISE_TURNS: u32 = 6;

fn noise(turn: u32, index: usize) -> u8 {
    (index * 7 + if index.is_multiple_of(1_000) { turn } else { turn / 3 } as usize) as u8
}

impl arena_game_api::Game for Noise {
    type Rules = Rules;
    type View = Array<u8>;
    type Action = Pass;

    fn about() -> About {
        About::new("noise", "", 2..=2)
    }
    fn declare(rules: &Rules, _: usize, view: &mut Declaration) -> Result<Array<u8>, String> {
        Ok(view.shared().array("noise", "", rules.size))
    }
    fn start(rules: &Rules, _: usize, _: Random) -> Noise {
        Noise { size: rules.size, turn: 0 }
    }
    fn next_turn(&mut self, acting: &mut Vec<Seat>) -> u32 {
        self.turn += 1;
        acting.extend(Seat::all(2).filter(|_| self.turn <= NOISE_TURNS));
        self.turn
    }
    fn show(&mut self, view: &Array<u8>, shared: &mut Page) {
        (0..self.size).for_each(|index| shared.put(*view, index, noise(self.turn, index)));
    }
    fn apply(&mut self, _: &[(Seat, Reply<Pass>)], _: &mut Fouls) {}
    fn outcome(&self) -> Vec<Placing> {
        Placing::by_score(&[0, 0])
    }
    fn scene(&self, _: Option<Seat>) -> Scene {
        Scene::new(1, 1)
    }
}

/// Logs the hash of each line, and answers with `word`.
fn line_hasher(word: &str) -> String {
    let main = format!(
        "(loop $turn (if (i64.ne (local.tee $hash (call $line)) (i64.const 0)) (then
            (call $print (local.get $hash)) (call $say (i32.const 1) (i32.const 0) (i32.const {})) (br $turn))))",
        word.len() + 1
    );
    program(&main, &format!("(data (i32.const 0) \"{word}\\n\")"))
}

#[test]
fn large_views_arrive_whole_by_both_doors() {
    let test = || {
        let settings = Settings {
            instances: 2,
            cache: None,
            compiler: Compiler::InProcess,
            helper: None,
            tuning: Default::default(),
        };
        let hash_array = "(call $print (call $hash (i32.add (local.get $shared) (i32.load (local.get $shared)))
            (i32.load offset=4 (local.get $shared)) (i64.const 0))) (i32.store (local.get $action) (i32.const 0))";
        let codes = [bot(hash_array, ""), line_hasher("pass")].map(|wat| {
            let module = Blob::new(wat.as_bytes()).assembled("bot").unwrap();
            Code { name: "bot".into(), label: "bot".into(), module, script: None }
        });
        let game = Game::new(rulebook::<Noise>(), None);
        for size in [65_535, 65_537, 1_000_000] {
            let table = game.table(json!({ "size": size }).as_object().unwrap(), 2).unwrap();
            let limits = Limits { turn: arena_game_api::Fuel::millis(100), ..Limits::new(game.about().budgets, 0) };
            let venue = Venue { table, conditions: limits.into(), guard: Guard::new(std::time::Duration::MAX) };
            let (bots, mut detail) = (venue.admit(&codes, &settings, 1).unwrap(), Detail::default());
            assert!(venue.seat(Seed::from_text("1").for_match(0), &bots).play(Some(&mut detail)).is_ok());

            let arrays = (1..=NOISE_TURNS).map(|turn| (0..size).map(|index| noise(turn, index)).collect::<Vec<_>>());
            let lines = arrays.clone().map(|array| format!("{}\n", json!({ "noise": array })).into_bytes());
            let expected: [String; 2] = [arrays.collect::<Vec<_>>(), lines.collect()]
                .map(|views| views.iter().map(|view| format!("{}\n", hash(view))).collect());
            assert_eq!([0, 1].map(|seat| String::from_utf8(detail.seats[seat].log.clone()).unwrap()), expected);
        }
    };
    std::thread::Builder::new().stack_size(THREAD_STACK).spawn(test).unwrap().join().unwrap();
}

#[test]
fn the_patched_board_is_the_one_that_the_text_door_shows() {
    let hash_board = "(call $print (call $hash (i32.add (local.get $shared) (i32.load offset=16 (local.get $shared))) (i32.const 225) (i64.const 0)))";
    let folder = Folder::new();
    folder.write("bot.wat", bot(&format!("{hash_board} (call $random (i32.const 0) (i32.const 1)) (i32.store (local.get $action) (i32.and (i32.load (i32.const 0)) (i32.const 3)))"), ""));
    let played =
        folder.json("play paint bot.wat house:random house:greedy house:hunter house:search --seed 3 --views views");
    let board = |line: &str| {
        serde_json::from_value::<Vec<Vec<u8>>>(serde_json::from_str::<Value>(line).unwrap()["board"].take()).unwrap()
    };
    let shown: Vec<_> = std::fs::read_to_string(folder.path("views"))
        .unwrap()
        .lines()
        .map(|line| hash(&board(line).concat()))
        .collect();
    assert!(shown.len() > 500);
    assert_eq!(logged_numbers(&played["seats"][0]), shown);
}

#[test]
fn exported_views_are_what_a_stdio_bot_reads() {
    let folder = Folder::new();
    let played = folder
        .write("bot.wat", line_hasher("up"))
        .json("play paint house:random bot.wat --seed 1 --set rules.rounds=4 --views views --seat 1");
    let views = std::fs::read_to_string(folder.path("views")).unwrap();
    assert_eq!(
        logged_numbers(&played["seats"][1]),
        views.split_inclusive('\n').map(|line| hash(line.as_bytes())).collect::<Vec<_>>()
    );
    let first: Value = serde_json::from_str(views.lines().next().unwrap()).unwrap();
    let me = &first["me"];
    assert_eq!(first["board"][me["y"].as_u64().unwrap() as usize][me["x"].as_u64().unwrap() as usize], me["id"]);
}

#[test]
fn a_reply_is_read_however_it_is_spelt() {
    let folder = Folder::new();
    let actions = |word: &str| {
        let main = "(loop $turn (drop (call $line)) (call $say (i32.const 1) (i32.const 0) (i32.load8_u (i32.const 99))) (br $turn))";
        let data = format!("(data (i32.const 0) {word:?}) (data (i32.const 99) \"\\{:02x}\")", word.len());
        folder
            .write("bot.wat", program(main, &data))
            .json("play paint bot.wat house:random --seed 1 --set rules.rounds=4")["actions"]
            .take()
    };
    for word in ["LEFT\n", "  left \r\n", "\"left\"\n", "Left\r"] {
        assert_eq!(actions(word), actions("left\n"), "{word:?}");
    }
    assert_ne!(actions("right\n"), actions("left\n"));
}

#[test]
fn a_reply_that_is_stuck_in_a_buffer_gets_a_hint() {
    let seat = play(&program("(loop $turn (drop (call $line)) (br $turn))", ""), "");
    assert_eq!(faults(&seat)[0], (1, "no_reply"));
    assert!(seat["faults"][0]["message"].as_str().unwrap().contains("Flush"));
}

#[test]
fn finish_is_given_the_ranks_in_the_games_own_order() {
    // Logs its rank, and the rank listed for its id.
    let finish = "(func (export \"arena_finish\") (param i32) (param $own i32) (param $ranks i32) (param i32) (param $rank i32)
        (call $print (i64.extend_i32_u (local.get $rank)))
        (call $print (i64.load32_u (i32.add (local.get $ranks) (i32.shl (i32.sub (i32.load (local.get $own)) (i32.const 1)) (i32.const 2))))))";
    let folder = Folder::new();
    folder.write("bot.wat", bot(WALK, finish));
    for seed in 0..5 {
        let played = folder.json(&format!(
            "play paint house:greedy bot.wat house:search house:random --set rules.rounds=50 --seed {seed}"
        ));
        assert_eq!(logged_numbers(&played["seats"][1]), [played["seats"][1]["rank"].as_u64().unwrap(); 2]);
    }
}

#[test]
fn nothing_that_a_bot_can_read_holds_a_seed_and_its_draws_move_nobody_else() {
    // Logs its view and 64 random bytes as numbers, one for each four bytes.
    let dump = "(call $random (i32.const 4032) (i32.const 64))
        (local.set $i (i32.const 4032))
        (loop $word (call $print (i64.load32_u (local.get $i))) (br_if $word (i32.lt_u (local.tee $i (i32.add (local.get $i) (i32.const 4))) (i32.const 4400))))";
    let folder = Folder::new();
    folder.write("spy.wat", bot(&format!("{dump} {WAIT}"), "")).write("quiet.wat", bot(WAIT, ""));
    let seed = Seed::generate().unwrap();
    let [spied, quiet] = ["spy", "quiet"]
        .map(|name| folder.json(&format!("play paint {name}.wat house:random --seed {}", seed.reveal())));
    assert_eq!((&spied["actions"], &spied["seats"][1]), (&quiet["actions"], &quiet["seats"][1]));

    let seen: Vec<u8> =
        logged_numbers(&spied["seats"][0]).iter().flat_map(|word| (*word as u32).to_le_bytes()).collect();
    let of_match = seed.for_match(0);
    let secrets = [
        arena_play::Digest::parse(seed.reveal()).unwrap().0,
        of_match.0.0,
        of_match.for_game(),
        of_match.for_seat(Seat(0)),
        of_match.for_seat(Seat(1)),
    ];
    let streams = secrets.map(|secret| Random::new(secret).next_u64().to_le_bytes());
    let is_seen = |bytes: &[u8]| seen.windows(8).any(|window| window == &bytes[..8]);
    assert!(!secrets.iter().any(|secret| is_seen(secret)) && !is_seen(seed.reveal().as_bytes()));
    assert_eq!(streams.map(|stream| is_seen(&stream)), [false, false, false, true, false]);
}

/// Every hero of a spiders bot does this.
fn all_heroes(command: [i32; 3]) -> String {
    let store = |(word, value): (usize, i32)| {
        format!("(i32.store offset={} (local.get $action) (i32.const {value}))", 4 * word)
    };
    (0..3).flat_map(|hero| (4 * hero..).zip(command)).map(store).collect()
}

#[test]
fn nothing_under_the_fog_reaches_a_bots_memory() {
    let folder = Folder::new();
    let spy =
        format!("{} (call $print (call $hash (i32.const 1024) (i32.const 64512) (i64.const 0)))", all_heroes([0; 3]));
    folder.write("spy.wat", bot(&spy, ""));
    let memories = |rival: [i32; 3]| {
        let played =
            folder.write("rival.wat", bot(&all_heroes(rival), "")).json("play spiders spy.wat rival.wat --seed 1");
        logged_numbers(&played["seats"][0])[..25].to_vec()
    };
    let still = memories([0; 3]);
    assert_eq!(still, memories([1, 17_630, 8_000]), "the rival moved within its own corner");
    assert_ne!(still, memories([1, 0, 0]), "the rival walked into sight");
}

#[test]
fn nothing_is_left_over_when_a_list_shrinks() {
    let folder = Folder::new();
    let schema = folder.json("games spiders")["schema"].take();
    let list = schema["fields"]
        .as_array()
        .unwrap()
        .iter()
        .rfind(|field| field["shape"]["kind"] == "list" && field["part"] == "own")
        .unwrap();
    let (slot, size) = (&list["slot"], 4 * list["type"]["members"].as_array().unwrap().len());
    let capacity = &list["shape"]["capacity"];
    // Logs the list's length, and the hash of the room after it.
    let spy = format!(
        "(call $print (i64.extend_i32_u (local.tee $i (i32.load offset=4 (i32.add (local.get $own) (i32.const {slot}))))))
        (call $print (call $hash
            (i32.add (i32.add (local.get $own) (i32.load offset={slot} (local.get $own))) (i32.mul (local.get $i) (i32.const {size})))
            (i32.mul (i32.sub (i32.const {capacity}) (local.get $i)) (i32.const {size})) (i64.const 0))) {}",
        all_heroes([1, 6_000, 2_000])
    );
    let played = folder.write("spy.wat", bot(&spy, "")).json("play spiders spy.wat house:attacker --seed 1");
    let logged = logged_numbers(&played["seats"][0]);
    let turns: Vec<_> = logged.chunks(2).collect();
    assert!(turns.windows(2).any(|pair| pair[1][0] < pair[0][0]), "the list never shrank");
    assert!(turns.iter().all(|turn| turn[1] == 0));
}
