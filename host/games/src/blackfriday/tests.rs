use super::*;
use arena_game_api::{FaultKind, Rules as _};
use serde_json::json;

const SAMPLE: &str = "Corner\n2\nxxxxxx\nx_#_ox\nx__\nxxxxxx\n";

fn rules(values: Value) -> Result<Rules, String> {
    Rules::read(values.as_object().unwrap())
}

fn on_map(text: &str, rounds: u32, seats: usize) -> BlackFriday {
    let rules = rules(json!({ "map": { "file": "a.map", "text": text }, "rounds": rounds })).unwrap();
    BlackFriday::start(&rules, seats, Random::new([1; 32]))
}

/// Plays to the end, and returns the last round's number and how many fouls each seat made.
fn play(game: &mut BlackFriday, bot: impl Fn(&Shop, Seat, Player) -> Reply<Move>) -> (u32, Vec<u32>) {
    let mut counts = vec![0; game.seats.len()];
    loop {
        let (mut acting, mut fouls) = (Vec::new(), Fouls::default());
        let round = game.next_turn(&mut acting);
        if acting.is_empty() {
            return (round, counts);
        }
        let reply = |seat: Seat| (seat, bot(&game.shop, seat, game.players[seat.index()]));
        game.apply(&acting.into_iter().map(reply).collect::<Vec<_>>(), &mut fouls);
        fouls.0.iter().for_each(|(seat, _)| counts[seat.index()] += 1);
    }
}

#[test]
fn short_rows_are_padded_and_outside_is_wall() {
    let map = Map::parse(SAMPLE).unwrap();
    let rows: Vec<String> = map.rows().map(|row| row.iter().map(|tile| tile.letter()).collect()).collect();
    assert_eq!(rows, ["xxxxxx", "x_#_ox", "x__xxx", "xxxxxx"]);
    assert_eq!((map.name.as_str(), map.max_items, map.exit), ("Corner", 2, Position { x: 4, y: 1 }));
    let open = Map::parse("t\n0\n_o").unwrap();
    assert_eq!([(-1, 0), (2, 0), (0, -1), (0, 1)].map(|(x, y)| open.tile(Position { x, y })), [Tile::Wall; 4]);
}

#[test]
fn a_map_reads_the_same_however_it_was_saved() {
    for saved in [
        format!("\u{feff}{SAMPLE}"),
        format!("\n{SAMPLE}\n \n"),
        SAMPLE.trim_end().into(),
        SAMPLE.replace('\n', "\r\n"),
        SAMPLE.replace('\n', "\r"),
        SAMPLE.replace('\n', " \t\n"),
        SAMPLE.replace("\n2\n", "\n\n 2\n\n"),
        SAMPLE.replace('x', "X").replace("_o", "_O"),
    ] {
        assert_eq!(Map::parse(&saved), Map::parse(SAMPLE), "{saved:?}");
    }
}

#[test]
fn a_bad_map_is_refused_with_its_line_and_cause() {
    for (text, expected) in [
        ("", "ends before its name"),
        ("t\nx_ox\nxxxx", "line 2: expected the item count"),
        ("t\n-1\n_o", "line 2: expected the item count"),
        ("t\n1001\n_o", "from 0 to 1000"),
        ("t\n1\nx_x", "no exit"),
        ("t\n1\n_o\no_", "line 4, column 1: a second exit"),
        ("t\n1\n_o\n___", "line 4, column 3: this row is longer"),
        ("t\n1\n_ o", "line 3, column 2: ' ' is not a tile"),
        ("t\n1\n_o\n\n__", "line 4: a blank line"),
        ("t\n2\n_ox__", "only 1 floor or trap tiles lead to the exit, and the map needs 2"),
        ("t\n0\no", "needs 1"),
        (&format!("t\n1\no{}", "_".repeat(256)), "line 3, column 257: a map may be at most 256"),
        (&format!("t\n1\no{}", "\n_".repeat(256)), "line 259, column 1: a map may be at most 256"),
    ] {
        let why = rules(json!({ "map": { "file": "a.map", "text": text } })).unwrap_err();
        assert!(why.starts_with("`rules.map`: a.map: ") && why.contains(expected), "{why}");
    }
    assert!(rules(json!({ "map": "mall" })).unwrap_err().contains("kiosk, supermarket, warehouse"));
    assert!(rules(json!({ "map": 3 })).unwrap_err().contains("`rules.map`"));
}

#[test]
fn every_tile_of_a_built_in_map_leads_to_the_exit() {
    for name in Map::built_in_names() {
        let map = Map::built_in(name).unwrap();
        let walkable = map.rows().flatten().filter(|tile| **tile != Tile::Wall).count();
        assert_eq!(map.open.len() + 1, walkable, "{name}");
    }
}

#[test]
fn an_impossible_move_is_a_foul_and_a_fault_costs_the_same() {
    let mut game = on_map(SAMPLE, 2000, 2);
    let replies = [Reply::Action(Move::Use), Reply::Fault(FaultKind::Trap)];
    assert_eq!(play(&mut game, |_, seat, _| replies[seat.index()].clone()), (5, vec![5, 0]));
    assert!(game.players.iter().all(|player| player.health == 0));
}

#[test]
fn only_those_who_get_out_before_closing_keep_their_score() {
    for leaves_at in [140, 1000] {
        let mut game = on_map("t\n2\n__o", 150, 1);
        let ended = play(&mut game, |shop, _, me| {
            let pick = shop.objection(&shop.shoppers()[0], Move::Pick).is_none();
            let right = me.x == 0 || me.moves >= leaves_at;
            Reply::Action(if pick && me.moves < leaves_at {
                Move::Pick
            } else {
                [Move::Left, Move::Right][right as usize]
            })
        });
        let (bought, got_out) = (game.players[0].score, leaves_at < 150);
        assert!(bought > 0);
        assert_eq!((ended.0 < 150, ended.1), (got_out, vec![0]));
        assert_eq!(game.outcome()[0].score, if got_out { bought.into() } else { 0 });
    }
}
