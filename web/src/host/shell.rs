//! What all of the host's pages share.

use std::path::Path;

use axum::response::{IntoResponse, Response};
use capone_reports::kit;
use jiff::Timestamp;
use jiff::tz::TimeZone;
use maud::{Markup, html};

use crate::page::Page;

/// A part of the workbench.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tab {
    Play,
    Rules,
    Questions,
    Results,
}

const TABS: [(Tab, &str, &str); 4] = [
    (Tab::Play, "", "Play"),
    (Tab::Rules, "rules", "Rules"),
    (Tab::Questions, "questions", "Questions"),
    (Tab::Results, "results", "Results"),
];

/// One of the host's pages, at the top of the host's address.
pub(super) fn page(tab: Tab, title: &str, content: Markup) -> Response {
    page_below("./", tab, title, content)
}

/// One from which `home` leads to the top. Behind a proxy only relative addresses are right.
pub(super) fn page_below(home: &str, tab: Tab, title: &str, content: Markup) -> Response {
    let body = html! {
        header {
            a #home .brand href=(home) data-art="don" { "Capone" }
            nav { @for (one, path, name) in TABS { a href={ (home) (path) } aria-current=[(one == tab).then_some("page")] { (name) } } }
        }
        p #notice role="alert" hidden {}
        main { (content) }
    };
    let style =
        [include_str!("host.css"), include_str!("editor/editor.css"), kit::CARD_STYLE].concat();
    Page {
        title: &format!("Capone: {title}"),
        style: &style,
        script: include_str!("host.js"),
        body,
    }
    .into_response()
}

/// The address of a page with one parameter, such as `edit?rules=mine`.
pub(super) fn link(page: &str, name: &str, value: &str) -> String {
    format!("{page}?{}", serde_urlencoded::to_string([(name, value)]).expect("they are plain text"))
}

/// The address of a study's page.
pub(super) fn study_link(folder: &Path) -> String {
    link("study", "folder", &folder.to_string_lossy())
}

/// A time in RFC 3339 as this computer's clock shows it.
pub(super) fn local_time(time: &str) -> Option<String> {
    let time = time.parse::<Timestamp>().ok()?.to_zoned_datetime(TimeZone::system());
    Some(time.strftime("%Y-%m-%d %H:%M").to_string())
}

/// `under a minute`, `about 3 minutes`, `about 2 hours`.
pub(super) fn roughly(seconds: f64) -> String {
    match seconds {
        ..15.0 => "a few seconds".to_owned(),
        ..50.0 => "under a minute".to_owned(),
        ..90.0 => "about a minute".to_owned(),
        ..6_000.0 => format!("about {:.0} minutes", seconds / 60.0),
        _ => format!("about {:.0} hours", seconds / 3_600.0),
    }
}
