//! What is settled when the server starts: the terms, the secret seed and the commitment to both.

use crate::Plan;
use crate::name::Name;
use crate::settings::Settings;
use crate::store::{Code, Fact, Kind, PersonId, Store};
use arena_kit::script::{self, ScriptLanguage};
use arena_play::{Digest, Error, Game, Result, Seed};
use arena_tournament::{Format, Terms, TournamentFile};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::collections::HashSet;
use toml::Table;

/// So that the final can use that many cores or machines, even if every bot keeps storage.
const LANES: u32 = 16;
/// What the published tournament file calls the game's plugin.
pub const PLUGIN_FILE: &str = "game.wasm";

pub struct Charter {
    pub name: String,
    pub settings: Settings,
    pub game: Game,
    pub terms: Terms,
    pub secret: Seed,
    pub commitment: Digest,
    /// A tournament file with these terms, which names no entries and holds nothing private.
    pub file: Table,
}

#[derive(Serialize, Deserialize)]
struct Promise {
    secret: Seed,
    commitment: Digest,
    /// Only to say what differs, when something does.
    terms: Value,
}

impl Fact for Promise {
    const KEY: &str = "promise";
}

/// The deadline at the last start.
#[derive(Serialize, Deserialize)]
struct Deadline(Option<Timestamp>);

impl Fact for Deadline {
    const KEY: &str = "deadline";
}

impl Charter {
    pub fn read_settings(file: &TournamentFile) -> Result<Settings> {
        #[derive(Deserialize)]
        struct Keys {
            #[serde(default)]
            contest: Settings,
        }
        Ok(file.section::<Keys>()?.contest)
    }

    /// The organiser may change the terms freely until someone has signed up or entries have closed, and from then on not at all.
    pub fn settle(plan: &Plan, settings: Settings, store: &Store) -> Result<Charter> {
        let (mut terms, file) = (plan.terms.clone(), plan.file.section::<Table>()?);
        if terms.format == Format::Gauntlet {
            return Err(Error::input("a gauntlet ranks one challenger, not a contest", "choose another `format`"));
        }
        if !file.contains_key("lanes") {
            terms.lanes = LANES;
        }
        let promise = store.fact::<Promise>()?;
        check_deadline(settings.deadline, promise.is_none(), store)?;
        let has_contestants = !store.contestants()?.is_empty();
        let is_binding = has_contestants || store.stage()?.closed;
        for language in ScriptLanguage::ALL {
            pin_interpreter(&mut terms, language, store, is_binding)?;
        }
        let secret = promise.as_ref().map_or_else(Seed::generate, |promise| Ok(promise.secret.clone()))?;
        let (commitment, described) = (terms.commitment(&secret)?, json!(terms));
        match promise.filter(|made| made.commitment != commitment) {
            Some(made) if is_binding => {
                let mut keys = described.as_object().into_iter().flatten();
                let key = keys.find(|(key, value)| made.terms[key] != **value).map_or("the file", |(key, _)| key);
                let bound = if has_contestants { "people have signed up" } else { "entries have closed" };
                return Err(Error::input(
                    format!("{bound} under a commitment to other terms: `{key}` differs"),
                    "put it back as it was, or start another contest with --out",
                ));
            }
            Some(_) => store.forget_ladder()?,
            None => {}
        }
        store.set_fact(&Promise { secret: secret.clone(), commitment, terms: described })?;
        let name = settings.name.clone().unwrap_or_else(|| format!("The {} contest", terms.game.name));
        let file = published(file, &terms, &plan.game)?;
        Ok(Charter { name, settings, game: plan.game.clone(), terms, secret, commitment, file })
    }

    /// What may be uploaded: modules, and scripts for which the contest has an interpreter.
    pub fn accepted(&self) -> impl Iterator<Item = Kind> {
        let can_run = |language: ScriptLanguage| self.terms.interpreters.contains_key(language.name());
        Kind::ALL.into_iter().filter(move |kind| kind.script().is_none_or(can_run))
    }

    /// Such as `.wasm, .js`.
    pub fn extensions(&self) -> String {
        self.accepted().map(|kind| format!(".{}", kind.extension())).collect::<Vec<_>>().join(", ")
    }

    /// If the final seats everyone at one table, the table sets a limit too.
    pub fn most_entries(&self) -> usize {
        let most = self.settings.limits.entries;
        let is_one_table = self.terms.format == Format::FreeForAll && self.terms.seats.is_none();
        if is_one_table { most.min(*self.game.about().seats.end()) } else { most }
    }

