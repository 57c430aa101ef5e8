//! Who plays in the final.

use crate::store::{Finalist, Finalists, Store};
use crate::{Charter, Contest, Error, Listing, Phase, Result, State, Version};
use std::sync::Arc;

/// The final's entries as the rulings so far leave them.
#[derive(Clone, PartialEq)]
pub struct Lineup {
    pub finalists: Finalists,
    /// The names of those that have been disqualified since they were fixed.
    pub forfeiting: Vec<String>,
}

/// A suspended bot is left out like a disqualified one, and the results say so.
pub fn finalists_now(store: &Store) -> Result<Finalists> {
    let (playing, out): (Vec<_>, Vec<_>) = store.roster()?.into_iter().partition(|bot| bot.state == State::Active);
    let finalist = |bot: Listing| {
        let Version { digest, language, .. } = store.version(bot.id, bot.version)?;
        Ok(Finalist { name: bot.name, bot: bot.id, version: bot.version_id, digest, language })
    };
    let playing = playing.into_iter().map(finalist).collect::<Result<_>>()?;
    Ok(Finalists { playing, left_out: out.into_iter().map(|bot| bot.name).collect() })
}

/// Makes today's bots the finalists, unless they could not play a final.
pub fn fix_entries(charter: &Charter, store: &Store) -> Result<()> {
    let finalists = finalists_now(store)?;
    let playable = charter.terms.check_field(&charter.game, finalists.playing.len());
    playable.map_err(|why| Error::Unplayable(why.to_string()))?;
    store.set_fact(&finalists)
}

/// Records that entries have closed, and fixes them once every upload that arrived in time has had its trial.
pub async fn close(contest: &Arc<Contest>) -> Result<()> {
    let is_closing = |contest: &Contest, store: &Store| Ok(contest.life(store)?.phase == Phase::Closing);
    if !contest.transact(is_closing).await? {
        return Ok(());
    }
    if contest.transact(|_, store| Ok(store.life()?.is_open())).await? {
        contest.change(|contest, store| store.set_life(&contest.life(store)?)).await?;
        crate::log!("deadline_passed");
    }
    contest.uploads.emptied().await;
    contest
        .change(
            move |contest, store| {
                if is_closing(contest, store)? { fix_entries(&contest.charter, store) } else { Ok(()) }
            },
        )
        .await
}

impl Lineup {
    pub fn of(store: &Store) -> Result<Lineup> {
        let finalists = store.finalists()?.ok_or_else(|| Error::failed("the final has no list of entries"))?;
        let out = store.roster()?.into_iter().filter(|bot| bot.state == State::Disqualified);
        let forfeiting = out.map(|bot| bot.name).filter(|name| !finalists.left_out.contains(name)).collect();
        Ok(Lineup { finalists, forfeiting })
    }
}
