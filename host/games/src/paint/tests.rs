use super::*;
use arena_game_api::FaultKind;
use serde::Deserialize;

#[derive(Deserialize)]
struct Trace {
    name: String,
    size: usize,
    rounds: u32,
    ids: Vec<u8>,
    start: Vec<(usize, usize)>,
    moves: Vec<String>,
    checkpoints: Vec<Checkpoint>,
    eliminated_in: Vec<Option<u32>>,
    final_grid: Vec<String>,
    winners: Vec<u8>,
}

#[derive(Debug, Deserialize, PartialEq)]
struct Checkpoint {
    round: u32,
    positions: Vec<(usize, usize)>,
    scores: Vec<i64>,
    eliminated: Vec<u8>,
}

/// Plays one round, from a letter for each seat. `-` must stand for exactly the seats that are not asked.
fn play_round(game: &mut Paint, letters: &str) {
    let mut acting = Vec::new();
    game.next_turn(&mut acting);
    assert_eq!(acting.len(), letters.bytes().filter(|letter| *letter != b'-').count(), "{letters}");
    let reply = |seat: Seat| match letters.as_bytes()[seat.index()] {
        b'U' => Reply::Action(Move::Up),
        b'D' => Reply::Action(Move::Down),
        b'L' => Reply::Action(Move::Left),
        b'R' => Reply::Action(Move::Right),
        b'W' => Reply::Action(Move::Wait),
        b'?' => Reply::Fault(FaultKind::BadAction),
        _ => panic!("{seat:?} was asked to move in {letters}"),
    };
    let replies: Vec<_> = acting.into_iter().map(|seat| (seat, reply(seat))).collect();
    if !replies.is_empty() {
        game.apply(&replies, &mut Fouls::default());
    }
}

fn ids_where(game: &Paint, keep: impl Fn(usize) -> bool) -> Vec<u8> {
    let mut ids: Vec<_> =
        (0..game.painters.len()).filter(|&seat| keep(seat)).map(|seat| game.painters[seat].id).collect();
    ids.sort_unstable();
    ids
}

#[test]
fn paint_traces() {
    for trace in crate::traces::read::<Trace>("paint") {
        let rules = Rules { rounds: trace.rounds, reference_scoring: true };
        let mut game = Paint::with_starts(&rules, trace.ids.iter().zip(&trace.start).map(|(&id, &(x, y))| (id, x, y)));
        assert_eq!(game.size, trace.size);
        let mut checkpoints = trace.checkpoints.iter().peekable();
        for (round, letters) in (1..).zip(&trace.moves) {
            play_round(&mut game, letters);
            if let Some(expected) = checkpoints.next_if(|checkpoint| checkpoint.round == round) {
                let reached = Checkpoint {
                    round,
                    positions: game.painters.iter().map(|painter| (painter.x, painter.y)).collect(),
                    scores: game.outcome().iter().map(|placing| placing.score).collect(),
                    eliminated: ids_where(&game, |seat| game.painters[seat].eliminated_in.is_some()),
                };
                assert_eq!(&reached, expected, "{}", trace.name);
            }
        }
        assert_eq!(checkpoints.next(), None, "{}", trace.name);
        let digit = |cell: &u8| char::from_digit((*cell).into(), 36).unwrap();
        let rows: Vec<String> = game.board.chunks(game.size).map(|row| row.iter().map(digit).collect()).collect();
        assert_eq!(rows, trace.final_grid, "{}", trace.name);
        let eliminated_in: Vec<_> = game.painters.iter().map(|painter| painter.eliminated_in).collect();
        assert_eq!(eliminated_in, trace.eliminated_in, "{}", trace.name);
        assert_eq!(ids_where(&game, |seat| game.outcome()[seat].won), trace.winners, "{}", trace.name);
    }
}

#[test]
fn a_score_of_zero_eliminates_unless_scoring_is_the_references() {
    let starts = [(1, 0, 0), (4, 2, 1), (3, 2, 8), (2, 5, 5)];
    for (reference_scoring, expected) in [(false, Some(5)), (true, None)] {
        let mut game = Paint::with_starts(&Rules { rounds: 9, reference_scoring }, starts.into_iter());
        // Player 4 walks onto player 1's only cell, and the collision blanks it.
        for moves in ["WLRR", "WLRR", "WURR", "WWRR", "WWRR"] {
            play_round(&mut game, moves);
        }
        assert_eq!(game.outcome()[0].score, 0);
        assert_eq!(game.painters[0].eliminated_in, expected);
    }
}

#[test]
fn the_living_rank_above_the_eliminated() {
    let rules = Rules { rounds: 5, reference_scoring: false };
    let mut game = Paint::with_starts(&rules, [(1, 0, 0), (2, 1, 1), (3, 2, 8)].into_iter());
    for moves in ["WRR", "WWR", "WWR", "WWR", "WWR"] {
        play_round(&mut game, moves);
    }
    let placings: Vec<_> = game.outcome().iter().map(|placing| (placing.score, placing.rank, placing.won)).collect();
    assert_eq!(placings, [(1, 3, false), (2, 2, false), (6, 1, true)]);
}

#[test]
fn starts_share_no_row_or_column_and_ids_are_a_permutation() {
    for seats in [2, 7, 255] {
        let game = Paint::start(&Rules::default(), seats, Random::new([seats as u8; 32]));
        let distinct =
            |of: fn(&Painter) -> usize| game.painters.iter().map(of).collect::<std::collections::BTreeSet<_>>().len();
        assert_eq!([distinct(|painter| painter.x), distinct(|painter| painter.y)], [seats; 2]);
        assert_eq!(ids_where(&game, |_| true), (1..=seats as u8).collect::<Vec<_>>());
        assert!(game.outcome().iter().all(|placing| placing.score == 1));
    }
}
