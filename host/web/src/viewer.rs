//! The page that plays one match.

use crate::film::{Film, Logs};
use crate::page::{Page, render};
use arena_game_api::About;
use arena_play::{Replay, Result, Table};
use askama::Template;

#[derive(Template)]
#[template(path = "viewer.html")]
struct Viewer<'a> {
    about: &'a About,
    title: &'a str,
    replay: &'a Replay,
    film: String,
}

/// `table` is the replay's own: see [`Replay::table`].
pub fn viewer(replay: &Replay, table: &Table, logs: Logs) -> Result<Page> {
    let about = table.game.about();
    let title = format!("{}: {}", about.name, line_up(&replay.names));
    let body = render(&Viewer { about, title: &title, replay, film: Film::of(replay, table, logs)?.packed() });
    Ok(Page { title, body, has_viewer: true })
}

/// Who played, in a few words.
fn line_up(names: &[String]) -> String {
    if names.len() <= 4 { names.join(" vs ") } else { format!("{} bots", names.len()) }
}
