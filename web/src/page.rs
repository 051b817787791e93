//! The document around every page, and what a browser may do in it.

use axum::http::header::CONTENT_SECURITY_POLICY;
use axum::response::{Html, IntoResponse, Response};
use capone_reports::{board, markup};
use maud::{Markup, PreEscaped, html};

use crate::access::keys;

/// One of the server's own pages.
pub(crate) struct Page<'a> {
    pub(crate) title: &'a str,
    pub(crate) style: &'a str,
    pub(crate) script: &'a str,
    pub(crate) body: Markup,
}

impl IntoResponse for Page<'_> {
    /// Only the page's own script runs, it loads nothing, and it talks to this server alone.
    fn into_response(self) -> Response {
        let nonce = keys::nonce();
        let policy = format!(
            "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'nonce-{nonce}'; \
             connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
        );
        let styles = [markup::BASE_STYLE, &board::style(), include_str!("page.css"), self.style];
        let head = html! {
            link rel="icon" href=(board::art::address("don"));
            title { (self.title) }
            style { @for style in styles { (PreEscaped(style)) } }
        };
        let body = html! {
            (self.body)
            script type="module" nonce=(nonce) { (PreEscaped(self.script)) }
        };
        ([(CONTENT_SECURITY_POLICY, policy)], Html(markup::skeleton(head, body))).into_response()
    }
}

/// A page that capone writes for use without a server, such as a replay. The sandbox gives it an origin
/// of its own, so even an edited one can ask the server for nothing.
pub(crate) fn sandboxed(page: impl Into<Vec<u8>>) -> Response {
    const POLICY: &str = "sandbox allow-scripts allow-modals; default-src 'none'; img-src data:; \
                          style-src 'unsafe-inline'; script-src 'unsafe-inline'; frame-ancestors 'none'";
    ([(CONTENT_SECURITY_POLICY, POLICY)], Html(page.into())).into_response()
}
