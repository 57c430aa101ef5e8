//! The forms that an answer takes: a page in the site's layout, JSON, or a file.

use askama::Template;
use axum::body::Bytes;
use axum::http::Uri;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::{Html, IntoResponse, Response};
use std::fmt::Display;

pub const API: &str = "/api";

#[derive(Template)]
#[template(path = "layout.html")]
struct Layout<'a> {
    site: &'a str,
    title: &'a str,
    body: &'a dyn Display,
    frame: Frame,
}

/// What the layout puts around a body.
#[derive(Clone, Copy, PartialEq)]
pub enum Frame {
    Titled,
    /// The body has its own heading.
    Plain,
    Viewer,
}

/// `body` is HTML. The layout is the same for everyone, so that a page can be made once and served to all.
pub fn page(site: &str, title: &str, body: &dyn Display, frame: Frame) -> String {
    Layout { site, title, body, frame }.to_string()
}

pub fn html(page: impl Into<Bytes>) -> Response {
    Html(page.into()).into_response()
}

/// Something to save and never to show, whatever is in it. `name` must be of the server's own making.
pub fn attachment(name: &str, bytes: Bytes) -> Response {
    let disposition = format!("attachment; filename=\"{name}\"");
    ([(CONTENT_TYPE, "application/octet-stream"), (CONTENT_DISPOSITION, &disposition)], bytes).into_response()
}

pub fn is_api(uri: &Uri) -> bool {
    uri.path().strip_prefix(API).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}
