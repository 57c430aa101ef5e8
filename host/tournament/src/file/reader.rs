//! A tournament file, with any `KEY=VALUE` overrides on top.

use super::bots::entries_of;
use super::keys::Keys;
use super::place::{Document, split_override};
use super::section::TOP_KEYS;
use super::{Mistake, Place, Problem, Roll, Section};
use crate::{Defaults, Draft, Error, Invalid, Result, Terms};
use arena_game_api::RuleValues;
use arena_library::{Building, Origin, Pins};
use arena_play::{Conditions, Game, Guard, Settings, Venue, cost};
use serde_json::json;
use std::path::{Path, PathBuf};
use std::time::Duration;
use toml::{Table, Value};

const MAX_TEXT_FILE: u64 = 4 << 20;
const DEFAULT_GUARD: Duration = Duration::from_secs(8);

pub struct TournamentFile {
    document: Document,
    /// Empty if there is no file.
    path: PathBuf,
    keys: Keys,
}

impl TournamentFile {
    pub fn read(path: &Path, overrides: &[String]) -> Result<TournamentFile> {
        let text = arena_disk::read_text(path, MAX_TEXT_FILE)?;
        TournamentFile::parse(Document { name: path.display().to_string(), text, overrides: overrides.into() }, path)
    }

    /// The file that a single match would have: a game, and overrides of its rules and limits.
    pub fn for_one_match(game: &str, overrides: &[String]) -> Result<TournamentFile> {
        let applies = |text: &String| ["rules.", "limits."].iter().any(|table| text.trim_start().starts_with(table));
        if let Some(other) = overrides.iter().find(|text| !applies(text)) {
            return Err(Error::File { place: Place::Override(other.clone()), problem: Problem::NotForOneMatch.into() });
        }
        let text = format!("game = {}", Value::from(game));
        TournamentFile::parse(Document { name: game.into(), text, overrides: overrides.into() }, Path::new(""))
    }

    fn parse(document: Document, path: &Path) -> Result<TournamentFile> {
        let mut table: Table = document.text.parse().map_err(|error| not_toml(&document, &error))?;
        for text in &document.overrides {
            let malformed =
                || Error::File { place: Place::Override(text.clone()), problem: Problem::MalformedOverride.into() };
            apply_override(&mut table, text).ok_or_else(malformed)?;
        }
        let keys = Keys::read(Section::new(Vec::new(), table)).map_err(|mistake| locate(&document, mistake))?;
        Ok(TournamentFile { document, path: path.into(), keys })
    }

    /// Says where in the file a mistake is.
    pub fn locate(&self, mistake: impl Into<Mistake>) -> Error {
        locate(&self.document, mistake.into())
    }

    /// What its paths are relative to.
    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    /// The file's name without its extension.
    pub fn stem(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into()
    }

    /// `settings` is for a plugin.
    pub fn game(&self, building: Building, settings: &Settings) -> Result<Game> {
        Ok(arena_library::find_game(&self.keys.game, self.folder(), building, settings)?)
    }

    /// The real time that a bot may take in a match beyond what its fuel explains.
    pub fn guard(&self) -> Duration {
        self.keys.guard.unwrap_or(DEFAULT_GUARD)
    }

    pub fn pins(&self) -> Pins {
        self.keys.interpreters.clone()
    }

    /// Whether it has a `[contest]` table.
    pub fn is_contest(&self) -> bool {
        self.keys.contest.is_some()
    }

    /// Reads the `[contest]` table. Any key that `read` does not ask for is a mistake.
    pub fn contest<T>(&self, read: impl FnOnce(&mut Section) -> Result<T, Mistake>) -> Result<T> {
        let mut section = Section::new(vec!["contest".into()], self.keys.contest.clone().unwrap_or_default());
        read(&mut section).and_then(|value| section.finish().map(|()| value)).map_err(|mistake| self.locate(mistake))
    }

    pub fn roll(&self) -> Result<Roll> {
        Roll::of(self.keys.bots.iter().enumerate(), self.keys.format, self.folder())
            .map_err(|mistake| self.locate(mistake))
    }

    /// The size of the table at which `bot` would play in this tournament, whether or not it is listed yet. `None` if
    /// everyone sits at one table and the file lists nobody.
    pub fn seats_with(&self, bot: &Origin) -> Option<usize> {
        let one_table = || {
            let playing = self.listed_so_far();
            let is_listed = playing.iter().any(|(_, origin)| origin.default_name() == bot.default_name());
            (!playing.is_empty()).then_some(playing.len() + usize::from(!is_listed))
        };
        self.fixed_seats().or_else(one_table)
    }

    /// Whether the entries that are listed so far could play under `terms`. More may be to come, so none is needed.
    pub fn check_listed(&self, terms: &Terms, game: &Game) -> Result<()> {
        let entries = self.listed_so_far().len().max(terms.least_entries(game));
        let venue =
            terms.check_field(game, entries).and_then(|()| terms.venue(game, entries, Guard::new(self.guard())));
        venue.map(drop).map_err(|invalid| self.locate(invalid))
    }

