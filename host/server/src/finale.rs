//! Closes entries, has the final played, and reveals the seed.
//!
//! The final is an ordinary tournament. Its file, seed and bots are written to `final/`, so that it can be played
//! anywhere, and it is over when `final/results` is complete.

use crate::charter::PLUGIN_FILE;
use crate::contest::Contest;
use crate::downloads::{TOURNAMENT_FILE, interpreter_file};
use crate::log::log;
use crate::refusal::{Refusal, Result};
use crate::settings::FinalStart;
use crate::store::{Listing, Stage, State, Store};
use crate::worker::{Finalists, Job, Pool};
use arena_kit::files::{self, Files};
use arena_play::{Digest, Error};
use arena_tournament::{Results, Seeding, Standings};
use serde::Serialize;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::watch::Receiver;
use tokio::time::timeout;

const FOLDER: &str = "final";
const RETRY_AFTER: Duration = Duration::from_secs(30);
/// How many of each entry's matches are listed. Any other can be watched by its number.
const MATCHES_LISTED: usize = 10;

#[derive(Clone, Serialize)]
#[serde(tag = "state", rename_all = "lowercase")]
pub enum Progress {
    /// For entries to close, or for the organiser.
    Waiting,
    Playing {
        done: u64,
        wanted: u64,
    },
    /// Each entry that stalled a match, and why.
    Stalled {
        stalls: Vec<(String, String)>,
    },
    Failed {
        why: String,
    },
    Finished(#[serde(skip)] Arc<Verdict>),
}

pub struct Verdict {
    pub standings: Standings,
    pub seeding: Seeding,
    /// By entry.
    pub bots: Vec<Listing>,
    /// The first few of each entry's.
    matches: Vec<Vec<u64>>,
}

pub fn results_in(contest_folder: &Path) -> PathBuf {
    contest_folder.join(FOLDER).join("results")
}

/// The value cannot be changed once it is given, so a slip must not shut out results that were played elsewhere.
pub fn check_public_value(contest_folder: &Path, given: Option<&str>) -> Result<()> {
    let played = Results::open(&results_in(contest_folder)).ok().and_then(|results| results.seeding.public_value);
    match played.as_deref().zip(given) {
        Some((played, given)) if played != given => Err(Refusal::conflict(
            format!("final/results was played with the public value `{played}`, not `{given}`"),
            "give that value, or move the folder away if it is the wrong one",
        )),
        _ => Ok(()),
    }
}

impl Contest {
    pub fn verdict(&self) -> Option<Arc<Verdict>> {
        if let Progress::Finished(verdict) = &*self.progress.borrow() { Some(verdict.clone()) } else { None }
    }

