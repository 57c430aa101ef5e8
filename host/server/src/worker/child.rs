//! The inside of a worker.

use super::job::{Brief, Job, Outcome, Reply, frame};
use crate::store::{BotId, Code, Finished, Store, VersionId};
use arena_kit::script::ScriptLanguage;
use arena_play::{
    Bot, BotCode, Detail, Error, Game, Guard, Match, MatchSeed, Replay, Result, Sandbox, SeatDetail, Settings,
    Unfinished,
};
use arena_tournament::{Archive, StorageScope, Submission, Terms, Trial, TrialReport};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::collections::HashMap;
use std::io::{self, Read, Write};
use std::sync::{Arc, mpsc};

/// Past one of these, the bots that are ready to play are forgotten, and come from the disk's cache again.
const MAX_LOADED: usize = 512;
const MAX_LOADED_BYTES: usize = 128 << 20;
/// What a ladder's replay keeps for each seat, so that one noisy bot cannot crowd out everyone's replays.
const MAX_LOG: usize = 64 << 10;
const MAX_FAULTS: usize = 100;

pub(super) struct Workshop {
    pub brief: Brief,
    pub terms: Terms,
    pub game: Game,
    pub settings: Settings,
    pub store: Store,
    /// The final, once a match of it has been asked for. By then it cannot change.
    pub archive: Option<Archive>,
    interpreters: HashMap<ScriptLanguage, Arc<[u8]>>,
    /// With the number of seats that it has room for.
    sandbox: Option<(usize, Sandbox)>,
    loaded: HashMap<VersionId, Bot>,
}

/// Does jobs from standard input until the server goes. The calling thread needs a stack of
/// [`THREAD_STACK`](arena_play::THREAD_STACK) bytes. `settings` is for a plugin's referees.
pub fn work(settings: Settings) -> Result<()> {
    // If memory runs out, the kernel should take a worker and leave the site.
    let _ = std::fs::write("/proc/self/oom_score_adj", "1000");
    let mut workshop = Workshop::new(receive().map_err(|why| Error::failure(format!("no brief: {why}")))?, settings)?;
    let (sender, jobs) = mpsc::channel();
    // Listening even in mid-job, so as not to outlive a server that was killed.
    std::thread::spawn(move || {
        while receive().is_ok_and(|job| sender.send(job).is_ok()) {}
        std::process::exit(0)
    });
    for job in jobs {
        match job {
            Job::Trial { name, code } => answer(workshop.try_out(name, code)),
            Job::Match { seed, seats } => answer(workshop.play(seed, &seats)),
            Job::Show { source, own, medium } => answer(workshop.show(source, &own, medium)),
            Job::Final { finalists, seeding, jobs } => answer(workshop.play_final(finalists, seeding, jobs)),
        }
    }
    Ok(())
}

fn receive<T: DeserializeOwned>() -> io::Result<T> {
    let mut length = [0; 4];
    io::stdin().read_exact(&mut length)?;
    let mut message = vec![0; u32::from_le_bytes(length) as usize];
    io::stdin().read_exact(&mut message)?;
    postcard::from_bytes(&message).map_err(io::Error::other)
}

/// If the server has gone, the listening thread ends the process.
pub(super) fn send(reply: &Reply<impl Serialize>) {
    let mut output = io::stdout().lock();
    let _ = output.write_all(&frame(reply)).and_then(|()| output.flush());
}

fn answer(result: Result<impl Serialize>) {
    send(
        &result.map_or_else(|Error { message, help, is_input }| Reply::Failed { message, help, is_input }, Reply::Done),
    )
}

impl Workshop {
    fn new(brief: Brief, settings: Settings) -> Result<Workshop> {
        let terms: Terms = serde_json::from_str(&brief.terms).map_err(|why| Error::failure(why.to_string()))?;
        let game = Game::recall(&terms.game, brief.plugin.as_deref(), &settings)?;
        let (store, interpreters) = (Store::reader(&brief.folder)?, HashMap::new());
        Ok(Workshop {
            brief,
            terms,
            game,
            settings,
            store,
            archive: None,
            interpreters,
            sandbox: None,
            loaded: HashMap::new(),
        })
    }

    pub fn submission(&mut self, name: String, code: Code) -> Result<Submission> {
        let code = match code.kind.script() {
            Some(language) => BotCode { module: self.interpreter(language)?, script: Some(code.bytes.into()) },
            None => BotCode { module: code.bytes.into(), script: None },
        };
        Ok(Submission { label: name.clone(), name, code })
    }

