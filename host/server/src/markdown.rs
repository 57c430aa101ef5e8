//! The prose of the rules page.

use arena_play::Game;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

/// By the name of their game.
const RULE_BOOKS: &[(&str, &str)] = &[
    ("blackfriday", include_str!("../../../docs/games/blackfriday.md")),
    ("duel", include_str!("../../../docs/games/duel.md")),
    ("frequency", include_str!("../../../docs/games/frequency.md")),
    ("paint", include_str!("../../../docs/games/paint.md")),
    ("spiders", include_str!("../../../docs/games/spiders.md")),
];

/// The organiser's own text, and the game's rule book if it is built in.
pub fn rules_page(about: Option<&str>, game: &Game) -> String {
    let book = RULE_BOOKS.iter().find(|(name, _)| *name == game.id.name && game.plugin.is_none());
    about.into_iter().chain(book.map(|(_, text)| *text)).map(markdown).collect()
}

/// HTML in the text stays text, and a link to a file beside it, which is not served, becomes its label.
fn markdown(text: &str) -> String {
    let mut is_in_dead_link = false;
    let events = Parser::new_ext(text, Options::ENABLE_TABLES).filter_map(|event| match event {
        Event::Html(text) | Event::InlineHtml(text) => Some(Event::Text(text)),
        // Alignment would be written as an inline style, which the content security policy forbids.
        Event::Start(Tag::Table(columns)) => {
            Some(Event::Start(Tag::Table(vec![pulldown_cmark::Alignment::None; columns.len()])))
        }
        Event::Start(Tag::Link { ref dest_url, .. }) => {
            is_in_dead_link = !["https:", "http:", "mailto:", "/"].iter().any(|start| dest_url.starts_with(start));
            (!is_in_dead_link).then_some(event)
        }
        Event::End(TagEnd::Link) => (!is_in_dead_link).then_some(event),
        _ => Some(event),
    });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    html
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_game_has_its_rule_book() {
        for game in Game::all_built_in() {
            assert!(RULE_BOOKS.iter().any(|(name, _)| *name == game.id.name), "{}", game.id.name);
        }
    }

    #[test]
    fn markup_and_dead_links_become_text() {
        let html = markdown("a <b>[b](javascript:x) [c](../c.md) [d](/ladder)");
        assert_eq!(html, "<p>a &lt;b&gt;b c <a href=\"/ladder\">d</a></p>\n");
    }
}
