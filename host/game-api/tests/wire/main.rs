//! The steps that a plugin sends to the host: honest ones arrive whole, and no others do harm.

mod medley;
mod properties;

use arena_game_api::{Random, rulebook};
use medley::Medley;
use properties::{Host, check_damage, check_round_trip};

#[test]
fn a_step_is_read_as_it_was_written() {
    for seed in 0..20 {
        check_round_trip(rulebook::<Medley>, 1 + usize::from(seed % 5), seed);
    }
    check_round_trip(rulebook::<Medley>, 255, 0);
}

#[test]
fn a_damaged_answer_is_refused_or_gives_a_valid_step() {
    for seed in 0..10 {
        let recording = check_round_trip(rulebook::<Medley>, 1 + usize::from(seed % 5), seed);
        check_damage(&recording, 50, &mut Random::new([seed; 32]));
    }
}

#[test]
fn arbitrary_bytes_are_refused_or_give_a_valid_step() {
    let reader = check_round_trip(rulebook::<Medley>, 2, 0).reader;
    let mut random = Random::new([0; 32]);
    let mut accepted = 0;
    for _ in 0..50_000 {
        // Most are zeros, as few uniform bytes would get past the first length.
        let len = random.below(48);
        let byte = |_| if random.below(12) == 0 { (random.next_u32() as u8) >> random.below(8) } else { 0 };
        let bytes: Vec<_> = (0..len).map(byte).collect();
        accepted += u32::from(Host::new(reader.schema(), 2).read(&reader, &bytes).is_ok());
    }
    assert!(accepted > 100, "only {accepted} were accepted, so this shows little");
}

/// An answer in which one of two seats acts, with no fouls, and with its own page left as it was.
fn answer(seat: u8, shared_start: &[u8], changes: &[u32]) -> Vec<u8> {
    let run = |bytes: &[u8]| [&(bytes.len() as u32).to_le_bytes(), bytes].concat();
    let changes: Vec<_> = changes.iter().flat_map(|change| change.to_le_bytes()).collect();
    let (turn, fouls) = (1u32.to_le_bytes().to_vec(), 0u32.to_le_bytes().to_vec());
    [turn, run(&[seat]), fouls, run(shared_start), run(&changes), run(&[])].concat()
}

#[test]
fn a_change_that_the_copied_start_has_since_overwritten_does_not_reach_a_bot() {
    let reader = check_round_trip(rulebook::<Medley>, 2, 0).reader;
    let mut host = Host::new(reader.schema(), 2);
    let blank = host.step.views.shared.bytes().to_vec();
    let in_the_board = blank.len() as u32 - 4;
    host.read(&reader, &answer(0, &[], &[])).unwrap();
    host.read(&reader, &answer(1, &[], &[in_the_board << 8 | 7])).unwrap();
    // Seat 0 has not seen that change, and now the whole page is sent without it.
    host.read(&reader, &answer(0, &blank, &[])).unwrap();
}