    fn interpreter(&mut self, language: ScriptLanguage) -> Result<Arc<[u8]>> {
        if !self.interpreters.contains_key(&language) {
            let missing = || Error::failure(format!("the contest has no {} interpreter", language.name()));
            self.interpreters.insert(language, self.store.interpreter(language)?.ok_or_else(missing)?.into());
        }
        Ok(self.interpreters[&language].clone())
    }

    fn try_out(&mut self, name: String, code: Code) -> Result<TrialReport> {
        let bot = self.submission(name, code)?;
        let opponent = |(name, module): &(String, Vec<u8>)| Submission {
            name: name.clone(),
            label: format!("house:{name}"),
            code: BotCode { module: module.as_slice().into(), script: None },
        };
        let Brief { guard, trial_time: time, .. } = self.brief;
        let opponents = self.brief.opponents.iter().map(opponent).collect();
        Trial { game: &self.game, terms: &self.terms, guard, bot, opponents, time }.run(&self.settings)
    }

    /// Sees to it that everyone in `seats` is in `loaded`.
    fn load(&mut self, seats: &[(String, BotId, VersionId)]) -> Result<()> {
        let size = |bot: &Bot| bot.code.script.as_ref().unwrap_or(&bot.code.module).len();
        if self.loaded.len() > MAX_LOADED || self.loaded.values().map(size).sum::<usize>() > MAX_LOADED_BYTES {
            self.loaded.clear();
        }
        let (room, sandbox) = match self.sandbox.take() {
            Some((room, sandbox)) if room >= seats.len() => (room, sandbox),
            _ => {
                self.loaded.clear();
                let instances = seats.len().next_power_of_two();
                let sandbox = Sandbox::new(&Settings { instances, ..self.settings.clone() });
                (instances, sandbox.map_err(|error| Error::loading("the sandbox", error))?)
            }
        };
        let outcome = seats.iter().try_for_each(|(name, _, version)| self.load_one(&sandbox, name, *version));
        self.sandbox = Some((room, sandbox));
        outcome
    }

    fn load_one(&mut self, sandbox: &Sandbox, name: &str, version: VersionId) -> Result<()> {
        if !self.loaded.contains_key(&version) {
            let BotCode { module, script } = self.submission(name.into(), self.store.code(version)?)?.code;
            // Scripts share their interpreter, which is large.
            let twin = self.loaded.values().find(|bot| bot.code.module == module).cloned();
            let bot = twin.map_or_else(|| Bot::load(sandbox, name, &module, false), Ok)?;
            self.loaded.insert(version, bot.with_script(script));
        }
        Ok(())
    }

    fn play(&mut self, seed: MatchSeed, seats: &[(String, BotId, VersionId)]) -> Result<Outcome> {
        self.load(seats)?;
        let table = self.game.table(&self.terms.rules, seats.len())?;
        let entrant = |(_, id, version): &(String, BotId, VersionId)| {
            Ok(self.terms.entrant(&self.loaded[version], Arc::new(self.store.storage(*id)?)))
        };
        let entrants = seats.iter().map(entrant).collect::<Result<_>>()?;
        let the_match = Match { table: &table, seed, entrants, guard: Guard::new(self.brief.guard) };
        let mut detail = Detail::default();
        let played = match the_match.play(Some(&mut detail)) {
            Ok(played) => played,
            Err(Unfinished::Stalled(stall)) => {
                let why = format!("in turn {} {}", stall.turn, stall.why);
                return Ok(Outcome::Stalled { seat: stall.seat.index(), why });
            }
            Err(Unfinished::Failed(error)) => return Err(error),
        };
        detail.seats.iter_mut().for_each(shorten);
        let names = seats.iter().map(|(name, ..)| name.clone()).collect();
        let replay = Replay { plugin: None, ..Replay::of(&the_match, names, played.record, detail.seats) };
        let lasting = played.storage.into_iter().filter(|_| self.terms.storage == StorageScope::Tournament);
        Ok(Outcome::Finished(Finished {
            digest: played.digest,
            changes: lasting.map(|stored| stored.changes).collect(),
            replay: replay.to_bytes(),
            seats: replay.record.seats,
        }))
    }
}

fn shorten(detail: &mut SeatDetail) {
    detail.faults.truncate(MAX_FAULTS);
    if detail.log.len() > MAX_LOG {
        detail.log.truncate(MAX_LOG);
        detail.log.extend_from_slice(b"\n[log cut]\n");
    }
}
