//! What every request must pass before any route sees it, and what every answer carries.

use std::sync::Arc;

use axum::body::{Body, HttpBody, to_bytes};
use axum::extract::{Request, State};
use axum::http::{HeaderName, HeaderValue, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use crate::app::App;
use crate::limits;
use crate::refusal::{Refusal, Result};

/// The keys are in the addresses, so no address is cached, passed on or indexed.
const HEADERS: [(&str, &str); 5] = [
    ("cache-control", "no-store"),
    ("referrer-policy", "same-origin"),
    ("x-robots-tag", "noindex"),
    ("x-content-type-options", "nosniff"),
    ("cross-origin-resource-policy", "same-origin"),
];

pub(super) async fn guard(State(app): State<Arc<App>>, request: Request, next: Next) -> Response {
    let mut response = match admit(&app, request).await {
        Ok(request) => next.run(request).await,
        Err(refusal) => refusal.into_response(),
    };
    for (name, value) in HEADERS {
        response
            .headers_mut()
            .insert(HeaderName::from_static(name), HeaderValue::from_static(value));
    }
    response
}

async fn admit(app: &App, request: Request) -> Result<Request> {
    let (head, body) = request.into_parts();
    let text = |name| head.headers.get(name).map(|it| it.to_str().unwrap_or_default());
    let host = text(header::HOST).unwrap_or_default();
    if !app.address.answers_to(host) {
        return Err(Refusal::Forbidden(
            "This server does not answer to that name. If it is a proxy's or a tunnel's, start \
             `capone web` with `--public-url`.",
        ));
    } else if text(header::ORIGIN).is_some_and(|origin| !app.address.is_own_origin(origin, host)) {
        return Err(Refusal::Forbidden(
            "This server takes no requests from other websites. Behind a proxy or a tunnel, start \
             `capone web` with `--public-url`.",
        ));
    } else if body.size_hint().lower() > limits::BODY_BYTES as u64 {
        return Err(Refusal::TooLarge);
    }
    let read = tokio::time::timeout(limits::PATIENCE, to_bytes(body, limits::BODY_BYTES)).await;
    let bytes = read.ok().and_then(Result::ok).ok_or(Refusal::TooLarge)?;
    Ok(Request::from_parts(head, Body::from(bytes)))
}
