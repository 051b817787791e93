//! The list of everything that has been measured in the folder, here or on the command line.

use std::sync::Arc;

use axum::extract;
use axum::response::Response;
use capone_reports::markup::prose;
use capone_reports::words;
use maud::{Markup, html};

use super::shell::{self, Tab};
use super::{files, questions};
use crate::app::{App, blocking};
use crate::library::{State, Stored};
use crate::refusal::Result;
use crate::work::line::Place;

pub(super) async fn show(extract::State(app): extract::State<Arc<App>>) -> Result<Response> {
    blocking(move || {
        let all = app.library.results(true);
        let games = app.room.ids().len().saturating_sub(app.room.open_ids().len());
        let content = html! {
            section #results .sheet data-live="3000" {
                h2 { "Results" }
                @if games > 0 { p { "People have played " a href="./" { (words::counted(games as u64, "game")) } " here. " a href="questions#playtests" { "What do they show?" } } }
                @if all.is_empty() { p { "Nothing has been measured in this folder yet. " a href="questions" { "Ask a question." } } }
                ul.entries { @for stored in &all { (entry(&app, stored)) } }
            }
        };
        Ok(shell::page(Tab::Results, "results", content))
    })
    .await
}

fn entry(app: &App, stored: &Stored) -> Markup {
    let folder = stored.folder.to_string_lossy();
    html! {
        li.job[stored.is_job] {
            div {
                p.buttons {
                    b { (title(stored)) } (state(app, stored))
                    @if stored.state != State::Damaged && stored.state != State::Unread { a.report href=(files::report_link(app, stored)) { "Report" } }
                    a href=(shell::study_link(&stored.folder)) { "More" }
                }
                p { (prose(&stored.verdict)) }
                @if !stored.command.is_empty() { code.small { (stored.command) } br; }
                span.small { (folder) @if let Some(time) = stored.started.as_deref().and_then(shell::local_time) { " · " (time) } }
            }
        }
    }
}

/// The question that some results answer, or else their kind.
pub(super) fn title(stored: &Stored) -> String {
    questions::answered_by(&stored.kind)
        .map_or_else(|| words::capitalised(&stored.kind), str::to_owned)
}

/// A word for how far they have come.
pub(super) fn state(app: &App, stored: &Stored) -> Markup {
    let (word, is_bad) = match (app.line.place_of(&stored.folder), stored.state) {
        (Some(Place::Waiting(_)), _) => ("waiting", false),
        (Some(Place::Running(_)), _) => ("running", false),
        (_, State::Running) => ("running elsewhere", false),
        (_, State::Unread) => ("being read", false),
        (_, State::Stopped) => ("stopped", false),
        (_, State::Complete) => ("complete", false),
        (_, State::CheckFailed) => ("check failed", true),
        (_, State::Failed) => ("failed", true),
        (_, State::Damaged) => ("damaged", true),
    };
    html! { span.state.bad[is_bad] { (word) } }
}
