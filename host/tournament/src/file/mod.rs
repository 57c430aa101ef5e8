//! Reads a tournament file, with any `--set KEY=VALUE` on top. `docs/tournaments.md` describes it.

mod bots;
mod syntax;

pub use bots::{Listed, Source};

use crate::{Format, Terms};
use arena_game_api::{Fuel, RuleValues};
use arena_play::{Error, Game, Limits, Result, cost, did_you_mean};
use serde::de::DeserializeOwned;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;
use syntax::{Keys, LimitKeys};
use toml::{Table, Value};

const MAX_TEXT_FILE: u64 = 4 << 20;
const DEFAULT_MATCHES: u64 = 100;
const DEFAULT_GUARD: Duration = Duration::from_secs(8);
/// Keys that are often added at the end of a file, where they fall into its last table.
const TOP_KEYS: [&str; 6] = ["game", "format", "matches", "seats", "lanes", "public_value"];

pub struct TournamentFile {
    /// For messages.
    name: String,
    text: String,
    folder: PathBuf,
    keys: Keys,
}

impl TournamentFile {
    pub fn read(path: &Path, settings: &[String]) -> Result<TournamentFile> {
        let text = read_text(path).map_err(|error| {
            if path.exists() { error } else { error.with_help("check the path; `arena init` writes a tournament file") }
        })?;
        TournamentFile::parse(path.display().to_string(), text, path.parent().unwrap_or(path).into(), settings)
    }

    /// The file that a single match would have: a game, and settings of its rules and limits.
    pub fn for_one_match(game: &str, settings: &[String]) -> Result<TournamentFile> {
        if let Some(other) = settings
            .iter()
            .find(|setting| !["rules.", "limits."].iter().any(|table| setting.trim_start().starts_with(table)))
        {
            return Err(Error::input(
                format!("--set {other} does not apply here"),
                "set `rules.KEY=VALUE` or `limits.KEY=VALUE`",
            ));
        }
        TournamentFile::parse("--set".into(), format!("game = {}", Value::from(game)), PathBuf::new(), settings)
    }

    fn parse(name: String, text: String, folder: PathBuf, settings: &[String]) -> Result<TournamentFile> {
        let mut keys: Keys = deserialize(&name, &text)?;
        if !settings.is_empty() {
            let mut table: Table = deserialize(&name, &text)?;
            for setting in settings {
                set(&mut table, setting)?;
                keys = table.clone().try_into().map_err(|error| explain(&error).within(format!("--set {setting}")))?;
            }
        }
        Ok(TournamentFile { name, text, folder, keys })
    }

    /// Reads the file again as another type, which picks out the tables that are its concern.
    pub fn section<T: DeserializeOwned>(&self) -> Result<T> {
        deserialize(&self.name, &self.text)
    }

    /// The `game` key: a built-in name, or a plugin's path from [`folder`](Self::folder).
    pub fn game(&self) -> &str {
        &self.keys.game
    }

