//! Shows a match to one asker, with the logs of only their own bots.

use crate::worker::{Job, Recording};
use crate::{Contest, Error, LadderNumber, Listing, Medium, Person, Result, Shown, finale};
use arena_tournament::MatchNumber;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MatchId {
    Ladder(LadderNumber),
    Final(MatchNumber),
}

impl Contest {
    pub async fn show(self: &Arc<Self>, id: MatchId, asker: Option<&Person>, medium: Medium) -> Result<Arc<Shown>> {
        let is_own = |bot: &Listing| asker.is_some_and(|asker| asker.is_privy_to(bot.owner));
        let own: Vec<_> = self.bots_in(id).await?.into_iter().filter(is_own).map(|bot| bot.name).collect();
        // What anyone may see is kept for a while, as a link may be passed around.
        let public_key = own.is_empty().then(|| format!("{id:?} {medium:?}"));
        if let Some(shown) = public_key.as_ref().and_then(|key| self.screenings.recall(key)) {
            return Ok(shown);
        }
        let recording = match id {
            MatchId::Ladder(number) => Recording::Replay(self.read(move |_, store| store.replay(number)).await?),
            MatchId::Final(number) => Recording::Results(finale::results_in(&self.folder), number),
        };
        let workers = match id {
            MatchId::Ladder(_) => &self.screenings.of_ladder,
            MatchId::Final(_) => &self.screenings.of_final,
        };
        let shown = Arc::new(workers.ask::<Shown>(Job::Show { recording, own, medium }, self).await?);
        public_key.into_iter().for_each(|key| self.screenings.keep(key, shown.clone()));
        Ok(shown)
    }

    /// The bots that played, and perhaps others. Refuses if the match cannot be shown.
    async fn bots_in(self: &Arc<Self>, id: MatchId) -> Result<Vec<Listing>> {
        match id {
            MatchId::Ladder(number) => match self.read(move |_, store| store.ladder_match(number)).await? {
                found if found.has_replay => Ok(found.seats.into_iter().map(|seat| seat.bot).collect()),
                _ => Err(Error::ReplayDropped(number)),
            },
            MatchId::Final(number) => match self.verdict() {
                Some(verdict) if number.0 < verdict.standings.matches => Ok(verdict.bots.clone()),
                _ => Err(Error::Missing(format!("match {number} of a finished final"))),
            },
        }
    }
}
