//! Errors as the user meets them. A bot's fault is never one of these.

use arena_game_api::Broken;
use std::fmt::Display;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    /// What is wrong, and where.
    pub message: String,
    /// What to do.
    pub help: Option<String>,
    /// Whether the user's input is at fault, and not the host or a check that failed.
    pub is_input: bool,
}

impl Error {
    pub fn input(message: impl Into<String>, help: impl Into<String>) -> Error {
        Error { message: message.into(), help: Some(help.into()), is_input: true }
    }

    pub fn failure(message: impl Into<String>) -> Error {
        Error { message: message.into(), help: None, is_input: false }
    }

    pub fn with_help(self, help: impl Into<String>) -> Error {
        Error { help: Some(help.into()), ..self }
    }

    /// Says where it happened.
    pub fn within(self, place: impl Display) -> Error {
        Error { message: format!("{place}: {}", self.message), ..self }
    }

    pub fn unreadable(path: &std::path::Path, why: impl Display) -> Error {
        Error::input(format!("cannot read {}: {why}", path.display()), "check the path")
    }

    pub fn unwritable(path: &std::path::Path, why: impl Display) -> Error {
        Error::failure(format!("cannot write {}: {why}", path.display()))
    }

    /// An error in loading the module called `name`.
    pub fn loading(name: &str, error: arena_sandbox::Error) -> Error {
        match error {
            arena_sandbox::Error::Refused { problem, help } => Error::input(format!("{name} {problem}"), help),
            arena_sandbox::Error::Host(message) => Error::failure(message).within(name),
        }
    }
}

impl From<Broken> for Error {
    fn from(Broken(why): Broken) -> Error {
        Error::failure(format!("the game's referee failed: {why}"))
            .with_help("no bot is to blame; the game needs mending")
    }
}

/// Help for a name that is not one of `known`.
pub fn did_you_mean<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<_> = known.into_iter().collect();
    let typed: String = name.chars().take(100).flat_map(char::to_lowercase).collect();
    let distance = |candidate: &&&str| strsim::damerau_levenshtein(&typed, &candidate.to_lowercase());
    match known.iter().min_by_key(distance) {
        Some(nearest) if distance(&nearest) <= 1 + nearest.len() / 4 => format!("did you mean `{nearest}`?"),
        Some(_) => format!("the choices are: {}", known.join(", ")),
        None => "there are none to choose from".into(),
    }
}
