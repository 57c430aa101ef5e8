//! What the organiser can do to a contest that is running.

use crate::store::Store;
use crate::{BotId, Contest, Error, Life, Person, PersonId, Phase, Result, Token, finale};
use std::sync::Arc;

#[derive(Clone, Copy, Debug)]
pub enum Ruling {
    Pause,
    Resume,
    Close,
    /// Once the entries are fixed, the bot keeps its seats in the final and forfeits them.
    Disqualify(BotId),
    /// Lifts a suspension too.
    Reinstate(BotId),
    Ban(PersonId),
    Unban(PersonId),
}

impl Contest {
    pub async fn rule(self: &Arc<Self>, ruling: Ruling) -> Result<()> {
        self.change(move |contest, store| {
            let (life, taken) = (contest.life(store)?, store.places_taken()?);
            if life.is_over() {
                return Err(Error::Over);
            }
            contest.carry_out(ruling, &life, store)?;
            let most = contest.charter.most_entries;
            if store.places_taken()? > most.max(taken) {
                return Err(Error::NoRoomToReturn(most));
            }
            // If that leaves too few, the list stands as it was, and whoever is out forfeits.
            if contest.list_follows_rulings(&life) {
                let _ = finale::fix_entries(&contest.charter, store);
            }
            Ok(())
        })
        .await
    }

    /// An organiser who knew the whole seed could choose a schedule by changing the list of entries. Without a public
    /// value they have always known it, so nothing is lost by letting rulings change the list until the final starts,
    /// here or elsewhere.
    fn list_follows_rulings(&self, life: &Life) -> bool {
        let has_started = life.phase != Phase::Fixed || finale::results_in(&self.folder).exists();
        !has_started && self.charter.terms.public_value.is_none()
    }

    fn carry_out(&self, ruling: Ruling, life: &Life, store: &Store) -> Result<()> {
        match ruling {
            Ruling::Pause => store.set_life(&Life { is_paused: true, ..life.clone() }),
            Ruling::Resume => store.set_life(&Life { is_paused: false, ..life.clone() }),
            Ruling::Close if life.has_fixed_entries() => Ok(()),
            Ruling::Close => store.advance_to(Phase::Closing),
            Ruling::Disqualify(id) => store.set_disqualified(store.bot(id)?.id, true),
            Ruling::Reinstate(id) => self.reinstate(id, life, store),
            Ruling::Ban(id) => store.set_banned(entrant(store, id)?.id, true),
            Ruling::Unban(id) => store.set_banned(entrant(store, id)?.id, false),
        }
    }

    fn reinstate(&self, id: BotId, life: &Life, store: &Store) -> Result<()> {
        let bot = store.bot(id)?;
        if store.person(bot.owner)?.is_some_and(|owner| owner.banned) {
            return Err(Error::OwnerBanned(bot.name));
        }
        let is_left_out = store.finalists()?.is_some_and(|finalists| finalists.left_out.contains(&bot.name));
        if is_left_out && !self.list_follows_rulings(life) {
            return Err(Error::NotAFinalist(bot.name));
        }
        store.set_stalled(bot.version_id, None)?;
        store.set_disqualified(id, false)
    }

    /// Gives an entrant a new token, for the organiser to pass on.
    pub async fn reset_token(self: &Arc<Self>, id: PersonId) -> Result<(Person, Token)> {
        self.transact(move |_, store| Ok((entrant(store, id)?, store.reset_token(id)?))).await
    }
}

fn entrant(store: &Store, id: PersonId) -> Result<Person> {
    store.person(id)?.filter(|person| !person.is_organiser()).ok_or_else(|| Error::Missing(format!("entrant {id}")))
}
