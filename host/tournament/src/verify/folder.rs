//! Checks a folder as a whole: against what was published of it, and against its own terms.

use super::{interpreters, matches};
use crate::{Archive, Discrepancy, Entry, Forfeit, Result, Totals};
use arena_library::Pins;
use arena_play::{Digest, Mismatch};
use std::collections::BTreeMap;

/// What the organiser made public. Without it, a folder can only be shown to agree with itself.
#[derive(Clone, Copy, Debug, Default)]
pub struct Published {
    pub commitment: Option<Digest>,
    pub digest: Option<Digest>,
}

#[derive(Debug, serde::Serialize)]
pub struct Verified {
    /// Matches checked against the schedule and their digests: all of them.
    pub matches: u64,
    /// Of those, how many were checked against the rules.
    pub sampled: u64,
    /// Whether those were also played again by the bots.
    pub with_bots: bool,
    pub digest: Option<Digest>,
    /// `None` if the seed is not a generated one.
    pub commitment: Option<Digest>,
    pub public_value: Option<String>,
    pub entries: Vec<Entry>,
    /// By the name of each script entry, the language of the interpreter that it ran on, where the folder shows that.
    pub languages: BTreeMap<String, String>,
    /// They are taken as recorded. Nobody can check afterwards that a bot was too slow.
    pub forfeits: Vec<Forfeit>,
    /// The interpreters that scripts ran on, and that the terms left to the organiser.
    pub unpinned_interpreters: Pins,
}

impl Archive {
    /// With `sample`, only so many matches are played again. `progress` is told how many are checked, and of how many.
    pub fn verify(
        &self,
        published: Published,
        sample: Option<u64>,
        jobs: Option<usize>,
        progress: &dyn Fn(u64, u64),
    ) -> Result<Verified> {
        let (tournament, seeding) = (&self.results.tournament, &self.results.seeding);
        let commitment = tournament.terms.commitment(&seeding.secret);
        if published.commitment.is_some_and(|published| Some(published) != commitment) {
            return Err(Discrepancy::Commitment.into());
        }
        self.check_terms_were_kept()?;
        self.results.check_intact()?;
        let unpinned_interpreters = interpreters::check(&self.results, published.commitment.is_some())?;

        let total = self.schedule.total;
        let (sampled, with_bots) = (sample.map_or(total, |sample| sample.min(total)), self.check_can_play().is_ok());
        matches::check(self, sampled, with_bots, jobs, progress)?;
        let Totals { digest, forfeits, .. } = Totals::of(&self.results, |_| ())?;
        if let Some((published, found)) = published.digest.zip(digest).filter(|(published, found)| published != found) {
            return Err(arena_play::Error::from(Mismatch::PublishedDigest { found, published }).into());
        }
        if !self.results.is_export {
            self.check_can_play()?;
        }
        let languages = interpreters::languages(tournament, &unpinned_interpreters);
        let (public_value, entries) = (seeding.public_value.clone(), tournament.entries.clone());
        Ok(Verified {
            matches: total,
            sampled,
            with_bots,
            digest,
            commitment,
            public_value,
            entries,
            languages,
            forfeits,
            unpinned_interpreters,
        })
    }

    fn check_terms_were_kept(&self) -> Result<(), Discrepancy> {
        let (terms, entries) = (&self.results.tournament.terms, &self.results.tournament.entries);
        if terms.public_value.is_some() != self.results.seeding.public_value.is_some() {
            return Err(Discrepancy::PublicValue);
        }
        if terms.rank_by != self.venue.table.game.about().rank_by {
            return Err(Discrepancy::Ranking);
        }
        let has_other_limits = |entry: &&Entry| {
            entry.fingerprint.limits != terms.conditions.limits_for(entry.fingerprint.script.is_some())
        };
        entries
            .iter()
            .find(has_other_limits)
            .map_or(Ok(()), |entry| Err(Discrepancy::Limits { entry: entry.name.clone() }))
    }
}
