//! What holds for every language's starter, with no toolchain installed.

use arena_kit::starter::{Opening, Project};
use arena_kit::{Language, files, script};

const BLANKS: [&str; 7] = ["$NAME", "$GAME", "$PLAY", "$HELPERS", "$TYPE", "$ACTION", "$GRID"];

#[test]
fn every_starter_is_filled_in_and_is_recognised_as_a_bot() {
    for game in arena_games::all() {
        let seats = *game.about().seats.start();
        let setup = game.setup(&Default::default(), seats).unwrap();
        let opening = Opening::find(&*setup, seats).unwrap();
        for language in Language::all() {
            let temporary = tempfile::tempdir().unwrap();
            let folder = temporary.path();
            Project::bot("bot", language, setup.schema(), &opening, "").unwrap().create(folder).unwrap();

            assert_eq!(arena_kit::is_source(folder), !language.is_script(), "{language}");
            let found = script::locate(folder).map(|(found, _)| found);
            assert_eq!(found, language.is_script().then_some(language));
            for (name, bytes) in files::read(folder).unwrap() {
                let text = String::from_utf8(bytes).unwrap();
                assert_eq!(BLANKS.iter().find(|blank| text.contains(**blank)), None, "{name} in {language}");
            }
        }
    }
}
