//! What every request passes through: the rate limit, the check against other sites' forms, one shape for refusals, and
//! the headers that confine a page.

use crate::layout::{Frame, html, is_api, page};
use crate::refusal::{Refusal, Result};
use crate::site::Site;
use arena_contest::log;
use arena_http::Client;
use askama::Template;
use axum::extract::{Request, State};
use axum::http::header::{self, HeaderName};
use axum::http::{HeaderMap, HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use serde::Serialize;
use std::sync::Arc;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; \
    connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

/// Unless a handler has set its own.
const HEADERS: [(HeaderName, &str); 4] = [
    (header::CONTENT_SECURITY_POLICY, POLICY),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-store"),
];

#[derive(Template, Serialize)]
#[template(path = "refusal.html")]
struct Apology {
    error: String,
    help: String,
}

pub async fn pass(
    State(site): State<Arc<Site>>,
    Extension(client): Extension<Client>,
    request: Request,
    next: Next,
) -> Response {
    let (method, uri) = (request.method().clone(), request.uri().clone());
    let admitted = admit(&site, client, &request);
    // Or a flood of requests would be a flood of log.
    let is_logged = admitted.is_ok() && !method.is_safe();
    let mut response = match admitted {
        Ok(()) => next.run(request).await,
        Err(refusal) => refusal.into_response(),
    };
    let (status, mut problem) = (response.status(), None);
    if status.is_client_error() || status.is_server_error() {
        let refusal = refusal_in(response).await;
        problem = Some(refusal.message.clone());
        response = explain(&site, refusal, is_api(&uri));
    }
    if is_logged || status == StatusCode::INTERNAL_SERVER_ERROR {
        let (client, path) = (client.to_string(), format!("{:.200}", uri.path()));
        log!(
            "request",
            client = client,
            method = method.as_str(),
            path = path,
            status = status.as_u16(),
            why = problem
        );
    }
    for (name, value) in HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

fn admit(site: &Site, client: Client, request: &Request) -> Result<()> {
    let too_many = |wait| Refusal::too_often("too many requests have come from your address", wait);
    site.request_rate.take(client).map_err(too_many)?;
    if !request.method().is_safe() && is_cross_site(request.headers(), site.settings.url.as_deref()) {
        return Err(Refusal::forbidden("this request came from another site's page", "use this site's own forms"));
    }
    Ok(())
}

/// Browsers say where a request comes from, in headers that no page can set. A request with neither is not a
/// browser's, and so carries nobody's cookie but its sender's.
fn is_cross_site(headers: &HeaderMap, own_origin: Option<&str>) -> bool {
    let text = |name| headers.get(name).map(|value: &HeaderValue| value.to_str().unwrap_or_default());
    match (text("sec-fetch-site"), text("origin"), own_origin) {
        (Some(site), _, _) => !["same-origin", "none"].contains(&site),
        (None, Some(origin), Some(own)) => origin != own,
        (None, Some(origin), None) => origin.split_once("://").is_none_or(|(_, host)| Some(host) != text("host")),
        (None, None, _) => false,
    }
}

/// axum's own rejections are plain text.
async fn refusal_in(mut response: Response) -> Refusal {
    if let Some(refusal) = response.extensions_mut().remove() {
        return refusal;
    }
    let status = response.status();
    let text = axum::body::to_bytes(response.into_body(), 1_024).await.unwrap_or_default();
    let message = if text.is_empty() { status.to_string() } else { String::from_utf8_lossy(&text).into() };
    Refusal::new(status, message, "docs/api.md describes each request")
}

fn explain(site: &Site, Refusal { status, message, help, retry_after }: Refusal, as_json: bool) -> Response {
    let error = if status == StatusCode::INTERNAL_SERVER_ERROR { "the server failed".into() } else { message };
    let apology = Apology { error, help };
    let body = match as_json {
        true => Json(apology).into_response(),
        false => html(page(
            &site.contest.charter.name,
            status.canonical_reason().unwrap_or_default(),
            &apology,
            Frame::Titled,
        )),
    };
    let mut response = (status, body).into_response();
    let headers = response.headers_mut();
    headers.extend(retry_after.map(|wait| (header::RETRY_AFTER, wait.as_secs().into())));
    if status == StatusCode::UNAUTHORIZED {
        headers.insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
    }
    response
}
