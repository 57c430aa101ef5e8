//! The content of a page, apart from the layout around it.

use crate::assets;
use askama::Template;

/// It has no inline script, style or handlers, so it can be served under a strict content security policy.
pub struct Page {
    /// Plain text.
    pub title: String,
    /// HTML for the inside of `<main>`, which needs [`assets::STYLE`].
    pub body: String,
    /// Whether it also needs [`assets::viewer_script`].
    pub(crate) has_viewer: bool,
}

#[derive(Template)]
#[template(path = "layout.html")]
struct Layout<'a> {
    page: &'a Page,
    /// The site's name and the way to its root. Without a site, the page holds its own style and script.
    site: Option<(&'a str, &'a str)>,
}

pub(crate) fn render(template: &impl Template) -> String {
    template.render().expect("templates only format plain data")
}

impl Page {
    /// One file that needs no other.
    pub fn self_contained(&self) -> String {
        render(&Layout { page: self, site: None })
    }

    /// A page of the site called `name`, which has `arena.css` and `viewer.js` at `root`.
    pub(crate) fn within_site(&self, name: &str, root: &str) -> String {
        render(&Layout { page: self, site: Some((name, root)) })
    }
}