    /// Whether the final cannot start until the organiser says so.
    pub fn awaits_release(&self, stage: &Stage) -> bool {
        let is_manual = self.charter.settings.final_start == FinalStart::Manual;
        !stage.released && (is_manual || self.charter.terms.public_value.is_some())
    }
}

/// Ends when the seed has been revealed.
pub async fn run(contest: Arc<Contest>, jobs: Option<usize>) {
    let mut changes = contest.changes();
    while contest.verdict().is_none() {
        changes.mark_unchanged();
        let progress = advance(&contest, &mut changes, jobs).await.unwrap_or_else(|Refusal { error, .. }| {
            let why = [Some(error.message), error.help].into_iter().flatten().collect::<Vec<_>>().join("; ");
            log!("final_failed", why = why);
            Progress::Failed { why }
        });
        let wait = match progress {
            // The deadline is by the wall clock, which timers do not follow.
            Progress::Waiting => Duration::from_millis(250),
            Progress::Failed { .. } => RETRY_AFTER,
            Progress::Stalled { .. } => Duration::MAX,
            Progress::Playing { .. } | Progress::Finished(_) => Duration::ZERO,
        };
        contest.progress.send_replace(progress);
        let _ = timeout(wait, changes.changed()).await;
    }
}

async fn advance(contest: &Arc<Contest>, changes: &mut Receiver<()>, jobs: Option<usize>) -> Result<Progress> {
    let stage = contest.transact(Store::stage).await?;
    if !stage.closed {
        if contest.is_closed(&stage) {
            contest.change(|store| store.edit_stage(|stage| stage.closed = true)).await?;
            log!("deadline_passed");
        }
        return Ok(Progress::Waiting);
    }
    if stage.revealed {
        return Ok(Progress::Finished(contest.aside(Verdict::read).await?));
    }
    // What arrived in time is in, however long its trial had to wait.
    contest.uploads.emptied().await;
    let finalists = contest.transact(finalists).await?;
    let chosen = Some(digest(&finalists));
    if stage.finalists != chosen {
        let (written, former) = (finalists.clone(), stage.finalists);
        contest.aside(move |contest, store| write_folder(contest, store, &written, former)).await?;
        contest.transact(move |store| store.edit_stage(|stage| stage.finalists = chosen)).await?;
        log!(
            "final_written",
            entries = finalists.playing.len(),
            folder = contest.folder.join(FOLDER).to_string_lossy()
        );
    }
    if stage.paused || contest.awaits_release(&stage) {
        return Ok(Progress::Waiting);
    }

    let seeding = Seeding { secret: contest.charter.secret.clone(), public_value: stage.public_value };
    let report = |done, wanted| _ = contest.progress.send_replace(Progress::Playing { done, wanted });
    let worker = Pool::new(&contest.launcher, 1);
    let stalls: Vec<_> = tokio::select! {
        stalls = worker.ask_with_progress(Job::Final { finalists, seeding, jobs }, report) => stalls?,
        _ = changes.changed() => return Ok(Progress::Waiting),
    };
    if !stalls.is_empty() {
        log!("final_stalled", stalls = stalls);
        return Ok(Progress::Stalled { stalls });
    }
    let verdict = contest.aside(Verdict::read).await?;
    let reveal = move |store: &Store| {
        let stands = Some(digest(&self::finalists(store)?)) == chosen;
        store.edit_stage(|stage| stage.revealed = stands).map(|()| stands)
    };
    if !contest.change(reveal).await? {
        return Ok(Progress::Waiting);
    }
    log!("final_finished", digest = verdict.standings.digest);
    Ok(Progress::Finished(verdict))
}

/// A suspended entry is left out like a disqualified one, and the results say so.
fn finalists(store: &Store) -> Result<Finalists> {
    let (playing, out): (Vec<_>, Vec<_>) = store.roster()?.into_iter().partition(|bot| bot.state == State::Active);
    Ok(Finalists {
        playing: playing.into_iter().map(|bot| (bot.name, bot.version_id, bot.language)).collect(),
        disqualified: out.into_iter().map(|bot| bot.name).collect(),
    })
}

fn digest(finalists: &Finalists) -> Digest {
    Digest::of_value("arena finalists", finalists)
}

/// Any results of the `former` finalists are moved aside, as they belong to another tournament.
fn write_folder(contest: &Contest, store: &Store, finalists: &Finalists, former: Option<Digest>) -> Result<()> {
    let (folder, results) = (contest.folder.join(FOLDER), results_in(&contest.folder));
    if let Some(former) = former.filter(|_| results.exists()) {
        let aside = folder.join(format!("superseded-{}-{former:.8}", jiff::Timestamp::now().as_second()));
        std::fs::rename(&results, &aside).map_err(|why| Error::unwritable(&aside, why))?;
    }
    let write = |name: &str, bytes: Vec<u8>| {
        files::write(&folder, &Files::from([(name.into(), bytes)])).map_err(Refusal::failure)
    };
    let mut bots = Vec::new();
    for (name, version, kind) in &finalists.playing {
        let (name, path) = (name.as_str(), format!("bots/{name}.{}", kind.extension()));
        write(&path, store.code(*version)?.bytes)?;
        bots.push(toml::toml! { name = name path = path });
    }
    for name in finalists.disqualified.iter().map(String::as_str) {
        bots.push(toml::toml! { name = name path = "none" disqualified = true });
    }
    let mut file = contest.charter.file.clone();
    file.insert("bots".into(), bots.into());
    write(TOURNAMENT_FILE, file.to_string().into())?;
    write("seed", format!("{}\n", contest.charter.secret.reveal()).into())?;
    let modules = contest.charter.terms.interpreters.keys().map(|language| interpreter_file(language));
    for name in modules.chain([PLUGIN_FILE.into()]) {
        contest.downloads.get(&name).map_or(Ok(()), |module| write(&name, module.to_vec()))?;
    }
    Ok(())
}

impl Verdict {
    fn read(contest: &Contest, store: &Store) -> Result<Arc<Verdict>> {
        let results = Results::open(&results_in(&contest.folder))?;
        let standings = Standings::of(&results)?;
        if standings.digest.is_none() {
            return Err(Refusal::failure(format!("{} lacks some of its matches", results.folder.display())));
        }
        let mut matches = vec![Vec::new(); results.tournament.entries.len()];
        results.each_result(0..standings.scheduled, |number, _, seats| {
            for (entry, _) in seats {
                if matches[*entry].len() < MATCHES_LISTED {
                    matches[*entry].push(number);
                }
            }
        })?;
        let mut roster: HashMap<_, _> = store.roster()?.into_iter().map(|bot| (bot.name.clone(), bot)).collect();
        let bots: Option<_> = results.tournament.entries.iter().map(|entry| roster.remove(&entry.name)).collect();
        let bots =
            bots.ok_or_else(|| Refusal::failure(format!("{} is not this contest's", results.folder.display())))?;
        Ok(Arc::new(Verdict { standings, seeding: results.seeding, bots, matches }))
    }

    pub fn matches_of(&self, bot: &Listing) -> &[u64] {
        self.bots.iter().position(|finalist| finalist.id == bot.id).map_or(&[], |entry| &self.matches[entry])
    }
}
