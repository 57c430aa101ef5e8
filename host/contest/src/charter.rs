//! What is settled when a contest starts: the terms, the secret seed and the commitment to both.

use crate::store::{Deadline, Promise, Store};
use crate::{Error, Settings, StartError};
use arena_kit::Language;
use arena_library::{FileKind, Interpreters};
use arena_play::{Blob, Digest, Game, Guard, Seed, Venue};
use arena_tournament::{Defaults, Draft, Invalid, Terms, TournamentFile};
use jiff::Timestamp;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::time::Duration;

/// So that the final can use that many cores or machines, even if every bot keeps storage.
const LANES: u32 = 16;

type Result<T> = std::result::Result<T, StartError>;

pub struct Charter {
    pub name: String,
    pub settings: Settings,
    pub game: Game,
    pub terms: Terms,
    pub commitment: Digest,
    /// What the settings allow and the final can play.
    pub most_entries: usize,
    pub(crate) secret: Seed,
    pub(crate) defaults: Defaults,
    pub(crate) guard: Duration,
    /// The contest's own copies, so that installing another on this machine changes nothing for the entrants.
    pub(crate) interpreters: BTreeMap<Language, Blob>,
}

impl Charter {
    /// The organiser may change the terms freely until someone has signed up or entries have closed, and from then on
    /// not at all.
    pub(crate) fn settle(file: &TournamentFile, game: Game, settings: Settings, store: &Store) -> Result<Charter> {
        let promise = store.fact::<Promise>()?;
        check_deadline(settings.deadline, promise.is_none(), store)?;
        let has_entrants = !store.entrants()?.is_empty();
        // A promise that could never be kept binds nobody.
        let promised = promise.as_ref().and_then(|promise| playable_terms(promise, &game));
        let life = store.life()?.under(settings.deadline);
        let binding = promised.filter(|_| has_entrants || !life.is_open());

        let defaults = match (promise.as_ref().and_then(|promise| promise.defaults.clone()), &binding) {
            (_, None) => Defaults { lanes: LANES, ..Defaults::of(&game) },
            (Some(recorded), Some(_)) => recorded,
            (None, Some(terms)) => Defaults { lanes: LANES, ..Defaults::of_first_release(&game, terms) },
        };
        let interpreters = keep_interpreters(file, store, binding.is_some())?;
        let pins = interpreters.iter().map(|(language, module)| (language.name().into(), module.digest())).collect();
        let draft = Draft { interpreters: pins, ..file.draft(&game, &defaults)? };
        let terms = Terms::new(draft, &game).map_err(|invalid| file.locate(invalid))?;
        if terms.format.has_challenger() {
            return Err(StartError::HasChallenger(terms.format));
        }
        if let Some(promised) = &binding {
            // Release 0.1.0 could take more entries than its final had matches for. Then `matches` may be raised.
            let field = promised.check_field(&game, store.places_taken()?);
            let may_lengthen = matches!(field, Err(Invalid::TooFewMatches { .. })) && !life.is_over();
            let matches = if may_lengthen { terms.matches.max(promised.matches) } else { promised.matches };
            let allowed = Terms::try_from(Draft { matches, ..Draft::clone(promised) }).map_err(StartError::below)?;
            if let Some(key) = allowed.difference(&terms) {
                return Err(StartError::OtherTerms { key, has_entrants });
            }
        }

        let secret = promise.as_ref().map_or_else(Seed::generate, |promise| Ok(promise.secret.clone()));
        let secret = secret.map_err(StartError::below)?;
        let commitment = terms.commitment(&secret).ok_or_else(|| Error::failed("the contest's seed is damaged"))?;
        if binding.is_none() && promise.is_some_and(|former| former.commitment != commitment) {
            store.forget_ladder()?;
        }
        let (kept_terms, kept_defaults) = (serde_json::json!(terms), Some(defaults.clone()));
        store.set_fact(&Promise { secret: secret.clone(), commitment, terms: kept_terms, defaults: kept_defaults })?;
        Ok(Charter {
            name: settings.name.clone().unwrap_or_else(|| format!("The {} contest", game.id.name)),
            most_entries: settings.limits.entries.min(terms.most_entries(&game)),
            settings,
            game,
            terms,
            commitment,
            secret,
            defaults,
            guard: file.guard(),
            interpreters,
        })
    }

    /// What may be uploaded: modules, and scripts for which the contest has an interpreter.
    pub fn accepted(&self) -> impl Iterator<Item = FileKind> {
        std::iter::once(FileKind::Module).chain(self.interpreters.keys().copied().map(FileKind::Script))
    }

    /// Such as `.wasm, .js`.
    pub fn extensions(&self) -> String {
        self.accepted().map(|kind| format!(".{}", kind.extension())).collect::<Vec<_>>().join(", ")
    }

    /// The final's table, if it were played by so many entries, or by as many more as it needs.
    pub(crate) fn seats_among(&self, entries: usize) -> usize {
        self.terms.seats_for(
            entries.clamp(
                self.terms.least_entries(&self.game),
                self.most_entries.max(self.terms.least_entries(&self.game)),
            ),
        )
    }

    /// The final's table, or as near to that as there are entries for. `None` if the game needs more.
    pub(crate) fn ladder_seats(&self, entries: usize) -> Option<usize> {
        Some(self.seats_among(entries).min(entries)).filter(|seats| *seats >= 2.max(*self.game.about().seats.start()))
    }

    /// Where the smallest final would be played.
    pub(crate) fn venue(&self) -> Result<Venue> {
        self.terms
            .venue(&self.game, self.terms.least_entries(&self.game), Guard::new(self.guard))
            .map_err(StartError::below)
    }

    /// Whether the final starts only when the organiser says.
    pub fn final_awaits_organiser(&self) -> bool {
        self.settings.is_final_manual || self.terms.public_value.is_some()
    }
}

/// Another game cannot judge them, so then they are taken to be playable if they are well formed.
fn playable_terms(promise: &Promise, game: &Game) -> Option<Terms> {
    let terms = Terms::deserialize(&promise.terms).ok()?;
    if terms.game == game.id { Terms::new(Draft::clone(&terms), game).ok() } else { Some(terms) }
}

/// Closing entries and revealing the seed cannot be undone, so a new date may neither cause that nor seem to undo it.
fn check_deadline(deadline: Option<Timestamp>, is_new_contest: bool, store: &Store) -> Result<()> {
    let is_changed = store.fact()?.map_or(is_new_contest, |Deadline(former)| former != deadline);
    let is_open = store.life()?.is_open();
    match deadline.filter(|_| is_changed) {
        Some(deadline) if deadline <= Timestamp::now() && is_open => Err(StartError::DeadlinePassed(deadline)),
        Some(deadline) if deadline > Timestamp::now() && !is_open => Err(StartError::DeadlineReopens(deadline)),
        _ => Ok(store.set_fact(&Deadline(deadline))?),
    }
}

/// Until the terms are binding, an interpreter that is installed on this machine replaces the contest's.
fn keep_interpreters(file: &TournamentFile, store: &Store, is_binding: bool) -> Result<BTreeMap<Language, Blob>> {
    let (pinned, mut kept) = (Interpreters::pinned(file.pins()), BTreeMap::new());
    for language in Language::scripts() {
        if !is_binding && let Some(installed) = Interpreters::installed(language).map_err(StartError::below)? {
            store.set_interpreter(language, &installed)?;
        }
        let module = store.interpreter(language)?;
        pinned.check(language, module.as_ref()).map_err(StartError::below)?;
        kept.extend(module.map(|module| (language, module)));
    }
    Ok(kept)
}
