//! The page of one study: its progress, its verdict, and what can be done with it.

use std::path::PathBuf;
use std::sync::Arc;

use axum::Form;
use axum::extract::{self, Query};
use axum::response::{Redirect, Response};
use capone_reports::markup::prose;
use capone_reports::words;
use maud::{Markup, html};
use serde::Deserialize;

use super::shell::{self, Tab};
use super::toml_files::TomlFile;
use super::{files, results};
use crate::app::{App, blocking};
use crate::library::{Progress, State, Stored};
use crate::refusal::Result;
use crate::work::line::{Place, Wish};

/// The studies of which a brief can be made.
const WITH_A_BRIEF: [&str; 3] = ["balance", "sweep", "rebalance"];

/// The studies whose verdict more games can settle.
const GROWING: [&str; 4] = ["run", "balance", "sweep", "diagnose"];

/// So many times the games halve every margin.
const MORE: u64 = 4;

#[derive(Deserialize)]
pub(super) struct Named {
    folder: PathBuf,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case", tag = "do")]
pub(super) enum Order {
    Stop,
    Resume,
    More,
    Brief,
}

pub(super) async fn show(
    extract::State(app): extract::State<Arc<App>>,
    Query(Named { folder }): Query<Named>,
) -> Result<Response> {
    blocking(move || {
        // The line is asked first: a study that ends in between is then shown as running for a moment more.
        let place = app.line.place_of(&folder);
        let stored = files::find(&app, &folder)?;
        Ok(shell::page(Tab::Results, &results::title(&stored), content(&app, &stored, place)))
    })
    .await
}

pub(super) async fn act(
    extract::State(app): extract::State<Arc<App>>,
    Query(Named { folder }): Query<Named>,
    Form(order): Form<Order>,
) -> Result<Redirect> {
    blocking(move || {
        let stored = files::find(&app, &folder)?;
        match order {
            Order::Stop => app.line.stop(&folder),
            Order::Resume | Order::More => {
                let bot_files =
                    Vec::from_iter(TomlFile::all(&app).into_iter().map(|file| file.path));
                app.library.check_bots(&folder, &bot_files)?;
                let games = matches!(order, Order::More).then(|| stored.games.saturating_mul(MORE));
                app.line.join(&folder, Wish { games, brief: None })?;
            }
            Order::Brief => {
                app.library.brief(&folder, None)?;
                return Ok(Redirect::to(&files::link(&app, &stored, files::BRIEF)));
            }
        }
        Ok(Redirect::to(&shell::study_link(&stored.folder)))
    })
    .await
}

fn content(app: &App, stored: &Stored, place: Option<Place>) -> Markup {
    let has = |file: &str| app.folder.join(&stored.folder).join(file).exists();
    let is_complete =
        place.is_none() && matches!(stored.state, State::Complete | State::CheckFailed);
    let can_go_on = place.is_none() && matches!(stored.state, State::Stopped | State::Failed);
    let order = |what: &str, label: &str, is_main: bool| html! { button.main[is_main] id=(what) name="do" value=(what) { (label) } };
    html! {
        section #study .sheet.narrow data-live=[(!is_complete).then_some(700)] {
            h2 { (results::title(stored)) " " (results::state(app, stored)) }
            @match &place {
                Some(Place::Waiting(ahead)) => p { "It waits for " (words::counted(*ahead as u64, "other question")) "." },
                Some(Place::Running(progress)) => (meter(progress.as_ref())),
                None => p #verdict { (prose(&stored.verdict)) },
            }
            @if let Some(why) = app.line.failure_of(&stored.folder) { p.why { (prose(&why)) } }
            form.buttons method="post" {
                @if place.is_some() { (order("stop", "Stop", false)) span.small { "You can close this tab. What is played is kept." } }
                @if can_go_on && stored.kind != "batch" { (order("resume", "Go on", true)) }
                @if place.is_none() && stored.state != State::Damaged {
                    a #report .button.main[is_complete && !has(files::BRIEF)] href=(files::report_link(app, stored)) { "The report" }
                }
                @if is_complete && has(files::BRIEF) {
                    a #brief .button.main href=(files::link(app, stored, files::BRIEF)) { "The brief, to print" }
                } @else if is_complete && WITH_A_BRIEF.contains(&&*stored.kind) {
                    (order("brief", "Make the brief", false))
                }
                @if is_complete && has("rules.toml") {
                    @let rules = format!("{}/rules", Vec::from_iter(stored.folder.iter().map(|it| it.to_string_lossy())).join("/"));
                    a.button href=(shell::link("edit", "rules", &rules)) { "See its rules" }
                    a.button href=(shell::link("./", "rules", &rules)) { "Play it" }
                }
                @if is_complete && GROWING.contains(&&*stored.kind) {
                    (order("more", &format!("Play on to {} games", words::round_games(stored.games.saturating_mul(MORE))), false))
                }
                @if is_complete { a.button href="questions" { "Another question" } }
            }
            @if is_complete {
                ul { @for finding in app.library.findings(&stored.folder).unwrap_or_default() { li { (prose(&finding)) } } }
            }
            p.small {
                "Its files are in " code { (stored.folder.display()) } "."
                @if !stored.command.is_empty() { " Its command line is " code #command { (stored.command) } "." }
                @if can_go_on { " In a terminal, " code { (stored.resume_command) } " goes on with it." }
            }
        }
    }
}

fn meter(progress: Option<&Progress>) -> Markup {
    let Some(Progress { stage, done, total, seconds_left }) = progress else {
        return html! { progress {} p { "It is starting." } };
    };
    html! {
        progress max=(total) value=(done) {}
        p #progress {
            (words::capitalised(stage)) ": " (words::count(*done)) " of " (words::count(*total)) " games."
            @if let Some(seconds) = seconds_left { " The rest takes " (shell::roughly(*seconds)) "." }
        }
    }
}
