//! `arena run`

use crate::library::Library;
use crate::load;
use crate::options;
use crate::output::{self, count};
use crate::standings;
use arena_play::{Digest, Error, Result, Seed};
use arena_tournament::{Field, Ran, Results, ResultsWriter, Run, Shard, Standings, TournamentFile};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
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
        let file = TournamentFile::read(&self.file, &self.overrides)?;
        let field = self.load(&file)?;
        let (folder, mut writer) = self.open(&field)?;
        stop_on_signal();

        let started = Instant::now();
        let bar = output::match_bar();
        let progress = |done, wanted| {
            let is_first = bar.length().is_none();
            bar.set_length(wanted);
            bar.set_position(done);
            if is_first {
                bar.reset_eta();
                let (entries, game) = (field.tournament.entries.len(), &field.table.game.id.name);
                let resumed = if done > 0 { format!(", {done} of them already played") } else { String::new() };
                let plan = format!(
                    "{game}: {entries} entries, {}{resumed}, into {}",
                    count(wanted, "match", "matches"),
                    folder.display()
                );
                bar.suspend(|| output::note(plan));
            }
        };
        let ran = Run { field: &field, guard: file.guard(), shard: self.shard, stop: &STOP, progress: &progress }
            .play(&mut writer);
        bar.finish_and_clear();
        let ran = ran?;
        output::note(format!("played {} in {:.1?}", count(ran.played, "match", "matches"), started.elapsed()));
        advise(&field, &ran);

        let standings = Standings::of(&writer.results)?;
        if self.json {
            output::json(&standings::Json { standings: &standings, folder: &folder, stalled: &ran.stalled })?;
        } else if self.shard.is_none() {
            output::print(standings::table(&standings))?;
        }
        self.conclude(&ran, &standings)
    }

    fn load(&self, file: &TournamentFile) -> Result<Field> {
        let jobs = self.jobs.map(usize::from);
        let game = load::game(file.game(), file.folder(), self.build, jobs)?;
        let terms = file.terms(&game)?;
        self.shard.map_or(Ok(()), |shard| shard.check(&terms))?;
        let (out, playing): (Vec<_>, Vec<_>) = file.bots()?.into_iter().partition(|listed| listed.disqualified);
        let mut library = Library::new(&game, &terms, self.build)?;
        let submissions =
            playing.into_iter().map(|listed| library.submission(listed.name, &listed.source)).collect::<Result<_>>()?;
        let disqualified = out.into_iter().map(|listed| listed.name).collect();
        Field::load(terms, &game, submissions, disqualified, &load::settings(0)?, jobs)
    }

    fn open(&self, field: &Field) -> Result<(PathBuf, ResultsWriter)> {
        let earlier = self.from.as_deref().map(Results::open).transpose()?;
        let seed = self.seed.given()?.or(earlier.as_ref().map(|earlier| earlier.seeding.secret.clone()));
        let public_value = self.public_value.as_ref().map(|value| value.trim().to_string());
        let public_value = public_value.or(earlier.as_ref().and_then(|earlier| earlier.seeding.public_value.clone()));
        let folder = self.out.clone().unwrap_or_else(|| self.default_folder(field, &seed, &public_value));
        if self.shard.is_some() && seed.is_none() && !Results::exist(&folder) {
            return Err(Error::input(
                "shards must share one seed",
                "write one with `arena seed --out FILE`, and give each shard `--seed-file FILE`",
            ));
        }
        let writer = ResultsWriter::for_field(&folder, field, seed, public_value)?;
        earlier.map_or(Ok(()), |earlier| writer.import(&earlier))?;
        Ok((folder, writer))
    }

    fn default_folder(&self, field: &Field, seed: &Option<Seed>, public_value: &Option<String>) -> PathBuf {
        let inputs = Digest::of_value("arena folder", &(field.tournament.identity(), seed, public_value));
        let shard = self.shard.map_or(String::new(), |Shard { index, count }| format!("-shard-{index}-of-{count}"));
        Path::new("results")
            .join(format!("{}-{inputs:.12}{shard}", self.file.file_stem().unwrap_or_default().to_string_lossy()))
    }

    fn conclude(&self, ran: &Ran, standings: &Standings) -> Result<()> {
        for stall in &ran.stalled {
            output::note(format!(
                "{} stalled match {} in turn {}: {}",
                output::inline(&stall.bot),
                stall.number,
                stall.turn,
                stall.why
            ));
        }
        if ran.pending > 0 {
            let error = Error::failure(format!(
                "{} pending, so there is no digest yet",
                count(ran.pending, "match is", "matches are")
            ));
            return Err(error
                .with_help("raise `limits.guard` and run again to resume, or set `disqualified = true` on the entry"));
        }
        if STOP.load(Relaxed) && standings.digest.is_none() {
            let error =
                Error::failure(format!("stopped after {} of {} matches", standings.matches, standings.scheduled));
            return Err(error.with_help("they are saved; run the same command again to resume"));
        }
        Ok(())
    }
}

fn stop_on_signal() {
    let handler = || {
        if STOP.swap(true, Relaxed) {
            output::note("stopped; run the same command again to resume");
            std::process::exit(1);
        }
        output::note("\nfinishing the matches in play; press Ctrl-C again to leave them");
    };
    // Without a handler a signal just ends the process, which loses no more than `kill -9` does.
    let _ = ctrlc::set_handler(handler);
}

fn advise(field: &Field, ran: &Ran) {
    let (terms, jobs) = (&field.tournament.terms, field.workers.jobs());
    let plays_every_match = field.table.seats == field.tournament.entries.len();
    if let Some(name) = ran.chained.first().filter(|_| plays_every_match && (terms.lanes as usize) < jobs) {
        output::note(format!(
            "note: {} stores as it plays, so matches waited for one another; `lanes = {jobs}` would use every core",
            output::inline(name),
        ));
    }
}
