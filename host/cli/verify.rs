//! `arena verify`

use crate::library::Library;
use crate::load;
use crate::options;
use crate::output::{self, count};
use arena_play::{Contender, Digest, Entrant, Error, Guard, Match, Replay, Result, Table, cost};
use arena_tournament::{Archive, Entry, Standings, Terms, TournamentFile, load_bots};
use serde_json::json;
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

#[derive(clap::Args)]
pub struct Args {
    /// A results folder or a replay
    #[arg(value_name = "DIR|REPLAY")]
    path: PathBuf,
    /// For a replay: its bots, in seat order. Without them it is checked against the rules alone
    bots: Vec<String>,
    /// For a folder: play only so many matches again, drawn at random. Every digest is still checked
    #[arg(long, value_name = "N")]
    sample: Option<NonZeroU64>,
    /// For a folder: the commitment that the organiser published
    #[arg(long, value_name = "HASH", value_parser = hash)]
    commitment: Option<Digest>,
    /// The digest that was published
    #[arg(long, value_name = "HASH", value_parser = hash)]
    digest: Option<Digest>,
    /// Matches to play at once
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// The real time that a bot may take in a match beyond what its fuel explains
    #[arg(long, value_name = "TIME", default_value = "60s", value_parser = options::duration)]
    guard: Duration,
    /// Print JSON instead of text
    #[arg(long)]
    json: bool,
}

fn hash(text: &str) -> Result<Digest, &'static str> {
    Digest::parse(text).ok_or("expected 64 hexadecimal digits")
}

impl Args {
    pub fn run(self) -> Result<()> {
        let is_folder = self.path.metadata().map_err(|why| Error::unreadable(&self.path, why))?.is_dir();
        if (is_folder && !self.bots.is_empty()) || (!is_folder && (self.sample.is_some() || self.commitment.is_some()))
        {
            return Err(Error::input(
                "those options do not go together",
                "bots go with a replay; --sample and --commitment with a folder",
            ));
        }
        let verified = if is_folder { self.verify_folder() } else { self.verify_replay() };
        if let Some(error) = verified.as_ref().err().filter(|error| self.json && !error.is_input) {
            output::json(&json!({ "ok": false, "problem": error.message }))?;
        }
        verified
    }

    fn verify_folder(&self) -> Result<()> {
        let jobs = self.jobs.map(usize::from);
        let mut archive = Archive::open(&self.path, &load::referee_settings(jobs)?)?;
        archive.guard = self.guard;
        let (terms, seeding) = (&archive.results.tournament.terms, &archive.results.seeding);
        let commitment = terms.commitment(&seeding.secret).ok();
        if self.commitment.is_some_and(|published| Some(published) != commitment) {
            return Err(Error::failure("the seed and terms of these results are not the ones that were committed to").with_help("the seed, `matches`, `lanes`, or some rule or limit has been changed, or the hash is another tournament's"));
        }
        if terms.public_value.is_some() != seeding.public_value.is_some() {
            return Err(Error::failure("the seed was not mixed with a public value as the terms say"));
        }
        let bar = output::match_bar();
        let verified = archive.verify(self.sample.map(u64::from), jobs, &|done, total| {
            bar.set_length(total);
            bar.set_position(done);
        })?;
        bar.finish_and_clear();
        let digest = Standings::of(&archive.results)?.digest;
        self.check_digest(digest)?;
        if !archive.results.is_export {
            check_cost_table(terms.cost_version)?;
        }
        if self.json {
            let mut report = json!(verified);
            (report["ok"], report["digest"], report["commitment"]) = (true.into(), json!(digest), json!(commitment));
            report["public_value"] = json!(seeding.public_value);
            report["entries"] = json!(archive.results.tournament.entries);
            return output::json(&report);
        }
        let how = if verified.with_bots {
            "played again by the bots"
        } else {
            "checked against the rules alone, as an export has no bots"
        };
        let mut lines = vec![format!(
            "verified: {} intact, and {} {how}",
            count(verified.matches, "match is", "matches are"),
            count(verified.sampled, "was", "were")
        )];
        lines.extend(self.commitment.map(|_| "the seed and the terms are the ones that were committed to".into()));
        if let Some((described, value)) = terms.public_value.as_ref().zip(seeding.public_value.as_ref()) {
            lines.push(format!("check for yourself that {described:?} was {value:?}"));
        }
        if self.commitment.is_some() {
            let code = |entry: &Entry| {
                vec![entry.name.clone(), entry.contender.script.unwrap_or(entry.contender.module).to_string()]
            };
            lines.push("check that these are the entries that were published:".into());
            lines.push(output::table(&["entry", "hash"], archive.results.tournament.entries.iter().map(code)));
        }
        lines.extend(digest.map(|digest| format!("digest {digest}")));
        output::print(lines.join("\n"))
    }

