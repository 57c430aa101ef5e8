//! The style sheet and script, embedded in the binary.

/// For every page.
pub const STYLE: &str = concat!(
    include_str!("../assets/theme.css"),
    include_str!("../assets/viewer.css"),
    include_str!("../assets/report.css"),
);

pub const ICON: &str = include_str!("../assets/icon.svg");

/// The modules that draw one scene, for any page that has scenes to show.
pub const RENDERER: [&str; 3] =
    [include_str!("../assets/dom.js"), include_str!("../assets/colours.js"), include_str!("../assets/stage.js")];

const PLAYER: [&str; 6] = [
    include_str!("../assets/film.js"),
    include_str!("../assets/chart.js"),
    include_str!("../assets/scoreboard.js"),
    include_str!("../assets/inspector.js"),
    include_str!("../assets/player.js"),
    include_str!("../assets/viewer.js"),
];

/// The script of a [`viewer`](crate::viewer) page.
pub fn viewer_script() -> String {
    bundle(RENDERER.into_iter().chain(PLAYER))
}

/// Joins modules, each after those that it imports, into one classic script: browsers load no modules from `file:`.
/// Each import must be one line, and top-level names must differ between modules.
pub fn bundle<'a>(modules: impl IntoIterator<Item = &'a str>) -> String {
    let lines = modules.into_iter().flat_map(str::lines).filter(|line| !line.starts_with("import "));
    let body: Vec<_> = lines.map(|line| line.strip_prefix("export ").unwrap_or(line)).collect();
    format!("(() => {{\n\"use strict\";\n{}\n}})();\n", body.join("\n"))
}
