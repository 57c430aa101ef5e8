//! Brings a folder's forfeits into line with what its organiser now wants, before a run goes on.

use crate::{Cause, EntryIndex, Error, Field, Lane, MatchNumber, Result, Results, ResultsWriter, Schedule};
use arena_play::StorageScope;
use std::collections::HashSet;

/// Whether forfeits that no longer have a reason are lifted.
#[derive(Clone, Copy, PartialEq)]
pub enum Lifting {
    Allowed,
    Forbidden,
}

/// Makes the entries that are named in `disqualified` forfeit. Lifts any other disqualification, and any stall under a
/// shorter guard than the field's, and forgets the matches that may depend on those. Gives the names of the lifted.
pub fn apply(
    writer: &mut ResultsWriter,
    field: &Field,
    disqualified: &[String],
    lifting: Lifting,
) -> Result<Vec<String>> {
    let (tournament, former) = (&field.tournament, &writer.results.forfeits);
    let guard_ms = field.venue.guard.grace().as_millis() as u64;
    let mut forfeits = former.clone();
    forfeits.retain(|_, cause| match cause {
        _ if lifting == Lifting::Forbidden => true,
        Cause::Stalled { guard_ms: stopped_by, .. } => *stopped_by >= guard_ms,
        Cause::Disqualified => false,
    });
    for name in disqualified {
        forfeits.insert(tournament.entry_called(name).map_err(Error::UnknownEntry)?, Cause::Disqualified);
    }
    if forfeits == *former {
        return Ok(Vec::new());
    }
    let lifted: Vec<_> = former.keys().copied().filter(|entry| !forfeits.contains_key(entry)).collect();
    let outdated = if lifted.is_empty() { Vec::new() } else { depending_on(&lifted, &writer.results, field)? };
    writer.revise(forfeits, &outdated)?;
    Ok(lifted.into_iter().map(|entry| tournament.entries[entry].name.clone()).collect())
}

/// The matches that the `lifted` entries were absent from. Whoever met them there may now store something else, so
/// that bot's later matches in the lane go too. So do all later rounds, as they may now be drawn otherwise, and
/// whatever a longer run has left beyond today's schedule.
fn depending_on(lifted: &[EntryIndex], results: &Results, field: &Field) -> Result<Vec<MatchNumber>> {
    let storage_lasts = field.venue.conditions.storage == StorageScope::Tournament;
    let mut unsure: HashSet<(Lane, EntryIndex)> = HashSet::new();
    let mut outdated = Vec::new();
    let schedule = Schedule::of(results)?;
    let mut end = MatchNumber(schedule.total);
    for stage in schedule.stages {
        results.each_result(stage.numbers.clone(), |result| {
            let lane = stage.lane_of(result.number);
            let misses_one = result.absentees().any(|entry| lifted.contains(&entry));
            if misses_one || result.present().any(|entry| unsure.contains(&(lane, entry))) {
                outdated.push(result.number);
                let entries = result.seats.iter().map(|(entry, _)| *entry);
                unsure.extend(
                    entries.filter(|&entry| storage_lasts && field.bots[entry].can_store()).map(|entry| (lane, entry)),
                );
            }
        })?;
        if !outdated.is_empty() {
            end = stage.numbers.end;
            break;
        }
    }
    results.each_number(&(end..MatchNumber(u64::MAX)), |number| outdated.push(number))?;
    Ok(outdated)
}