    /// Whether it is a file for `arena serve`, which adds to its terms.
    pub fn is_contest(&self) -> bool {
        self.keys.contest.is_some()
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn guard(&self) -> Duration {
        self.keys.limits.guard.map_or(DEFAULT_GUARD, Duration::from_millis)
    }

    /// In the file's order, with globs and copies spelt out.
    pub fn bots(&self) -> Result<Vec<Listed>> {
        let list = |bots| bots::list(bots, &self.folder).map_err(|error| error.within(&self.name));
        let listed = list(&self.keys.bots)?;
        if self.keys.format == Format::Gauntlet
            && !listed.is_empty()
            && list(&self.keys.bots[..1])?[0].name != listed[0].name
        {
            return Err(
                Error::input("a gauntlet's challenger is disqualified", "put another entry first").within(&self.name)
            );
        }
        Ok(listed)
    }

    pub fn terms(&self, game: &Game) -> Result<Terms> {
        let keys = &self.keys;
        for (key, is_set, format) in
            [("seats", keys.seats.is_some(), Format::FreeForAll), ("rounds", keys.rounds.is_some(), Format::Swiss)]
        {
            if is_set && keys.format != format {
                let help =
                    format!("remove it, or set `format = \"{format}\"`; a game's own options go under `[rules]`");
                return Err(Error::input(format!("`{key}` does not apply to a {} tournament", keys.format), help)
                    .within(self.place(&[key])));
            }
        }
        let scripts = keys.limits.scripts.as_deref();
        if scripts.is_some_and(|scripts| scripts.guard.is_some() || scripts.scripts.is_some()) {
            let error = Error::input(
                "`[limits.scripts]` takes only startup, turn, bank, memory and storage",
                "set `guard` under `[limits]`",
            );
            return Err(error.within(self.place(&["limits", "scripts"])));
        }
        let limits = override_limits(game.about().budgets.into(), &keys.limits);
        let pins = [("javascript", keys.interpreters.javascript), ("python", keys.interpreters.python)];
        Ok(Terms {
            game: game.id.clone(),
            rules: self.rules(game)?,
            rank_by: game.about().rank_by,
            format: keys.format,
            matches: keys.matches.map_or(DEFAULT_MATCHES, |count| count.0),
            seats: keys.seats.map(|count| count.0 as usize),
            rounds: keys.rounds.map(|count| count.0 as u32),
            storage: keys.storage,
            lanes: keys.lanes.map_or(1, |count| count.0 as u32),
            limits,
            script_limits: scripts.map(|scripts| override_limits(limits, scripts)),
            interpreters: pins.into_iter().filter_map(|(language, hash)| Some((language.into(), hash?))).collect(),
            public_value: keys.public_value.clone(),
            cost_version: cost::VERSION,
        })
    }

    /// Every rule, with files read in, and checked as far as they can be without the entries.
    fn rules(&self, game: &Game) -> Result<RuleValues> {
        let about = game.about();
        let mut rules = self.keys.rules.clone();
        for (key, value) in &mut rules {
            let rule = about.rules.iter().find(|rule| rule.name == *key);
            if rule.is_none() && TOP_KEYS.contains(&key.as_str()) {
                return Err(misplaced(key).within(self.place(&["rules", key])));
            }
            if let Some(file) =
                value.as_str().filter(|text| about.file_rules.contains(key) && text.contains(['.', '/']))
            {
                let path = self.folder.join(file);
                let text = read_text(&path).map_err(|error| error.within(self.place(&["rules", key])))?;
                *value =
                    serde_json::json!({ "file": path.file_name().map(|name| name.to_string_lossy()), "text": text });
            } else if rule.is_some_and(|rule| rule.default.is_number()) {
                // 2000.0, 2e3 and "2000" are all 2000, to the game and in the digest.
                let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok());
                if let Some(number) = number.filter(|number| number.abs() < 1e15) {
                    *value = if number.fract() == 0.0 { (number as i64).into() } else { number.into() };
                }
            }
        }
        let seats = self.keys.seats.map_or(*about.seats.start(), |count| count.0 as usize);
        game.table(&rules, seats).map(|table| table.rules).map_err(|error| {
            let is_named = |key: &&String| {
                error.message.contains(&format!("`{key}`")) || error.message.contains(&format!("`rules.{key}`"))
            };
            let place = rules.keys().find(is_named).map_or(self.name.clone(), |key| self.place(&["rules", key]));
            error.within(place)
        })
    }

    /// The file and line of a key, if it is in the file.
    fn place(&self, path: &[&str]) -> String {
        let root = toml::de::DeTable::parse(&self.text).ok().map(|table| toml::de::DeValue::Table(table.into_inner()));
        let (mut value, mut span) = (root.as_ref(), None);
        for key in path {
            let found = value.and_then(|table| table.get(*key));
            (value, span) = (found.map(toml::Spanned::get_ref), found.map(toml::Spanned::span));
        }
        span.map_or("--set".into(), |span| line_at(&self.name, &self.text, span.start))
    }
}

