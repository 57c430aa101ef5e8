//! `arena verify`

use crate::failure::{Failure, Result, Status};
use crate::output::{self, count};
use crate::{options, process, replay};
use arena_library::{Building, Library, Pins};
use arena_play::{Digest, Guard};
use arena_tournament::{Entry, Published, Verified};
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
        let is_folder = self.path.metadata().map_err(arena_disk::Error::unreadable(&self.path))?.is_dir();
        if (is_folder && !self.bots.is_empty()) || (!is_folder && (self.sample.is_some() || self.commitment.is_some()))
        {
            return Err(Failure::input(
                "those options do not go together",
                "bots go with a replay; --sample and --commitment with a folder",
            ));
        }
        let verified = if is_folder { self.verify_folder() } else { self.verify_replay() };
        if let Some(error) = verified.as_ref().err().filter(|error| self.json && error.status == Status::Failed) {
            output::json(&json!({ "ok": false, "problem": error.message }))?;
        }
        verified
    }

    fn verify_folder(&self) -> Result<()> {
        let jobs = self.jobs.map(usize::from);
        let archive = replay::open_confined(&self.path, jobs, self.guard)?;
        let (published, bar) = (Published { commitment: self.commitment, digest: self.digest }, output::match_bar());
        let verified = archive.verify(published, self.sample.map(u64::from), jobs, &|done, total| {
            bar.set_length(total);
            bar.set_position(done);
        })?;
        bar.finish_and_clear();
        if self.json {
            let mut report = json!(verified);
            report["ok"] = true.into();
            return output::json(&report);
        }
        output::print(self.describe(&verified, archive.results.tournament.terms.public_value.as_deref()).join("\n"))
    }

    /// `described` is what the public value was to be.
    fn describe(&self, verified: &Verified, described: Option<&str>) -> Vec<String> {
        let how = if verified.with_bots {
            "played again by the bots"
        } else {
            "checked against the rules alone, as an export has no bots"
        };
        let (intact, sampled) =
            (count(verified.matches, "match is", "matches are"), count(verified.sampled, "was", "were"));
        let mut lines = vec![format!("verified: {intact} intact, and {sampled} {how}")];
        for forfeit in &verified.forfeits {
            lines.push(format!("taken as recorded: {} {forfeit}", output::inline(&forfeit.bot)));
        }
        lines.extend(self.commitment.map(|_| "the seed and the terms are the ones that were committed to".into()));
        if let Some((described, value)) = described.zip(verified.public_value.as_ref()) {
            lines.push(format!("check for yourself that {described:?} was {value:?}"));
        }
        if self.commitment.is_some() {
            for (language, hash) in &verified.unpinned_interpreters {
                lines.push(format!(
                    "the terms pin no {language} interpreter; check that you trust the one that ran, {hash}"
                ));
            }
            let row = |entry: &Entry| {
                let kind = if entry.fingerprint.script.is_some() { "script" } else { "wasm" };
                let language = verified.languages.get(&entry.name).map_or(kind, String::as_str);
                vec![entry.name.clone(), entry.fingerprint.own_hash().to_string(), language.into()]
            };
            lines.push("check that these are the entries that were published:".into());
            lines.push(output::table(&["entry", "hash", "language"], verified.entries.iter().map(row)));
        }
        lines.extend(verified.digest.map(|digest| format!("digest {digest}")));
        lines
    }

    fn verify_replay(&self) -> Result<()> {
        let (replay, settings) = (replay::read(&self.path)?, process::settings(Some(1))?);
        let (guard, with_bots) = (Guard::new(self.guard), !self.bots.is_empty());
        if with_bots {
            // Bots may have to be built, which needs the game, so the wall has to wait for both.
            let venue = replay.venue(&settings, guard)?;
            let codes = Library::new(&venue.table, Pins::new(), Building::Allowed).typed(&self.bots)?;
            replay.check_with_bots(&venue, &codes, &process::confine(settings)?, self.digest)?;
        } else {
            replay.check(&replay.venue(&process::confine(settings)?, guard)?.table, self.digest)?;
        }
        if self.json {
            return output::json(
                &json!({ "ok": true, "digest": replay.digest, "with_bots": with_bots, "live": replay.is_live }),
            );
        }
        let how =
            if with_bots { "the bots play this match" } else { "the actions lead to this result under the rules" };
        let caveat = if replay.is_live { format!("{}\n", arena_play::Error::PlayedLive) } else { String::new() };
        output::print(format!("verified: {how}\n{caveat}digest {}", replay.digest))
    }
}
