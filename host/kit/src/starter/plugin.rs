//! A game plugin's first files. They include `arena-game-api`, so that the project needs no checkout.

use super::Project;
use crate::Error;

const GAME_API: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/game_api.rs"));
const GAME_API_MANIFEST: &str = include_str!("../../../game-api/Cargo.toml");
const WORKSPACE_MANIFEST: &str = include_str!("../../../../Cargo.toml");

impl Project {
    /// A small game that can be played at once.
    pub fn plugin(name: &str) -> Result<Project, Error> {
        let mut project = Project::new(name)?;
        let game = name.to_ascii_lowercase().replace('-', "_");
        let filled = |template: &str| template.replace("$NAME", name).replace("$GAME", &game);
        project.add("Cargo.toml", filled(include_str!("../../starters/plugin.toml")));
        project.add("src/lib.rs", filled(include_str!("../../starters/plugin.rs")));
        project.add("game-api/Cargo.toml", standalone_manifest(GAME_API_MANIFEST));
        for (file, source) in GAME_API {
            project.add(&format!("game-api/src/{file}"), *source);
        }
        Ok(project)
    }
}

/// The manifest of a crate under `host/`, with what it inherits from the workspace written out.
pub fn standalone_manifest(manifest: &str) -> String {
    let (mut standalone, mut is_wanted) = (String::new(), true);
    for line in manifest.lines() {
        if line.starts_with('[') {
            is_wanted = !["[lints]", "[dev-dependencies]"].contains(&line);
        }
        let inherited = line.strip_suffix(".workspace = true").and_then(|key| {
            WORKSPACE_MANIFEST.lines().find(|setting| setting.split_once(" = ").is_some_and(|(name, _)| name == key))
        });
        if is_wanted {
            standalone += &(inherited.unwrap_or(line).replace("\"host/", "\"../") + "\n");
        }
    }
    standalone
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plugin_needs_nothing_from_the_workspace() {
        let project = Project::plugin("My-game").unwrap();
        let text = |name: &str| String::from_utf8(project.files[name].clone()).unwrap();
        assert!(!text("game-api/Cargo.toml").contains("workspace"));
        assert!(text("game-api/Cargo.toml").contains("serde_json = {"));
        assert!(text("game-api/src/schema/mod.rs").contains("pub struct Schema"));
        assert!(text("src/lib.rs").contains("About::new(\"my_game\""));
    }
}
