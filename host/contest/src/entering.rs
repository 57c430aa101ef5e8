//! What an entrant can do: sign up, upload bots, and choose which are in play.

use crate::store::Store;
use crate::worker::Job;
use crate::{BotId, Contest, Error, Full, Listing, Name, Person, PersonId, Result, State, Ticket, Token, log};
use arena_library::{BotFile, FileKind};
use arena_play::{Blob, Digest};
use arena_tournament::TrialReport;
use std::sync::Arc;

/// An upload that has arrived whole, and has a place in the queue. The final waits for it.
pub struct Upload {
    contest: Arc<Contest>,
    owner: PersonId,
    _place: Ticket<PersonId>,
}

impl Upload {
    /// Tries the bot out and puts it in play. Without a `name`, it is called after its file. The answer is given only
    /// once the version is on disk.
    pub async fn enter(self, name: Option<&str>, file_name: &str, bytes: Blob) -> Result<(Listing, TrialReport)> {
        let (stem, extension) = file_name.rsplit_once('.').unwrap_or((file_name, ""));
        let (name, file) = (Name::parse(name.unwrap_or(stem))?, self.contest.identify(extension, bytes)?);
        // It goes ahead even if its sender does not wait.
        let tried = tokio::spawn(async move {
            let Upload { contest, owner, _place } = self;
            contest.try_out(owner, name, file).await
        });
        tried.await.map_err(Error::failed)?
    }
}

impl Contest {
    pub async fn sign_up(self: &Arc<Self>, name: Name, invitation: &str) -> Result<(PersonId, Token)> {
        // Hashes are compared, so that the time taken tells nothing of a code.
        let hash = |code: &str| Digest::of(code.trim().as_bytes());
        let is_invited = |codes: &Vec<String>| codes.iter().any(|code| hash(code) == hash(invitation));
        if !self.charter.settings.invitations.as_ref().is_none_or(is_invited) {
            return Err(Error::NotInvited);
        }
        self.transact(move |contest, store| {
            contest.life(store)?.check_open()?;
            contest.check_disk()?;
            store.sign_up(&name, contest.charter.settings.limits.people)
        })
        .await
    }

    /// The old one stops working.
    pub async fn renew_token(self: &Arc<Self>, person: PersonId) -> Result<Token> {
        self.transact(move |_, store| store.reset_token(person)).await
    }

    /// Refuses now what would be refused later, so that nobody sends a large file in vain.
    pub async fn check_can_upload(self: &Arc<Self>, owner: PersonId) -> Result<()> {
        self.read(|contest, store| contest.life(store)?.check_open()).await?;
        self.check_disk()?;
        self.uploads.check(owner).map_err(queue_is_full)
    }

    pub fn queue_upload(self: &Arc<Self>, owner: PersonId) -> Result<Upload> {
        Ok(Upload { contest: self.clone(), owner, _place: self.uploads.join(owner).map_err(queue_is_full)? })
    }

    fn identify(&self, extension: &str, bytes: Blob) -> Result<BotFile> {
        let accepted = || self.charter.extensions();
        match FileKind::all().find(|kind| extension.eq_ignore_ascii_case(kind.extension())) {
            None => Err(Error::UnknownKind(accepted())),
            Some(kind) if self.charter.accepted().all(|other| other != kind) => Err(Error::NoInterpreter(accepted())),
            Some(FileKind::Module) if !bytes.starts_with(b"\0asm") => Err(Error::NotAModule(accepted())),
            Some(FileKind::Module) => Ok(BotFile { kind: FileKind::Module, bytes }),
            Some(FileKind::Script(language)) => BotFile::script(language, bytes, "the file").map_err(Error::Unfit),
        }
    }