    fn verify_replay(&self) -> Result<()> {
        let replay = crate::replay::read(&self.path)?;
        let table = replay.table(&load::referee_settings(Some(1))?)?;
        if replay.is_live {
            return self.verify_live(&replay, &table);
        }
        let with_bots = !self.bots.is_empty();
        // The bots go first, as they can name the turn that differs.
        if with_bots && replay.cost_version == cost::VERSION {
            self.play_again(&replay, &table)?;
        }
        replay.check(&table)?;
        self.check_digest(Some(replay.digest))?;
        if with_bots {
            check_cost_table(replay.cost_version)?;
        }
        if self.json {
            return output::json(&json!({ "ok": true, "digest": replay.digest, "with_bots": with_bots }));
        }
        let how =
            if with_bots { "the bots play this match" } else { "the actions lead to this result under the rules" };
        output::print(format!("verified: {how}\ndigest {}", replay.digest))
    }

    fn verify_live(&self, replay: &Replay, table: &Table) -> Result<()> {
        let caveat = "this game was played live, in real time, so it cannot be reproduced from a seed";
        if !self.bots.is_empty() {
            return Err(Error::input(caveat, "leave the bots out, to check its moves against the rules"));
        }
        replay.check(table)?;
        self.check_digest(Some(replay.digest))?;
        if self.json {
            return output::json(&json!({ "ok": true, "digest": replay.digest, "with_bots": false, "live": true }));
        }
        let verdict = "verified: the actions lead to this result under the rules";
        output::print(format!("{verdict}\n{caveat}\ndigest {}", replay.digest))
    }

    fn play_again(&self, replay: &Replay, table: &Table) -> Result<()> {
        if replay.needs_storage {
            return Err(Error::input(
                "this match rests on storage from earlier ones, which a replay does not hold",
                "verify its results folder, or leave the bots out",
            ));
        }
        if self.bots.len() != table.seats {
            return Err(Error::input(
                format!("the replay has {} seats, not {}", table.seats, self.bots.len()),
                format!("give the bots of {}", replay.names.join(", ")),
            ));
        }
        let defaults = TournamentFile::for_one_match(&replay.game.name, &[])?.terms(&table.game)?;
        let roomiest = replay.contenders.iter().map(|contender| contender.limits).max_by_key(|limits| limits.memory);
        let terms = Terms {
            rules: table.rules.clone(),
            limits: roomiest.unwrap_or(defaults.limits),
            seats: Some(table.seats),
            ..defaults
        };
        let submissions = Library::new(&table.game, &terms, true)?.typed(&self.bots)?;
        let bots = load_bots(&submissions, table, &terms, &load::settings(table.seats)?, false)?;
        let entrants = bots.iter().zip(&replay.contenders).map(|(bot, recorded)| Entrant {
            bot,
            limits: recorded.limits,
            storage: Default::default(),
        });
        let again = Match { table, seed: replay.seed, entrants: entrants.collect(), guard: Guard::new(self.guard) };
        let played =
            again.play(None).map_err(|unfinished| unfinished.into_error(|seat| &submissions[seat.index()].label))?;
        let is_other = |(given, recorded): (&Contender, &Contender)| given != recorded;
        let other = again.contenders().iter().zip(&replay.contenders).position(is_other);
        let other = other.map(|seat| format!("{} is not the code that played in seat {seat}", submissions[seat].label));
        match replay.record.compare(&played.record, table, &replay.seed) {
            Err(error) => Err(Error { help: other, ..error }),
            Ok(()) => other.map_or(Ok(()), |other| Err(Error::failure(other))),
        }
    }

    fn check_digest(&self, found: Option<Digest>) -> Result<()> {
        match self.digest.zip(found).filter(|(published, found)| published != found) {
            Some((published, found)) => {
                Err(Error::failure(format!("these results have the digest {found}, not {published}")))
            }
            None => Ok(()),
        }
    }
}

/// Under other prices bots may well play otherwise, which is no sign of foul play.
fn check_cost_table(played_under: u32) -> Result<()> {
    if played_under == cost::VERSION {
        return Ok(());
    }
    let message = format!(
        "the rules hold, but the bots cannot be checked: they played under cost table {played_under}, and this arena has cost table {}",
        cost::VERSION
    );
    Err(Error::input(message, "use the release of arena that played them"))
}
