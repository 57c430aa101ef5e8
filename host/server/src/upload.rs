//! From an entrant's file to a version in play.

use crate::contest::Contest;
use crate::log::log;
use crate::name::Name;
use crate::queue::{Full, Ticket};
use crate::refusal::{Refusal, Result};
use crate::store::{Code, Kind, Listing, PersonId, State, Store};
use crate::worker::Job;
use arena_tournament::TrialReport;
use axum::http::StatusCode;
use std::sync::Arc;
use std::time::Duration;

/// An upload that has a place in the queue, and may now be read.
pub struct Upload {
    contest: Arc<Contest>,
    owner: PersonId,
    _place: Ticket<PersonId>,
}

impl Contest {
    pub fn count_upload(&self, person: PersonId) -> Result<()> {
        let most = self.charter.settings.limits.uploads_per_hour;
        let too_many = |wait| Refusal::too_often(format!("you have had your {most} uploads an hour"), wait);
        self.site.upload_rate.take(person).map_err(too_many)
    }
}

impl Upload {
    pub async fn begin(contest: Arc<Contest>, owner: PersonId) -> Result<Upload> {
        contest.check_open(&contest.transact(Store::stage).await?)?;
        contest.check_disk()?;
        let place = contest.uploads.join(owner).map_err(|full| match full {
            Full::ForAsker => Refusal::too_often("your last upload is still on trial", Duration::from_secs(5)),
            Full::ForEveryone => Refusal::busy("the queue of uploads is full", Duration::from_secs(30)),
        })?;
        contest.count_upload(owner)?;
        Ok(Upload { contest, owner, _place: place })
    }

    /// Without a `name`, the bot is called after its file. The answer is given only once the version is on disk.
    pub async fn enter(self, name: Option<&str>, file_name: &str, bytes: Vec<u8>) -> Result<(Listing, TrialReport)> {
        let (stem, extension) = file_name.rsplit_once('.').unwrap_or((file_name, ""));
        let (name, code) = (Name::parse(name.unwrap_or(stem))?, self.identify(extension, bytes)?);
        // Having arrived whole and in time, it goes ahead even if its sender does not wait.
        tokio::spawn(self.try_out(Arc::new(name), code)).await.map_err(Refusal::failure)?
    }

    fn identify(&self, extension: &str, bytes: Vec<u8>) -> Result<Code> {
        let charter = &self.contest.charter;
        let refuse = |message: &str, remedy: &str| {
            let help = format!("it takes {}, {remedy}", charter.extensions());
            Err(Refusal::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, message, help))
        };
        let build = "and compiles no source; `arena build` does";
        match Kind::ALL.into_iter().find(|kind| extension.eq_ignore_ascii_case(kind.extension())) {
            None => refuse("this contest does not take files of that kind", build),
            Some(kind) if !charter.accepted().any(|accepted| accepted == kind) => {
                refuse("this contest has no interpreter for that language", "so write the bot in another")
            }
            Some(Kind::Wasm) if !bytes.starts_with(b"\0asm") => refuse("the file is not a WebAssembly module", build),
            Some(kind) => Ok(Code { kind, bytes }),
        }
    }

    async fn try_out(self, name: Arc<Name>, code: Code) -> Result<(Listing, TrialReport)> {
        let (contest, owner) = (self.contest.clone(), self.owner);
        let (early, wanted) = (contest.clone(), name.clone());
        let check =
            move |store: &Store| early.check_open(&store.stage()?).and(find_room(&early, store, owner, &wanted));
        self.contest.transact(check).await?;

        let trial = Job::Trial { name: name.as_str().into(), code: code.clone() };
        let report: TrialReport = contest.trials.ask(trial).await?;
        if let Some(why) = &report.stalled {
            let message = format!("{} would stall the contest: {why}", name.as_str());
            let help = "`arena check` shows the same; code that misses the cache at every step is the usual cause";
            return Err(Refusal::new(StatusCode::UNPROCESSABLE_ENTITY, message, help));
        }
        let keep = move |store: &Store| {
            let id = find_room(&contest, store, owner, &name)?
                .map_or_else(|| store.add_bot(owner, &name), |bot| Ok(bot.id))?;
            store.add_version(id, &code, Some(&report))?;
            store.fit_code(owner, contest.charter.settings.limits.disk_per_person)?;
            Ok((store.bot(id)?, report))
        };
        let (bot, report) = self.contest.change(keep).await?;
        log!("uploaded", bot = bot.name, version = bot.version, language = bot.language, faults = report.fault_count);
        Ok((bot, report))
    }
}

/// The bot that an upload of this name would replace, or `None` if there is room for a new one.
fn find_room(contest: &Contest, store: &Store, owner: PersonId, name: &Name) -> Result<Option<Listing>> {
    if let Some(bot) = store.bot_called(owner, name)? {
        return check_changeable(&bot).map(|()| Some(bot));
    }
    let (each, all) = (contest.charter.settings.limits.bots_per_person, contest.charter.most_entries());
    if store.bots_of(owner)?.len() >= each {
        let help = "upload under the name of one of them to replace it, or withdraw one";
        return Err(Refusal::conflict(format!("you have your {each} bots already"), help));
    }
    if store.places_taken()? >= all {
        return Err(Refusal::conflict(format!("the contest has its {all} entries"), "ask the organiser for room"));
    }
    Ok(None)
}

pub fn check_changeable(bot: &Listing) -> Result<()> {
    match bot.state {
        State::Active | State::Suspended => Ok(()),
        State::Disqualified => Err(Refusal::conflict(format!("{} is disqualified", bot.name), "ask the organiser")),
        State::Withdrawn => Err(Refusal::conflict(format!("{} was withdrawn", bot.name), "upload it as a new bot")),
    }
}
