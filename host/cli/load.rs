//! From what the user typed to games and bots.

use arena_game_api::Schema;
use arena_kit::house;
use arena_kit::script::{self, ScriptLanguage};
use arena_play::{
    BotCode, Compiler, Digest, Error, Game, MAX_MODULE_SIZE, Result, Seed, Settings, Table, Tuning, did_you_mean,
};
use arena_tournament::{Source, Submission, Terms, TournamentFile, Workers};
use std::collections::HashMap;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub const COMPILE_COMMAND: &str = "compile-module";

/// How sandboxes are set up, with room for `instances` guests.
pub fn settings(instances: usize) -> Result<Settings> {
    let tuning = Tuning::from_environment().map_err(|error| Error::loading("the variable", error))?;
    let program = own_program()?;
    let cache = Some(arena_kit::cache_folder().join("compiled"));
    Ok(Settings { instances, cache, compiler: Compiler::Child { program, argument: COMPILE_COMMAND }, tuning })
}

pub fn own_program() -> Result<PathBuf> {
    // This name still works if the binary is replaced during a run.
    let own = Some(PathBuf::from("/proc/self/exe")).filter(|path| path.exists());
    own.map_or_else(std::env::current_exe, Ok).map_err(|why| Error::failure(format!("cannot find this program: {why}")))
}

/// Settings with room for a plugin's referee in every match that may be played at once.
pub fn referee_settings(jobs: Option<usize>) -> Result<Settings> {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    // Checking a match keeps a few referees at once.
    settings(4 * jobs.unwrap_or(cores).clamp(1, Workers::most(1)))
}

pub fn kit_error(error: arena_kit::Error) -> Error {
    let text = error.to_string();
    let (message, help) =
        text.rsplit_once("\n  help: ").map_or((text.as_str(), None), |(message, help)| (message, Some(help.into())));
    Error {
        message: message.into(),
        help,
        is_input: !matches!(error, arena_kit::Error::Install(_) | arena_kit::Error::InterpreterBuild(_)),
    }
}

/// A built-in game's name, or the path from `folder` of a plugin or, with `may_build`, of its project.
pub fn game(name: &str, folder: &Path, may_build: bool, jobs: Option<usize>) -> Result<Game> {
    let path = folder.join(name);
    match Game::built_in(name) {
        Err(_) if name.contains(['.', '/']) || arena_kit::is_source(&path) => {
            let module = module(&path, may_build, None)?;
            Game::plugin(&path.display().to_string(), &module, &referee_settings(jobs)?)
        }
        found => found,
    }
}

/// A game as it is typed: also a plugin's project, or a tournament file.
pub fn typed_game(name: &str) -> Result<Game> {
    Options { settings: Vec::new() }.resolve(name, Some(1)).map(|chosen| chosen.game)
}

/// The game and its terms, for commands that play without a tournament.
#[derive(clap::Args)]
pub struct Options {
    /// Set a rule or a limit, as in a tournament file: `rules.rounds=100`, `limits.turn=5ms`
    #[arg(long = "set", value_name = "KEY=VALUE")]
    pub settings: Vec<String>,
}

pub struct Chosen {
    pub game: Game,
    pub terms: Terms,
    pub guard: std::time::Duration,
}

impl Options {
    /// `name` is a game, or a tournament file whose game, rules and limits are wanted.
    pub fn resolve(&self, name: &str, jobs: Option<usize>) -> Result<Chosen> {
        let is_file = Path::new(name).extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
        let file = if is_file {
            TournamentFile::read(name.as_ref(), &self.settings)
        } else {
            TournamentFile::for_one_match(name, &self.settings)
        }?;
        let game = game(file.game(), file.folder(), !is_file, jobs)?;
        Ok(Chosen { terms: file.terms(&game)?, guard: file.guard(), game })
    }
}

/// Finds bots' code, reading or building each once.
pub struct Library<'a> {
    terms: &'a Terms,
    table: Table,
    /// Building a project can run its code, so a tournament file may not unless the user says so.
    may_build: bool,
    found: HashMap<Source, BotCode>,
    interpreters: HashMap<ScriptLanguage, Arc<[u8]>>,
}

impl<'a> Library<'a> {
    pub fn new(game: &Game, terms: &'a Terms, may_build: bool) -> Result<Library<'a>> {
        let table = game.table(&terms.rules, terms.seats.unwrap_or(*game.about().seats.start()))?;
        Ok(Library { terms, table, may_build, found: HashMap::new(), interpreters: HashMap::new() })
    }

    /// Bots as they are named on the command line.
    pub fn typed(&mut self, texts: &[String]) -> Result<Vec<Submission>> {
        let sources = texts.iter().map(|text| Source::parse(text, Path::new("")));
        sources.map(|source| self.submission(source.default_name(), &source)).collect()
    }

    pub fn house_names(&self) -> Vec<&'static str> {
        // A plugin has house bots only if it is one of the built-in games, compiled.
        let marker = |table: &Table| table.schema().marker();
        let built_in = Game::built_in(&self.table.game.id.name).and_then(|game| game.smallest_table());
        if built_in.is_ok_and(|table| marker(&table) == marker(&self.table)) {
            house::names(&self.table.game.id.name)
        } else {
            Vec::new()
        }
    }