    /// As many as in the final, or as near to that as there are entries for.
    pub fn ladder_seats(&self, entries: usize) -> Option<usize> {
        let allowed = &self.game.about().seats;
        Some(self.terms.seats_for(entries).min(entries).min(*allowed.end()))
            .filter(|seats| *seats >= 2.max(*allowed.start()))
    }
}

/// Closing entries and revealing the seed cannot be undone, so a new date may neither cause that nor seem to undo it.
fn check_deadline(deadline: Option<Timestamp>, is_new_contest: bool, store: &Store) -> Result<()> {
    let is_changed = store.fact()?.map_or(is_new_contest, |Deadline(former)| former != deadline);
    let is_closed = store.stage()?.closed;
    match deadline.filter(|_| is_changed) {
        Some(deadline) if deadline <= Timestamp::now() && !is_closed => Err(Error::input(
            format!("`contest.deadline` has been set to {deadline}, which has passed"),
            "correct it; to close entries now, use the organiser's page",
        )),
        Some(deadline) if deadline > Timestamp::now() && is_closed => Err(Error::input(
            format!("entries have closed, and moving `contest.deadline` to {deadline} does not open them again"),
            "put it back or remove it, or start another contest with --out",
        )),
        _ => Ok(store.set_fact(&Deadline(deadline))?),
    }
}

/// The contest keeps its own copy, so that installing another on this machine changes nothing for the entrants.
fn pin_interpreter(terms: &mut Terms, language: ScriptLanguage, store: &Store, is_binding: bool) -> Result<()> {
    let name = language.name();
    if !is_binding && let Ok(installed) = script::interpreter(language) {
        store.set_interpreter(language, &installed)?;
    }
    let kept = store.interpreter(language)?.map(|module| Digest::of(&module));
    if let Some(wanted) = terms.interpreters.get(name).filter(|wanted| Some(**wanted) != kept) {
        let message = format!("the file names the {name} interpreter {wanted}, which is not the one that is here");
        return Err(Error::input(message, "install it with `arena interpreter install`, or remove the key"));
    }
    terms.interpreters.extend(kept.map(|digest| (name.into(), digest)));
    Ok(())
}

fn published(mut file: Table, terms: &Terms, game: &Game) -> Result<Table> {
    let convert = |value: Value| toml::Value::try_from(value).map_err(|why| Error::failure(why.to_string()));
    file.retain(|key, _| !["contest", "bots"].contains(&key));
    file.insert("lanes".into(), terms.lanes.into());
    file.insert("interpreters".into(), convert(json!(terms.interpreters))?);
    if game.plugin.is_some() {
        file.insert("game".into(), PLUGIN_FILE.into());
    }
    let rules = file.get_mut("rules").and_then(toml::Value::as_table_mut).into_iter().flatten();
    for (key, value) in rules.filter(|(key, _)| game.about().file_rules.contains(key)) {
        *value = convert(terms.rules[key].clone())?;
    }
    Ok(file)
}

/// Makes the organiser's bots those that the tournament file lists.
pub fn enter_house_bots(plan: &Plan, store: &Store) -> Result<()> {
    let mut listed = HashSet::new();
    for bot in &plan.house {
        let name = Name::parse(&bot.name).map_err(|refusal| refusal.error.within("`[[bots]]`"))?;
        let kind = Kind::ALL.into_iter().find(|kind| kind.script() == bot.language).unwrap_or(Kind::Wasm);
        let code = Code { kind, bytes: bot.code.to_vec() };
        let known = store.bot_called(PersonId::ORGANISER, &name)?;
        let id = known.as_ref().map_or_else(|| store.add_bot(PersonId::ORGANISER, &name), |known| Ok(known.id))?;
        if !listed.insert(id) {
            return Err(Error::input(format!("two entries are called `{}`", bot.name), "give one another `name`"));
        }
        if known.map(|known| store.code(known.version_id)).transpose()?.is_none_or(|kept| kept.bytes != code.bytes) {
            store.add_version(id, &code, None)?;
        }
    }
    let mut unlisted = store.bots_of(PersonId::ORGANISER)?.into_iter().filter(|bot| !listed.contains(&bot.id));
    Ok(unlisted.try_for_each(|bot| store.withdraw(bot.id))?)
}
