//! Which handler answers which request.

use crate::layout::API;
use crate::refusal::Refusal;
use crate::site::Site;
use crate::{account, bots, finale, gate, ladder, matches, organiser, rules, status, upload};
use arena_contest::Ruling;
use arena_web::assets;
use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::handler::Handler;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::routing::{MethodRouter, get, post};
use std::sync::Arc;

/// For every request but an upload.
const MAX_FORM: usize = 16 << 10;

type Route = (&'static str, &'static str, MethodRouter<Arc<Site>>);

fn table() -> Vec<Route> {
    fn reads<T: 'static>(path: &'static str, handler: impl Handler<T, Arc<Site>>) -> Route {
        ("GET", path, get(handler))
    }
    fn acts<T: 'static>(path: &'static str, handler: impl Handler<T, Arc<Site>>) -> Route {
        ("POST", path, post(handler))
    }
    vec![
        reads("/health", status::health),
        reads("/contest", rules::contest),
        reads("/files/{name}", rules::file),
        reads("/ladder", ladder::ladder),
        reads("/matches", matches::list),
        reads("/matches/{number}", matches::watch_ladder),
        reads("/matches/{number}/replay", matches::save_ladder),
        reads("/final", finale::finale),
        reads("/final/matches/{number}", matches::watch_final),
        reads("/final/matches/{number}/replay", matches::save_final),
        acts("/people", account::sign_up),
        reads("/me", account::me),
        acts("/me/token", account::renew_token),
        acts("/bots", upload::upload.layer(DefaultBodyLimit::disable())),
        reads("/bots/{bot}", bots::bot),
        acts("/bots/{bot}/withdraw", bots::withdraw),
        reads("/bots/{bot}/storage", bots::stored_value),
        reads("/bots/{bot}/versions/{version}", bots::version),
        reads("/bots/{bot}/versions/{version}/code", bots::code),
        acts("/bots/{bot}/versions/{version}/play", bots::play_version),
        reads("/organiser", organiser::desk),
        acts("/organiser/pause", |visit| organiser::rule(visit, Ruling::Pause)),
        acts("/organiser/resume", |visit| organiser::rule(visit, Ruling::Resume)),
        acts("/organiser/close", |visit| organiser::rule(visit, Ruling::Close)),
        acts("/organiser/final", organiser::start_final),
        acts("/organiser/bots/{bot}/disqualify", organiser::disqualify),
        acts("/organiser/bots/{bot}/reinstate", organiser::reinstate),
        acts("/organiser/people/{person}/ban", organiser::ban),
        acts("/organiser/people/{person}/unban", organiser::unban),
        acts("/organiser/people/{person}/token", organiser::reset_token),
    ]
}

/// The method and path of every route that is both a page and, under `/api`, part of the API.
pub fn routes() -> Vec<(&'static str, &'static str)> {
    table().into_iter().map(|(method, path, _)| (method, path)).collect()
}

pub fn router(site: &Arc<Site>) -> Router {
    let asset = |kind: &'static str, text: String| {
        let bytes = axum::body::Bytes::from(text);
        get(([(CONTENT_TYPE, kind), (CACHE_CONTROL, "max-age=300")], bytes))
    };
    let for_browsers = Router::new()
        .route("/", get(ladder::ladder))
        .route("/sign-in", post(account::sign_in))
        .route("/sign-out", post(account::sign_out))
        .route("/arena.css", asset("text/css", [assets::STYLE, include_str!("../assets/site.css")].concat()))
        .route("/viewer.js", asset("text/javascript; charset=utf-8", assets::viewer_script()))
        .route("/live.js", asset("text/javascript", include_str!("../assets/live.js").into()))
        .route("/icon.svg", asset("image/svg+xml", assets::ICON.into()));
    let add = |router: Router<_>, (_, path, handler): Route| {
        router.route(&format!("{API}{path}"), handler.clone()).route(path, handler)
    };
    (table().into_iter().fold(for_browsers, add))
        .fallback(async || Refusal::missing("such page"))
        .layer(DefaultBodyLimit::max(MAX_FORM))
        .layer(axum::middleware::from_fn_with_state(site.clone(), gate::pass))
        .with_state(site.clone())
}
