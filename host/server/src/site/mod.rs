//! The site and its API. Every route answers a page at its path and JSON under `/api`, from one handler and one value,
//! so the two cannot come to differ in what they let out.

mod account;
mod bots;
mod form;
mod gate;
mod matches;
mod organiser;
mod overview;
mod rules;
mod visit;

pub use overview::publish_ladder;

use crate::Plan;
use crate::contest::Contest;
use crate::queue::Queue;
use crate::settings::Settings;
use crate::store::PersonId;
use arena_http::{Client, Rate, RateLimiter};
use arena_play::Result;
use arena_tournament::TrialReport;
use arena_web::assets;
use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::handler::Handler;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::routing::{MethodRouter, get, post};
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::watch;

const API: &str = "/api";
/// For every request but an upload.
const MAX_FORM: usize = 16 << 10;
/// How many replays and private files may be in the making or on their way out, in all and to one client.
const BULKY: (usize, usize) = (64, 8);

pub struct Site {
    pub upload_rate: RateLimiter<PersonId>,
    request_rate: RateLimiter<Client>,
    signup_rate: RateLimiter<Client>,
    bulky: Arc<Queue<Client>>,
    ladder: watch::Sender<overview::LadderPage>,
    screenings: matches::Screenings,
    /// The organiser's text and the game's rules, in HTML.
    rules: String,
    describe: fn(&TrialReport) -> String,
}

impl Site {
    pub fn new(plan: &Plan, settings: &Settings) -> Result<Site> {
        let per = |count, seconds| Rate { count, period: Duration::from_secs(seconds) };
        Ok(Site {
            upload_rate: RateLimiter::new(per(settings.limits.uploads_per_hour, 3_600)),
            request_rate: RateLimiter::new(per(settings.limits.requests_per_minute, 60)),
            signup_rate: RateLimiter::new(per(settings.limits.signups_per_hour, 3_600)),
            bulky: Queue::new(BULKY.0, BULKY.1),
            ladder: watch::Sender::default(),
            screenings: matches::Screenings::default(),
            rules: rules::render(plan, settings)?,
            describe: plan.describe,
        })
    }
}

type Route = (&'static str, &'static str, MethodRouter<Arc<Contest>>);

fn table() -> Vec<Route> {
    fn reads<T: 'static>(path: &'static str, handler: impl Handler<T, Arc<Contest>>) -> Route {
        ("GET", path, get(handler))
    }
    fn acts<T: 'static>(path: &'static str, handler: impl Handler<T, Arc<Contest>>) -> Route {
        ("POST", path, post(handler))
    }
    vec![
        reads("/health", overview::health),
        reads("/contest", rules::contest),
        reads("/files/{name}", rules::file),
        reads("/ladder", overview::ladder),
        reads("/matches", matches::list),
        reads("/matches/{number}", matches::watch_ladder),
        reads("/matches/{number}/replay", matches::save_ladder),
        reads("/final", overview::finale),
        reads("/final/matches/{number}", matches::watch_final),
        reads("/final/matches/{number}/replay", matches::save_final),
        acts("/people", account::sign_up),
        reads("/me", account::me),
        acts("/me/token", account::renew_token),
        acts("/bots", form::upload.layer(DefaultBodyLimit::disable())),
        reads("/bots/{bot}", bots::bot),
        acts("/bots/{bot}/withdraw", bots::withdraw),
        reads("/bots/{bot}/storage", bots::stored_value),
        reads("/bots/{bot}/versions/{version}", bots::version),
        reads("/bots/{bot}/versions/{version}/code", bots::code),
        acts("/bots/{bot}/versions/{version}/play", bots::play_version),
        reads("/organiser", organiser::desk),
        acts("/organiser/pause", organiser::pause::<true>),
        acts("/organiser/resume", organiser::pause::<false>),
        acts("/organiser/close", organiser::close),
        acts("/organiser/final", organiser::release),
        acts("/organiser/bots/{bot}/disqualify", organiser::disqualify),
        acts("/organiser/bots/{bot}/reinstate", organiser::reinstate),
        acts("/organiser/people/{person}/ban", organiser::ban::<true>),
        acts("/organiser/people/{person}/unban", organiser::ban::<false>),
        acts("/organiser/people/{person}/token", organiser::reset_token),
    ]
}

/// The method and path of every route that is both a page and, under `/api`, part of the API.
pub fn routes() -> Vec<(&'static str, &'static str)> {
    table().into_iter().map(|(method, path, _)| (method, path)).collect()
}

pub fn router(contest: &Arc<Contest>) -> Router {
    let asset = |kind: &'static str, text: String| {
        let bytes = axum::body::Bytes::from(text);
        get(([(CONTENT_TYPE, kind), (CACHE_CONTROL, "max-age=300")], bytes))
    };
    let for_browsers = Router::new()
        .route("/", get(overview::ladder))
        .route("/sign-in", post(account::sign_in))
        .route("/sign-out", post(account::sign_out))
        .route("/arena.css", asset("text/css", [assets::STYLE, include_str!("../../assets/site.css")].concat()))
        .route("/viewer.js", asset("text/javascript; charset=utf-8", assets::viewer_script()))
        .route("/live.js", asset("text/javascript", include_str!("../../assets/live.js").into()))
        .route("/icon.svg", asset("image/svg+xml", assets::ICON.into()));
    let add = |router: Router<_>, (_, path, handler): Route| {
        router.route(&format!("{API}{path}"), handler.clone()).route(path, handler)
    };
    (table().into_iter().fold(for_browsers, add))
        .fallback(async || crate::refusal::Refusal::missing("such page"))
        .layer(DefaultBodyLimit::max(MAX_FORM))
        .layer(axum::middleware::from_fn_with_state(contest.clone(), gate::pass))
        .with_state(contest.clone())
}
