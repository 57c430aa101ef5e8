//! A game plugin's first files. They include `arena-game-api`, so that the project needs no checkout.

use crate::codegen::starter::fill;
use crate::files::Files;
use toml::Table;

const GAME_API: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/game_api.rs"));
const GAME_API_MANIFEST: &str = include_str!("../../../../game-api/Cargo.toml");
const WORKSPACE_MANIFEST: &str = include_str!("../../../../../Cargo.toml");

pub fn starter(name: &str) -> Files {
    let game = name.to_ascii_lowercase().replace('-', "_");
    let blanks = [("$NAME", name), ("$GAME", &game)];
    let mut files = Files::new();
    files.insert("Cargo.toml".into(), fill(include_str!("templates/plugin.toml"), &blanks).into());
    files.insert("src/lib.rs".into(), fill(include_str!("templates/plugin.rs"), &blanks).into());
    files.insert("game-api/Cargo.toml".into(), standalone_manifest(GAME_API_MANIFEST).into());
    for (file, source) in GAME_API {
        files.insert(format!("game-api/src/{file}"), source.to_vec());
    }
    files
}

/// The manifest of a crate under `host/`, with what it inherits from the workspace written out.
pub fn standalone_manifest(manifest: &str) -> String {
    let parse = |text: &str| text.parse::<Table>().expect("Cargo has read it");
    let (mut manifest, workspace) =
        (parse(manifest), &parse(&WORKSPACE_MANIFEST.replace("\"host/", "\"../"))["workspace"]);
    manifest.retain(|table, _| !["lints", "dev-dependencies"].contains(&table));
    for table in ["package", "dependencies"] {
        let settings = manifest[table].as_table_mut().into_iter().flatten();
        for (key, value) in settings.filter(|(_, value)| value.get("workspace").is_some()) {
            *value = workspace[table][key].clone();
        }
    }
    manifest.to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plugin_needs_nothing_from_the_workspace() {
        let files = starter("My-game");
        let text = |name: &str| String::from_utf8(files[name].clone()).unwrap();
        assert!(!text("game-api/Cargo.toml").contains("workspace"));
        assert!(text("game-api/Cargo.toml").contains("float_roundtrip"));
        assert!(text("game-api/src/schema/mod.rs").contains("pub struct Schema"));
        assert!(text("src/lib.rs").contains("About::new(\"my_game\""));
    }
}
