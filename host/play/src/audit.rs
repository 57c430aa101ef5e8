//! Checks a record against the rules, and against the same match played again.

use crate::{MatchSeed, Mismatch, Playback, Record, Result, Table};
use arena_game_api::{Reply, Seat, json};

/// Checks that the replies are a whole match under the rules, with the recorded result.
pub fn check(record: &Record, table: &Table, seed: &MatchSeed) -> Result<()> {
    let mut playback = Playback::start(table, seed, &record.replies)?;
    let mut moves = vec![0; table.seats];
    while !playback.is_over() {
        playback.advance(|seat, _| moves[seat.index()] += 1)?;
    }
    let turn = playback.step().turn;
    if playback.has_replies_left() {
        return Err(Mismatch::ExtraActions { turn }.into());
    }
    if record.seats.len() != table.seats {
        return Err(Mismatch::Seats { recorded: record.seats.len(), seats: table.seats }.into());
    }
    for (seat, placing) in Seat::all(table.seats).zip(playback.outcome()?) {
        let result = &record.seats[seat.index()];
        let (recorded, reached) = ((result.placing, result.moves), (placing, moves[seat.index()]));
        if recorded != reached {
            return Err(Mismatch::Result { turn, seat, recorded, reached }.into());
        }
    }
    Ok(())
}

/// Checks a record against that of the same match, just played again. The error names the first difference.
pub fn compare(record: &Record, again: &Record, table: &Table, seed: &MatchSeed) -> Result<()> {
    if record.replies != again.replies {
        compare_actions(record, again, table, seed)?;
    }
    check(record, table, seed)?;
    for (seat, (recorded, played)) in Seat::all(table.seats).zip(record.seats.iter().zip(&again.seats)) {
        let mismatch = if recorded.fuel != played.fuel {
            Mismatch::Fuel { seat, recorded: recorded.fuel, played: played.fuel }
        } else if recorded.faults != played.faults {
            Mismatch::Faults { seat, recorded: recorded.fault_count(), played: played.fault_count() }
        } else if recorded.stored != played.stored {
            Mismatch::Storage { seat }
        } else {
            continue;
        };
        return Err(mismatch.into());
    }
    if record == again { Ok(()) } else { Err(Mismatch::Encoding.into()) }
}

fn compare_actions(record: &Record, again: &Record, table: &Table, seed: &MatchSeed) -> Result<()> {
    let mut recorded = Playback::start(table, seed, &record.replies)?;
    let mut played = Playback::start(table, seed, &again.replies)?;
    while !recorded.is_over() {
        let turn = recorded.step().turn;
        let mut pairs = next_replies(&mut recorded, table)?.into_iter().zip(next_replies(&mut played, table)?);
        if let Some(((seat, recorded), (_, played))) = pairs.find(|(recorded, played)| recorded != played) {
            return Err(Mismatch::Action { turn, seat, recorded, played }.into());
        }
    }
    Ok(())
}

/// Plays one step, and gives its replies in words.
fn next_replies(playback: &mut Playback, table: &Table) -> Result<Vec<(Seat, String)>> {
    let mut replies = Vec::new();
    playback.advance(|seat, reply| replies.push((seat, describe(table, reply))))?;
    Ok(replies)
}

fn describe(table: &Table, reply: Reply<&[i32]>) -> String {
    match reply {
        Reply::Action(words) => {
            let mut text = Vec::new();
            json::write_action(&table.schema().action, words, &mut text);
            String::from_utf8_lossy(&text).into_owned()
        }
        Reply::Text(text) => format!("{:?}", String::from_utf8_lossy(&text)),
        Reply::Fault(kind) => format!("the fault {kind}"),
    }
}
