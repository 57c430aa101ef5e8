//! `arena run`

use crate::failure::{Failure, Result};
use crate::output::{self, count};
use crate::{options, process, standings};
use arena_library::Building;
use arena_tournament::{Cause, Field, Launch, Launched, Ran, Run, Shard, Standings};
use arena_wall::Wall;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::iterator::Signals;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

static STOP: AtomicBool = AtomicBool::new(false);

#[derive(clap::Args)]
pub struct Args {
    /// The tournament file
    #[arg(default_value = "tournament.toml")]
    file: PathBuf,
    /// The results folder [default: results/NAME-HASH, so that the same inputs resume and others start afresh]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Matches to play at once [default: one for each core, as memory allows]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    seed: options::SeedOptions,
    /// The value that the file's `public_value` describes, once it is known
    #[arg(long, value_name = "TEXT")]
    public_value: Option<String>,
    /// Set any key of the file: `matches=10`, `rules.rounds=100`
    #[arg(long = "set", value_name = "KEY=VALUE")]
    overrides: Vec<String>,
    /// Play only part I, from 0, of N. `arena merge` joins the parts
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Start from the seed and the matches in another folder, as the shards of a later stage must
    #[arg(long, value_name = "DIR")]
    from: Option<PathBuf>,
    /// Build the source files and projects that the file names. That can run their code, outside the sandbox
    #[arg(long)]
    build: bool,
    /// Print JSON instead of text
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let Launched { field, mut writer, reinstated } = self.launch()?;
        let folder = writer.results.folder.clone();
        for name in reinstated {
            output::note(format!(
                "the forfeit of {} is lifted, so what may depend on it is played again",
                output::inline(&name)
            ));
        }
        stop_on_signal();

        if let Some(missing) = arena_wall::missing() {
            output::note(format!("note: {missing}"));
        }
        process::raise(Wall::default().writing(&folder))?;

        let started = Instant::now();
        let bar = output::match_bar();
        let progress = |done, wanted| {
            let is_first = bar.length().is_none();
            bar.set_length(wanted);
            bar.set_position(done);
            if is_first {
                bar.reset_eta();
                let (entries, game) = (field.tournament.entries.len(), &field.venue.table.game.id.name);
                let resumed = if done > 0 { format!(", {done} of them already played") } else { String::new() };
                let plan = format!(
                    "{game}: {entries} entries, {}{resumed}, into {}",
                    count(wanted, "match", "matches"),
                    folder.display()
                );
                bar.suspend(|| output::note(plan));
            }
        };
        let ran = Run { field: &field, shard: self.shard, stop: &STOP, progress: &progress }.play(&mut writer);
        bar.finish_and_clear();
        let ran = ran?;
        output::note(format!("played {} in {:.1?}", count(ran.played, "match", "matches"), started.elapsed()));
        advise(&field, &ran);

        let standings = Standings::of(&writer.results)?;
        if self.json || self.shard.is_none() {
            standings::print(&standings, &folder, self.json)?;
        }
        conclude(&standings)
    }

    fn launch(&self) -> Result<Launched> {
        let file = options::tournament_file(&self.file, &self.overrides)?;
        let (jobs, building) =
            (self.jobs.map(usize::from), if self.build { Building::Allowed } else { Building::Forbidden });
        let settings = process::settings(jobs)?;
        let launch = Launch {
            game: &file.game(building, &settings)?,
            file: &file,
            building,
            folder: self.out.as_deref(),
            earlier: self.from.as_deref(),
            secret: self.seed.given()?,
            public_value: self.public_value.clone(),
            shard: self.shard,
            jobs,
        };
        Ok(launch.prepare(&settings)?)
    }
}

fn conclude(standings: &Standings) -> Result<()> {
    for forfeit in standings.forfeits.iter().filter(|forfeit| forfeit.cause != Cause::Disqualified) {
        let bot = output::inline(&forfeit.bot);
        output::note(format!("note: {bot} forfeited for stalling; to lift that, raise `limits.guard` and run again"));
    }
    if STOP.load(Relaxed) && standings.digest.is_none() {
        let stopped =
            Failure::failed(format!("stopped after {} of {} matches", standings.matches, standings.scheduled));
        return Err(stopped.with_help("they are saved; run the same command again to resume"));
    }
    Ok(())
}

/// A hang-up is left as it was found, so that `nohup` works.
fn stop_on_signal() {
    // Without a handler a signal just ends the process, which loses no more than `kill -9` does.
    let Ok(mut signals) = Signals::new([SIGINT, SIGTERM]) else { return };
    std::thread::spawn(move || {
        for _ in signals.forever() {
            if STOP.swap(true, Relaxed) {
                output::note("stopped; run the same command again to resume");
                std::process::exit(1);
            }
            output::note("\nfinishing the matches in play; press Ctrl-C again to leave them");
        }
    });
}

fn advise(field: &Field, ran: &Ran) {
    let (terms, jobs) = (&field.tournament.terms, field.workers.jobs());
    let plays_every_match = field.venue.table.seats == field.tournament.entries.len();
    if let Some(name) = ran.chained.first().filter(|_| plays_every_match && (terms.lanes as usize) < jobs) {
        output::note(format!(
            "note: {} stores as it plays, so matches waited for one another; `lanes = {jobs}` would use every core",
            output::inline(name),
        ));
    }
}
