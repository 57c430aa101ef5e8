//! Reads the finished final.

use super::folder::results_in;
use crate::store::{Revelation, Store};
use crate::{Contest, Error, Result, Verdict};
use arena_tournament::{MatchNumber, Results, Standings};
use std::collections::HashMap;
use std::sync::Arc;

/// How many of each entry's matches are listed. Any other can be watched by its number.
const MATCHES_LISTED: usize = 10;

/// `None` while `final/results` is missing or lacks some matches.
pub fn read(contest: &Contest, store: &Store) -> Result<Option<Arc<Verdict>>> {
    let Some(results) = Results::open_if_any(&results_in(&contest.folder)).map_err(Error::failed)? else {
        return Ok(None);
    };
    let standings = Standings::of(&results).map_err(Error::failed)?;
    let Some(digest) = standings.digest else { return Ok(None) };
    let folder = results.folder.display();
    if let Some(Revelation { digest: published, .. }) = store.fact()?
        && published != digest
    {
        return Err(Error::Failed(format!(
            "{folder} has the digest {digest}, and {published} was published; put back the folder that was played then"
        )));
    }
    let mut matches = vec![Vec::new(); results.tournament.entries.len()];
    let listed = results.each_result(MatchNumber::first(standings.scheduled), |result| {
        for entry in result.present() {
            if matches[entry].len() < MATCHES_LISTED {
                matches[entry].push(result.number);
            }
        }
    });
    listed.map_err(Error::failed)?;
    let mut roster: HashMap<_, _> = store.roster()?.into_iter().map(|bot| (bot.name.clone(), bot)).collect();
    let bots: Option<_> = results.tournament.entries.iter().map(|entry| roster.remove(&entry.name)).collect();
    let bots = bots.ok_or_else(|| Error::Failed(format!("{folder} is not this contest's")))?;
    let revelation = Revelation { digest, edition: results.edition };
    Ok(Some(Arc::new(Verdict { revelation, standings, seeding: results.seeding.clone(), bots, matches })))
}