    /// Entries that are still to come, such as an empty folder of them, are no mistake here.
    fn listed_so_far(&self) -> Vec<(String, Origin)> {
        let found = self.keys.bots.iter().enumerate().filter(|(_, block)| entries_of(block, self.folder()).is_ok());
        Roll::of(found, self.keys.format, self.folder()).map_or_else(|_| Vec::new(), |roll| roll.playing)
    }

    /// The size of every table, unless that depends on the entries.
    pub fn fixed_seats(&self) -> Option<usize> {
        self.keys.format.fixed_seats(self.keys.seats)
    }

    /// Where single matches are played under the file's rules and limits. It has the file's `seats`, or else the fewest.
    pub fn venue(&self, game: &Game) -> Result<Venue> {
        let defaults = Defaults::of(game);
        let seats = self.keys.seats.unwrap_or(*game.about().seats.start());
        let table = game
            .table(&self.rules(game, &defaults)?, seats)
            .map_err(|why| self.locate(Invalid::of_table(why, self.keys.format)))?;
        Ok(Venue { table, conditions: self.conditions(&defaults), guard: Guard::new(self.guard()) })
    }

    pub fn terms(&self, game: &Game, defaults: &Defaults) -> Result<Terms> {
        Terms::new(self.draft(game, defaults)?, game).map_err(|invalid| self.locate(invalid))
    }

    pub fn draft(&self, game: &Game, defaults: &Defaults) -> Result<Draft> {
        let keys = &self.keys;
        Ok(Draft {
            game: game.id.clone(),
            rules: self.rules(game, defaults)?,
            rank_by: game.about().rank_by,
            format: keys.format,
            matches: keys.matches.unwrap_or(defaults.matches),
            seats: keys.seats,
            rounds: keys.rounds,
            lanes: keys.lanes.unwrap_or(defaults.lanes),
            conditions: self.conditions(defaults),
            interpreters: self.pins(),
            public_value: keys.public_value.clone(),
            cost_version: cost::VERSION,
        })
    }

    fn conditions(&self, defaults: &Defaults) -> Conditions {
        let limits = self.keys.limits.over(defaults.limits);
        let script_limits = self.keys.script_limits.as_ref().map(|keys| keys.over(limits));
        Conditions { storage: self.keys.storage, limits, script_limits }
    }

    /// Every rule, in the game's order, with files read in.
    fn rules(&self, game: &Game, defaults: &Defaults) -> Result<RuleValues> {
        let mut rules = defaults.rules.clone();
        for (key, value) in &self.keys.rules {
            let value =
                self.rule(game, key, value).map_err(|problem| self.locate(Mistake::new(&["rules", key], problem)))?;
            rules.insert(key.clone(), value);
        }
        Ok(rules)
    }

    fn rule(&self, game: &Game, key: &String, value: &Value) -> Result<serde_json::Value, Problem> {
        let rule = game.about().rules.iter().find(|rule| rule.name == *key);
        if rule.is_none() && TOP_KEYS.contains(&key.as_str()) {
            return Err(Problem::Misplaced(key.clone()));
        }
        if let Some(file) =
            value.as_str().filter(|text| game.about().file_rules.contains(key) && text.contains(['.', '/']))
        {
            let path = self.folder().join(file);
            let text = arena_disk::read_text(&path, MAX_TEXT_FILE)?;
            return Ok(json!({ "file": path.file_name().map(|name| name.to_string_lossy()), "text": text }));
        }
        let value = json!(value);
        Ok(if rule.is_some_and(|rule| rule.default.is_number()) { plain_number(value) } else { value })
    }
}

/// 2000.0, 2e3 and "2000" are all 2000, to the game and in the digest.
fn plain_number(value: serde_json::Value) -> serde_json::Value {
    let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok());
    match number.filter(|number| number.abs() < 1e15) {
        Some(whole) if whole.fract() == 0.0 => (whole as i64).into(),
        Some(number) => number.into(),
        None => value,
    }
}

fn locate(document: &Document, Mistake { key, problem }: Mistake) -> Error {
    Error::File { place: document.place_of(&key), problem }
}

fn not_toml(document: &Document, error: &toml::de::Error) -> Error {
    let offset = error.span().map_or(0, |span| span.start);
    let start = document.text.get(..offset).and_then(|before| before.rfind('\n')).map_or(0, |end| end + 1);
    let line = document.text[start..].lines().next().unwrap_or_default().into();
    let problem = Problem::Syntax { why: error.message().trim().into(), line };
    Error::File { place: document.place_at(offset), problem: problem.into() }
}

/// A value that is not TOML is taken as text, so that `limits.turn=5ms` needs no quotes.
fn apply_override(mut table: &mut Table, text: &str) -> Option<()> {
    let (mut path, value) = split_override(text)?;
    let last = path.pop()?;
    for key in path {
        table = table.entry(key).or_insert(Table::new().into()).as_table_mut()?;
    }
    table.insert(last, value.parse().unwrap_or_else(|_| value.into()));
    Some(())
}