fn read_text(path: &Path) -> Result<String> {
    let mut text = String::new();
    let read = std::fs::File::open(path).and_then(|file| file.take(MAX_TEXT_FILE + 1).read_to_string(&mut text));
    match read {
        Err(why) if why.kind() == std::io::ErrorKind::InvalidData => {
            Err(Error::unreadable(path, "it is not UTF-8 text").with_help("save it as UTF-8"))
        }
        Err(why) => Err(Error::unreadable(path, why)),
        Ok(len) if len as u64 > MAX_TEXT_FILE => {
            Err(Error::unreadable(path, format!("it is over the limit of {} MiB", MAX_TEXT_FILE >> 20)))
        }
        Ok(_) => Ok(text),
    }
}

fn deserialize<T: DeserializeOwned>(name: &str, text: &str) -> Result<T> {
    toml::from_str(text).map_err(|error| {
        explain(&error).within(error.span().map_or(name.into(), |span| line_at(name, text, span.start)))
    })
}

fn line_at(name: &str, text: &str, offset: usize) -> String {
    format!("{name}, line {}", 1 + text.bytes().take(offset).filter(|byte| *byte == b'\n').count())
}

/// Serde says "unknown field `a`, expected one of `b`, `c`", which has all that a suggestion needs.
fn explain(error: &toml::de::Error) -> Error {
    let message = error.message().trim();
    let mut quoted = message.split('`').skip(1).step_by(2);
    match (message.split(" `").next(), quoted.next()) {
        (Some("unknown field"), Some(key)) if TOP_KEYS.contains(&key) => misplaced(key),
        (Some("unknown field"), Some(key)) => Error::input(format!("unknown key `{key}`"), did_you_mean(key, quoted)),
        (Some("unknown variant"), Some(word)) => {
            Error::input(format!("unknown value `{word}`"), did_you_mean(word, quoted))
        }
        (Some("missing field"), Some(key)) => {
            Error::input(format!("the key `{key}` is missing"), "add it; see docs/tournaments.md")
        }
        _ if message.contains("map, expected a sequence") => {
            Error::input(message, "each block of a list needs double brackets, like `[[bots]]`")
        }
        _ if message.contains("escape") => Error::input(message, "write paths with `/`"),
        _ if message.contains("quote") => Error::input(message, "text needs straight quotes, like \"this\""),
        _ => Error::input(message, "the file is TOML; docs/tournaments.md describes it"),
    }
}

fn misplaced(key: &str) -> Error {
    Error::input(format!("`{key}` is inside a table"), "move it above the first `[heading]`")
}

/// A value that is not TOML is taken as text, so that `limits.turn=5ms` needs no quotes.
fn set(mut table: &mut Table, setting: &str) -> Result<()> {
    let malformed = || {
        Error::input(
            format!("--set {setting} is not KEY=VALUE for a key of the tournament file"),
            "for example: --set rules.rounds=100",
        )
    };
    let (path, text) = setting.split_once('=').ok_or_else(malformed)?;
    let mut keys: Vec<_> = path.split('.').map(str::trim).collect();
    let last = keys.pop().ok_or_else(malformed)?;
    for key in keys {
        table = table.entry(key).or_insert(Table::new().into()).as_table_mut().ok_or_else(malformed)?;
    }
    table.insert(last.into(), text.trim().parse().unwrap_or_else(|_| text.trim().into()));
    Ok(())
}

fn override_limits(base: Limits, keys: &LimitKeys) -> Limits {
    Limits {
        startup: keys.startup.map_or(base.startup, Fuel),
        turn: keys.turn.map_or(base.turn, Fuel),
        bank: keys.bank.map_or(base.bank, Fuel),
        memory: keys.memory.unwrap_or(base.memory),
        storage: keys.storage.unwrap_or(base.storage),
    }
}
