//! `arena interpreter`

use crate::load::{self, kit_error};
use crate::output;
use arena_game_api::Fuel;
use arena_kit::script::{self, ScriptLanguage, snapshot};
use arena_play::{Bot, Digest, Error, Result, Sandbox};
use arena_sandbox::{Allowance, Grant, Guard, Reactor, SharedServices, Storage};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde_json::json;
use std::path::PathBuf;
use std::time::Duration;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Option<Action>,
    /// Print JSON instead of text
    #[arg(long, global = true)]
    json: bool,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Show each interpreter's hash and file. This is the default
    List,
    /// Build one from its makers' sources
    Build {
        #[arg(value_parser = language())]
        language: ScriptLanguage,
        /// CPython's tarball or QuickJS's folder, to use instead of fetching it
        #[arg(long, value_name = "PATH")]
        source: Option<PathBuf>,
    },
    /// Use someone else's build, such as a contest's, so that scripts spend exactly the same fuel
    Install {
        #[arg(value_parser = language())]
        language: ScriptLanguage,
        file: PathBuf,
    },
}

fn language() -> impl TypedValueParser<Value = ScriptLanguage> {
    PossibleValuesParser::new(ScriptLanguage::ALL.map(ScriptLanguage::name))
        .try_map(|name| ScriptLanguage::named(&name).ok_or("not a script language"))
}

impl Args {
    pub fn run(self) -> Result<()> {
        let (language, name, mut module) = match &self.action {
            None | Some(Action::List) => return self.list(&ScriptLanguage::ALL),
            Some(Action::Build { language, source }) => {
                let module = script::build_interpreter(*language, source.as_deref()).map_err(kit_error)?;
                (*language, "the new interpreter".into(), module)
            }
            Some(Action::Install { language, file }) => (*language, file.display().to_string(), load::read(file)?),
        };
        // Loading it also compiles it, so that the first match starts as quickly as the rest.
        let sandbox = Sandbox::new(&load::settings(1)?).map_err(|error| Error::loading(&name, error))?;
        if matches!(self.action, Some(Action::Build { .. })) {
            module = started(&sandbox, &name, module)?;
        }
        let bot = Bot::load(&sandbox, &name, &module, false)?;
        if !bot.is_interpreter_of(language.name()) {
            let message = format!("{name} is not a {} interpreter", language.name());
            return Err(Error::input(
                message,
                "give the file that `arena interpreter` lists on the organiser's machine",
            ));
        }
        script::install_interpreter(language, &bot.code.module).map_err(kit_error)?;
        self.list(&[language])
    }

    fn list(&self, languages: &[ScriptLanguage]) -> Result<()> {
        let mut found = Vec::new();
        for &language in languages {
            let hash = match script::interpreter(language) {
                Err(arena_kit::Error::NoInterpreter(_)) => None,
                module => Some(Digest::of(&module.map_err(kit_error)?)),
            };
            found.push((language.name(), hash, script::interpreter_path(language).display().to_string()));
        }
        if self.json {
            let entry = |(language, hash, file): (_, Option<_>, _)| json!({ "language": language, "hash": hash, "file": hash.and(Some(file)) });
            return output::json(&found.into_iter().map(entry).collect::<Vec<_>>());
        }
        let row = |(language, hash, file): (&str, Option<Digest>, _)| match hash {
            Some(hash) => vec![language.into(), hash.to_string(), file],
            None => vec![language.into(), format!("none: run `arena interpreter build {language}`")],
        };
        output::print(output::table(&["language", "hash", "file"], found.into_iter().map(row)))
    }
}

/// The interpreter as it is after starting, if it offers to be kept in that state.
fn started(sandbox: &Sandbox, name: &str, module: Vec<u8>) -> Result<Vec<u8>> {
    let program = sandbox.load(&module, false).map_err(|error| Error::loading(name, error))?;
    if !program.exports().any(|export| export == snapshot::PREPARE) {
        return Ok(module);
    }
    let services = SharedServices::new(Grant {
        seed: [0; 32],
        memory: 64 << 20,
        log: 1 << 16,
        storage: Storage::default(),
        guard: Guard::new(Duration::from_secs(60)),
        schema: Default::default(),
        script: None,
    });
    let failed = |stop| {
        let log = services.lock().log.last_lines(8).join("\n");
        Error::failure(format!("{name} does not start: {stop}\n{log}"))
    };
    let allowance = Allowance { budget: Fuel::millis(1_000), clock: Fuel(0) };
    let mut reactor = Reactor::start(&program, &services, allowance).map_err(failed)?;
    reactor.export::<(), ()>(snapshot::PREPARE).and_then(|prepare| reactor.call(&prepare, ())).map_err(failed)?;
    snapshot::with_memory(&module, reactor.memory()).ok_or_else(|| Error::failure(format!("{name} is not a module")))
}
