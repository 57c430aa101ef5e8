use super::*;
use Direction::{Down, Up};
use Stat::{Freq, Score};
use arena_game_api::FaultKind;

/// Given the pieces, and which one it plays.
type Bot = fn(&[Piece], i32) -> Nudge;

fn nudge(target: i32, stat: Stat, direction: Direction) -> Nudge {
    Nudge { target, stat, direction }
}

const TESTBOT: Bot = |_, me| nudge(me, Score, Up);
const SLOWS_THE_FIRST: Bot = |_, _| nudge(0, Freq, Down);

fn act(game: &mut Frequency, seat: Seat, bot: Bot) {
    let nudge = bot(&game.pieces, game.in_hand[seat.index()] as i32);
    game.apply(&[(seat, Reply::Action(nudge))], &mut Fouls::default());
}

/// Plays 10,000 rounds with one piece for each bot, in ascending order or reversed, and with every draw 5.
/// Returns each piece's score, `freq` and turns.
fn play_forced(bots: &[Bot], reversed: bool) -> Vec<(i32, i32, u32)> {
    let owners: Vec<_> = (0..bots.len()).collect();
    let mut game =
        Frequency::with_owners(&Rules::default(), Seat::all(bots.len()).collect(), &owners, Random::new([0; 32]));
    let mut turns = vec![0; bots.len()];
    for _ in 0..10_000 {
        game.order.start_round();
        while let Some(piece) = game.order.next(&game.pieces, |bound| if reversed { bound - 5 } else { 5 }) {
            let seat = game.take_up(piece);
            turns[seat.index()] += 1;
            act(&mut game, seat, bots[seat.index()]);
        }
    }
    game.pieces.iter().zip(turns).map(|(piece, turns)| (piece.score, piece.freq, turns)).collect()
}

#[test]
fn ten_testbots_each_score_in_every_round() {
    let (mut game, mut acting) = (Frequency::start(&Rules::default(), 1, Random::new([1; 32])), Vec::new());
    assert_eq!(game.next_turn(&mut acting), 1);
    while let Some(seat) = acting.pop() {
        act(&mut game, seat, TESTBOT);
        game.next_turn(&mut acting);
    }
    assert_eq!((game.round, game.pieces), (10_000, vec![Piece { owner: 0, score: 10_000, freq: 10 }; 10]));
}

#[test]
fn freq_above_ten_gives_no_extra_turn() {
    let savers: Bot = |pieces, me| nudge(me, if pieces[me as usize].freq < 20 { Freq } else { Score }, Up);
    assert_eq!(play_forced(&[savers], false), [(9990, 20, 10_000)]);
}

#[test]
fn a_killer_cancels_a_testbot() {
    assert_eq!(play_forced(&[TESTBOT, |_, _| nudge(0, Score, Down)], false), [(0, 10, 10_000); 2]);
}

#[test]
fn a_score_may_be_negative() {
    assert_eq!(play_forced(&[|_, me| nudge(me, Score, Down)], false), [(-10_000, 10, 10_000)]);
}

#[test]
fn a_piece_acts_only_while_its_freq_is_above_the_draw() {
    assert_eq!(play_forced(&[SLOWS_THE_FIRST], false), [(0, 5, 5)]);
}

#[test]
fn a_change_counts_later_in_the_same_round() {
    assert_eq!(play_forced(&[TESTBOT, SLOWS_THE_FIRST], false), [(5, -9990, 5), (0, 10, 10_000)]);
    assert_eq!(play_forced(&[TESTBOT, SLOWS_THE_FIRST], true), [(4, -9990, 4), (0, 10, 10_000)]);
}

#[test]
fn a_fault_or_an_unknown_target_wastes_the_turn() {
    let mut game = Frequency::start(&Rules::default(), 2, Random::new([2; 32]));
    let before = game.pieces.clone();
    let at = |target| Reply::Action(nudge(target, Score, Up));
    for (reply, fouled) in [(at(-1), 1), (at(20), 1), (Reply::Fault(FaultKind::Trap), 0)] {
        let mut fouls = Fouls::default();
        game.apply(&[(Seat(0), reply)], &mut fouls);
        assert_eq!((&game.pieces, fouls.0.len()), (&before, fouled));
    }
}

#[test]
fn a_seat_ranks_by_its_best_piece() {
    let seats = vec![Seat(2), Seat(0), Seat(1)];
    let mut game = Frequency::with_owners(&Rules::default(), seats, &[0, 0, 1, 1, 2, 2], Random::new([0; 32]));
    for (piece, score) in game.pieces.iter_mut().zip([6, 6, -9, 7, 7, 0]) {
        piece.score = score;
    }
    let placings: Vec<_> = game.outcome().iter().map(|placing| (placing.score, placing.rank)).collect();
    assert_eq!(placings, [(7, 1), (7, 1), (6, 3)]);
    assert_eq!(Seat::all(3).map(|seat| game.public_number(seat)).collect::<Vec<_>>(), [1, 2, 0]);
}
