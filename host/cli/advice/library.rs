//! Errors in finding or building games, bots and interpreters.

use crate::failure::{Failure, Status};
use arena_kit::Language;
use arena_library::Error;

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        let help = match error {
            Error::Disk(error) => return error.into(),
            Error::Kit(error) => return error.into(),
            Error::Play(error) => return error.into(),
            Error::InterpreterFails(_) => return Failure::failed(error),
            Error::UnknownHouseBot { ref bot, .. } => bot.suggestion(),
            Error::BareHouseName(ref name) => format!("did you mean `house:{name}`?"),
            Error::TooLarge(_) => "build with optimisation, and strip debug information".into(),
            Error::MayNotBuild(_) => {
                "name its `.wasm` instead; if you trust it, `arena build` makes that, or `arena run --build`".into()
            }
            Error::NoInterpreter(language) => format!("run `arena interpreter build {language}`"),
            Error::OtherInterpreter { language, .. } => {
                format!(
                    "fuel depends on the build, so get the organiser's: `arena interpreter install {language} FILE`"
                )
            }
            Error::NotAnInterpreter { .. } => {
                "give the file that `arena interpreter` lists on the organiser's machine".into()
            }
        };
        Failure::input(error, help)
    }
}

impl From<arena_kit::Error> for Failure {
    fn from(error: arena_kit::Error) -> Failure {
        use arena_kit::Error;
        let input = |help: &str| Failure::input(&error, help);
        match &error {
            Error::NotSource(_) => input(&format!(
                "give a source file ({}), or a folder that holds a Cargo.toml or one such file named `bot` or `main`; \
                `arena new` makes one",
                source_extensions()
            )),
            Error::NoBindings { path, .. } => {
                input(&format!("name its game: `arena build {} --game GAME`", path.display()))
            }
            Error::OtherGame { held, .. } => {
                input(&format!("play {held} with it, or remove the bindings to be given new ones"))
            }
            Error::BadSetting { .. } => input("write `// arena: stack = 64KiB`, from 1KiB to 1024MiB"),
            Error::NoToolchain(name) => input(&format!("run `arena build --install {name}`")),
            Error::Compile { path, .. } if path.is_file() => {
                input("a file is built alone; if it needs others beside it, give their folder")
            }
            Error::NoModule(_) => input("a Cargo project needs one binary or one `cdylib`"),
            Error::Exists(_) => input("choose another name, or remove it"),
            Error::BadName(_) => input("start with a letter, and use only letters, digits, `-` and `_`"),
            Error::NotScript(_) => input("`arena build` makes a module of such a bot"),
            Error::Io { .. } | Error::Compile { .. } | Error::Game(_) => {
                Failure { message: error.to_string(), help: None, status: Status::BadInput }
            }
            Error::Install(_) => Failure::failed(&error).with_help("the lines above say why; see docs/languages.md"),
            Error::InterpreterBuild(_) => {
                Failure::failed(&error).with_help("the lines above say why; see docs/scripts.md")
            }
        }
    }
}

fn source_extensions() -> String {
    let compiled = Language::all().filter(|language| !language.is_script());
    compiled.map(|language| format!(".{}", language.extension())).collect::<Vec<_>>().join(", ")
}