    async fn try_out(self: Arc<Self>, owner: PersonId, name: Name, file: BotFile) -> Result<(Listing, TrialReport)> {
        let wanted = name.clone();
        let entries_with_it = self.transact(move |contest, store| {
            contest.life(store)?.check_open()?;
            let replaced = contest.find_room(store, owner, &wanted)?;
            Ok(store.places_taken()? + usize::from(replaced.is_none()))
        });
        let seats = self.charter.seats_among(entries_with_it.await?);
        let trial = Job::Trial { name: name.as_str().into(), file: file.clone(), seats };
        let turn = self.ledger.trial_turn(owner).await;
        let report: TrialReport = self.trials.ask(trial, &self).await?;
        drop(turn);
        if let Some(why) = report.stalled {
            return Err(Error::WouldStall { name: name.as_str().into(), why });
        }
        let keep = move |contest: &Contest, store: &Store| {
            let id = contest.find_room(store, owner, &name)?.map_or_else(|| store.add_bot(owner, &name), Ok)?;
            store.add_version(id, &file, Some(&report))?;
            store.fit_code(owner, contest.charter.settings.limits.disk_per_person)?;
            Ok((store.bot(id)?, report))
        };
        let (bot, report) = self.change(keep).await?;
        log!("uploaded", bot = bot.name, version = bot.version, language = bot.language, faults = report.fault_count);
        Ok((bot, report))
    }

    /// The bot that an upload of this name would replace, or `None` if there is room for a new one.
    fn find_room(&self, store: &Store, owner: PersonId, name: &Name) -> Result<Option<BotId>> {
        if let Some(bot) = store.bot_called(owner, name)? {
            return check_changeable(&bot).map(|()| Some(bot.id));
        }
        let (each, all) = (self.charter.settings.limits.bots_per_person, self.charter.most_entries);
        if store.bots_of(owner)?.len() >= each {
            return Err(Error::TooManyBots(each));
        }
        if store.places_taken()? >= all { Err(Error::TooManyEntries(all)) } else { Ok(None) }
    }

    pub async fn choose_version(self: &Arc<Self>, owner: PersonId, id: BotId, number: u32) -> Result<Listing> {
        let bot = self.alter(owner, id, move |store| store.choose_version(id, number)).await?;
        log!("version_chosen", bot = bot.name, version = number);
        Ok(bot)
    }

    pub async fn withdraw(self: &Arc<Self>, owner: PersonId, id: BotId) -> Result<Listing> {
        let bot = self.alter(owner, id, move |store| store.withdraw(id)).await?;
        log!("withdrawn", bot = bot.name);
        Ok(bot)
    }

    /// Makes a change to a bot that only its owner may, and only while entries are open.
    async fn alter(
        self: &Arc<Self>,
        owner: PersonId,
        id: BotId,
        change: impl FnOnce(&Store) -> Result<()> + Send + 'static,
    ) -> Result<Listing> {
        self.change(move |contest, store| {
            let bot = Some(store.bot(id)?).filter(|bot| bot.owner == owner).ok_or(Error::NotYours)?;
            contest.life(store)?.check_open().and(check_changeable(&bot))?;
            change(store)?;
            store.bot(id)
        })
        .await
    }

    /// Reads something of a bot that only its owner and the organiser may see.
    pub async fn confide<T: Send + 'static>(
        self: &Arc<Self>,
        asker: Person,
        id: BotId,
        read: impl FnOnce(&Store, Listing) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.read(move |_, store| match store.bot(id)? {
            bot if asker.is_privy_to(bot.owner) => read(store, bot),
            _ => Err(Error::NotYours),
        })
        .await
    }
}

fn queue_is_full(full: Full) -> Error {
    match full {
        Full::ForAsker => Error::StillOnTrial,
        Full::ForEveryone => Error::QueueFull,
    }
}

/// Whether its owner may replace or withdraw it, while entries are open.
pub fn check_changeable(bot: &Listing) -> Result<()> {
    match bot.state {
        State::Active | State::Suspended => Ok(()),
        State::Disqualified => Err(Error::Disqualified(bot.name.clone())),
        State::Withdrawn => Err(Error::Withdrawn(bot.name.clone())),
    }
}
