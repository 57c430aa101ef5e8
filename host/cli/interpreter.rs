//! `arena interpreter`

use crate::failure::Result;
use crate::{output, process};
use arena_kit::{Language, script};
use arena_library::{Interpreters, install};
use arena_play::Digest;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde_json::json;
use std::path::PathBuf;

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
        language: Language,
        /// CPython's tarball or QuickJS's folder, to use instead of fetching it
        #[arg(long, value_name = "PATH")]
        source: Option<PathBuf>,
    },
    /// Use someone else's build, such as a contest's, so that scripts spend exactly the same fuel
    Install {
        #[arg(value_parser = language())]
        language: Language,
        file: PathBuf,
    },
}

fn language() -> impl TypedValueParser<Value = Language> {
    PossibleValuesParser::new(Language::scripts().map(Language::name))
        .try_map(|name| Language::named(&name).ok_or("not a script language"))
}

impl Args {
    pub fn run(self) -> Result<()> {
        let language = match self.action {
            None | Some(Action::List) => return self.list(Language::scripts()),
            Some(Action::Build { language, ref source }) => {
                install::from_sources(language, source.as_deref(), &process::settings(Some(1))?).map(|()| language)
            }
            Some(Action::Install { language, ref file }) => {
                install::from_file(language, file, &process::settings(Some(1))?).map(|()| language)
            }
        };
        self.list([language?])
    }

    fn list(&self, languages: impl IntoIterator<Item = Language>) -> Result<()> {
        let mut found = Vec::new();
        for language in languages {
            let hash = Interpreters::installed(language)?.map(|module| module.digest());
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
