//! What all of a folder's matches add up to, apart from who won them.

use crate::{Forfeit, MatchNumber, MatchResult, Result, Results, forfeit};
use arena_play::Digest;

pub struct Totals {
    pub matches: u64,
    pub moves: u64,
    /// Once no match is missing: of the tournament's identity, each match's digest in order, and any forfeits.
    pub digest: Option<Digest>,
    pub forfeits: Vec<Forfeit>,
}

impl Totals {
    /// Each match is shown to `visit` on the way.
    pub fn of(results: &Results, mut visit: impl FnMut(&MatchResult)) -> Result<Totals> {
        let tournament = &results.tournament;
        let (mut matches, mut moves, mut absences) = (0, 0, vec![0; tournament.entries.len()]);
        let mut digest = blake3::Hasher::new();
        digest.update(&tournament.identity().0);
        results.each_result(MatchNumber::first(tournament.total_matches()), |result| {
            digest.update(&result.digest.0);
            matches += 1;
            moves += result.seats.iter().map(|(_, seat)| u64::from(seat.moves)).sum::<u64>();
            result.absentees().for_each(|entry| absences[entry] += 1);
            visit(result);
        })?;
        forfeit::digest(&results.forfeits).iter().for_each(|forfeits| _ = digest.update(&forfeits.0));
        let digest = (matches == tournament.total_matches()).then(|| digest.finalize().into());
        let forfeits = results.forfeits.iter().map(|(&entry, cause)| Forfeit {
            bot: tournament.entries[entry].name.clone(),
            cause: cause.clone(),
            absences: absences[entry],
        });
        Ok(Totals { matches, moves, digest, forfeits: forfeits.collect() })
    }
}
