//! What all of the host's pages share.

use axum::response::{IntoResponse, Response};
use maud::{Markup, html};

use crate::page::Page;

/// One of the host's pages. `home` leads from it to the first one, since behind a proxy only relative
/// addresses are right.
pub(super) fn page(title: &str, home: &str, content: Markup) -> Response {
    let body = html! {
        header { a #home .brand href=(home) data-art="don" { "Capone" } }
        main { (content) }
    };
    let (style, script) = (include_str!("host.css"), include_str!("host.js"));
    Page { title: &format!("Capone: {title}"), style, script, body }.into_response()
}