    pub fn house_bots(&mut self) -> Result<Vec<Submission>> {
        self.typed(&self.house_names().iter().map(|name| format!("house:{name}")).collect::<Vec<_>>())
    }

    pub fn submission(&mut self, name: String, source: &Source) -> Result<Submission> {
        if !self.found.contains_key(source) {
            let code = self.fetch(source)?;
            self.found.insert(source.clone(), code);
        }
        Ok(Submission { name, label: source.to_string(), code: self.found[source].clone() })
    }

    fn fetch(&mut self, source: &Source) -> Result<BotCode> {
        let game = &self.table.game.id.name;
        let path = match source {
            Source::Path(path) => path,
            Source::House(name) => {
                let missing = || {
                    Error::input(
                        format!("{game} has no house bot called `{name}`"),
                        did_you_mean(name, self.house_names()),
                    )
                };
                return Ok(BotCode { module: house::find(game, name).ok_or_else(missing)?.into(), script: None });
            }
        };
        if !path.exists() && path.to_str().is_some_and(|name| house::find(game, name).is_some()) {
            return Err(
                Error::unreadable(path, "there is no such file").with_help(format!("did you mean `house:{source}`?"))
            );
        }
        match ScriptLanguage::locate(path) {
            Some((language, script)) => {
                Ok(BotCode { script: Some(read(&script)?.into()), module: self.interpreter(language)? })
            }
            None => {
                Ok(BotCode { module: module(path, self.may_build, Some(self.table.schema()))?.into(), script: None })
            }
        }
    }

    fn interpreter(&mut self, language: ScriptLanguage) -> Result<Arc<[u8]>> {
        if let Some(module) = self.interpreters.get(&language) {
            return Ok(module.clone());
        }
        let (module, name) = (script::interpreter(language).map_err(kit_error)?, language.name());
        if let Some(pinned) = self.terms.interpreters.get(name).filter(|pinned| **pinned != Digest::of(&module)) {
            let message =
                format!("this tournament's {name} interpreter is {pinned}, and yours is {}", Digest::of(&module));
            return Err(Error::input(
                message,
                "scripts would spend other fuel; install the organiser's build with `arena interpreter install`",
            ));
        }
        Ok(self.interpreters.entry(language).or_insert(module.into()).clone())
    }
}

fn module(path: &Path, may_build: bool, schema: Option<&Schema>) -> Result<Vec<u8>> {
    if !arena_kit::is_source(path) {
        return read(path);
    }
    if !may_build {
        let message = format!("{} is source code, and building it could run it outside the sandbox", path.display());
        return Err(Error::input(
            message,
            "if you trust it, pass --build to `arena run`; otherwise ask its author for the `.wasm`",
        ));
    }
    schema.map_or_else(|| arena_kit::build_alone(path), |schema| arena_kit::build(path, schema)).map_err(kit_error)
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let most = MAX_MODULE_SIZE as u64;
    std::fs::File::open(path)
        .and_then(|file| file.take(most + 1).read_to_end(&mut bytes))
        .map_err(|why| Error::unreadable(path, why))?;
    if bytes.len() > MAX_MODULE_SIZE {
        let message = format!("{} is larger than the limit of {} MiB", path.display(), most >> 20);
        return Err(Error::input(message, "build with optimisation, and strip debug information"));
    }
    Ok(bytes)
}

#[derive(clap::Args)]
#[group(multiple = false)]
pub struct SeedOptions {
    /// The seed: any text. Without one, a secret seed is made
    #[arg(long, allow_hyphen_values = true)]
    seed: Option<String>,
    /// Read the seed from a file, which keeps it out of the process list
    #[arg(long, value_name = "FILE")]
    seed_file: Option<PathBuf>,
}

impl SeedOptions {
    pub fn given(&self) -> Result<Option<Seed>> {
        let read = |path: &PathBuf| std::fs::read_to_string(path).map_err(|why| Error::unreadable(path, why));
        let from_file = self.seed_file.as_ref().map(read).transpose()?;
        match from_file.as_deref().map(|text| text.trim_start_matches('\u{feff}').trim()).or(self.seed.as_deref()) {
            // Most likely a variable that was not set, which must not become a seed that anyone can guess.
            Some("") => Err(Error::input("the seed is empty", "`arena seed` makes one")),
            text => Ok(text.map(Seed::from_text)),
        }
    }

    pub fn or_generate(&self) -> Result<Seed> {
        self.given()?.map_or_else(Seed::generate, Ok)
    }
}
