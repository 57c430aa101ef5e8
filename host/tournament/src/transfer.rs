//! Moves matches between folders: merging shards, and exporting for publication.

use crate::results::Facts;
use crate::{Error, MatchNumber, Result, Results, ResultsWriter, Schedule};
use arena_play::Blob;
use std::collections::BTreeMap;
use std::path::Path;

/// Gathers shards into `folder`, which may hold some of the tournament already. Unless that completes the tournament,
/// or one of its stages, nothing is changed.
pub fn merge(shards: &[Results], folder: &Path) -> Result<ResultsWriter> {
    let first = shards.first().ok_or(Error::NoShards)?;
    first.check_has_bots()?;
    for shard in shards {
        if shard.folder.canonicalize().ok() == folder.canonicalize().ok() {
            return Err(Error::MergesIntoItself(folder.into()));
        }
        if shard.tournament.terms.matches != first.tournament.terms.matches {
            return Err(Error::Foreign { folder: shard.folder.clone(), difference: "`matches` differs".into() });
        }
    }
    let codes = first.codes(&first.tournament.everyone())?;
    let plugin = first.plugin()?;
    let blobs = codes.iter().flat_map(|code| std::iter::once(&code.module).chain(&code.script)).chain(&plugin);
    let mut facts = Facts::clone(first);
    facts.forfeits = shards.iter().rev().flat_map(|shard| shard.forfeits.clone()).collect();
    ResultsWriter::open(folder, facts, blobs, |writer| {
        shards.iter().try_for_each(|shard| writer.copy_from(shard, u64::MAX))?;
        check_no_gap(&writer.results)
    })
}

fn check_no_gap(results: &Results) -> Result<()> {
    let schedule = Schedule::of(results)?;
    let mut stored = 0;
    results.each_number(&MatchNumber::first(schedule.total), |_| stored += 1)?;
    let ends_a_stage = |number| schedule.stages.iter().any(|stage| stage.numbers.end == number);
    match results.first_missing()? {
        Some(number) if number.0 != stored || !ends_a_stage(number) => {
            Err(Error::Gap { number, stored, drawn: schedule.drawn() })
        }
        _ => Ok(()),
    }
}

/// Writes a copy that anyone can check against the rules, with no bots and no storage. It reveals the seed.
pub fn export(results: &Results, folder: &Path) -> Result<()> {
    if let Some(number) = results.first_missing()? {
        return Err(Error::Unfinished(number));
    }
    if arena_disk::is_occupied(folder) {
        return Err(Error::NotEmpty(folder.into()));
    }
    let mut facts = Facts::clone(results);
    facts.is_export = true;
    let blobs = [results.plugin()?.into_iter().collect(), unpinned_interpreters(results)?].concat();
    let total = results.tournament.total_matches();
    ResultsWriter::open(folder, facts, &blobs, |writer| writer.copy_from(results, total)).map(drop)
}

/// Where the terms pin some languages, only the module itself can show that it is the interpreter of another.
fn unpinned_interpreters(results: &Results) -> Result<Vec<Blob>> {
    let pins = &results.tournament.terms.interpreters;
    let scripts = results.tournament.entries.iter().filter(|entry| entry.fingerprint.script.is_some());
    let mut owners: BTreeMap<_, _> = scripts.map(|entry| (entry.fingerprint.module, &entry.name)).collect();
    owners.retain(|module, _| !pins.is_empty() && pins.values().all(|pin| pin != module));
    owners.into_iter().map(|(module, owner)| results.blob(module, owner)).collect()
}
