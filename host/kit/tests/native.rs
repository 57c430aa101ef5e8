//! A Rust bot and its bindings, compiled natively and shown the referee's own bytes.

#[path = "../../../example-bots/paint/random/bot.rs"]
mod bot;

use arena_game_api::{Seat, Step};
use bot::arena::{Bot, Move, View, storage};

/// The shared and own parts of the first view in a match of three.
fn first_view() -> (Vec<u8>, Vec<u8>) {
    let setup = arena_games::find("paint").unwrap().setup(&Default::default(), 3).unwrap();
    let mut step = Step::new(setup.schema(), 3);
    setup.start([7; 32]).unwrap().advance(&[], &mut step).unwrap();
    (step.views.shared.bytes().into(), step.views.of(Seat(1)).bytes().into())
}

#[test]
fn a_view_is_read_from_the_referees_bytes() {
    let (shared, own) = first_view();
    let view = View::from_bytes(&shared, &own).unwrap();
    assert_eq!((view.round, view.rounds, view.players.len(), view.board.height), (1, 2000, 3, 9));
    assert!(view.players.contains(&view.me));
    assert!(view.players.iter().all(|player| i32::from(view.board[(player.x, player.y)]) == player.id));
    assert_eq!(view.board.get(9, 0), None);
}

#[test]
fn bytes_that_are_not_a_view_are_refused() {
    let (shared, own) = first_view();
    assert_eq!(View::from_bytes(&shared[..shared.len() - 4], &own), None);
    assert_eq!(View::from_bytes(&shared, &own[..8]), None);
    assert_eq!(View::from_bytes(&vec![0xff; shared.len()], &own), None);
    assert_eq!(View::from_bytes(&shared, &[&[0], &own[..]].concat()[1..]), None);
}

#[test]
fn the_random_bot_is_uniform_over_the_four_directions() {
    let moves: Vec<_> = (0..40_000).map(|_| bot::Random.turn(&View::default())).collect();
    for direction in [Move::Up, Move::Down, Move::Left, Move::Right] {
        // Four standard deviations.
        assert!(moves.iter().filter(|step| **step == direction).count().abs_diff(10_000) < 350);
    }
}

#[test]
fn storage_has_a_stand_in() {
    storage::set("b", b"two").unwrap();
    storage::set("a", b"one").unwrap();
    assert_eq!(storage::set("", b""), Err(storage::Refused::BadKey));
    assert_eq!(storage::keys().collect::<Vec<_>>(), ["a", "b"]);
    assert!(storage::remove("a"));
    assert_eq!((storage::get("a"), storage::get("b")), (None, Some(b"two".into())));
}
