//! The organiser starts a final that waits.

use super::{entries, folder};
use crate::{Contest, Error, Phase, Result};
use arena_tournament::{Results, Seeding};
use std::sync::Arc;

impl Contest {
    /// The public value cannot be changed afterwards.
    pub async fn start_final(self: &Arc<Self>, public_value: &str) -> Result<()> {
        // The entries must be fixed before the value is known here.
        entries::close(self).await?;
        let given = public_value.to_string();
        self.change(move |contest, store| match contest.life(store)?.phase {
            Phase::Open | Phase::Closing => Err(Error::StillOpen),
            Phase::Fixed => store.advance_to(Phase::Final { public_value: contest.accept(&given)? }),
            Phase::Final { public_value } if public_value == contest.as_public_value(&given)? => Ok(()),
            Phase::Final { .. } => Err(Error::PublicValueIsSet),
            Phase::Over { .. } => Err(Error::Over),
        })
        .await
    }

    fn as_public_value(&self, given: &str) -> Result<Option<String>> {
        match Seeding::new(&self.charter.terms, self.charter.secret.clone(), Some(given)) {
            Ok(seeding) => Ok(seeding.public_value),
            Err(arena_tournament::Error::NeedsPublicValue(source)) => Err(Error::NeedsPublicValue(source)),
            Err(_) => Err(Error::NoPublicValue),
        }
    }

    /// A slip in the value must not shut out results that were played elsewhere.
    fn accept(&self, given: &str) -> Result<Option<String>> {
        let given = self.as_public_value(given)?;
        let played = Results::open(&folder::results_in(&self.folder))
            .ok()
            .and_then(|results| results.seeding.public_value.clone());
        match played.zip(given.clone()) {
            Some((played, given)) if played != given => Err(Error::PlayedWithOtherValue { played, given }),
            _ => Ok(given),
        }
    }
}
