//! The list of the folder's rules files, and the kit of one.

use std::sync::Arc;

use axum::extract::{Query, State};
use axum::response::Response;
use capone_engine::{PlayerCount, Rules};
use capone_reports::kit::Kit;
use capone_reports::markup::prose;
use capone_reports::{rulebook, words};
use maud::{Markup, html};
use serde::Deserialize;

use super::shell::{self, Tab};
use super::toml_files::TomlFile;
use crate::app::{App, blocking};
use crate::page;
use crate::refusal::Result;

/// Of a file's changes, so many are listed.
const TOLD: usize = 3;

#[derive(Deserialize)]
pub(super) struct Named {
    rules: String,
}

pub(super) async fn show(State(app): State<Arc<App>>) -> Result<Response> {
    blocking(move || {
        let files =
            TomlFile::all(&app).into_iter().filter(|file| !app.library.is_bot_file(&file.path));
        let content = html! {
            section.sheet.narrow {
                h2 { "Rules" }
                p { "Each of your rules files says only what it changes in the printed game." }
                p { a #new-rules .button.main href="edit" { "New rules" } }
                ul.entries { @for file in files { (entry(&app, &file)) } }
            }
        };
        Ok(shell::page(Tab::Rules, "rules", content))
    })
    .await
}

fn entry(app: &App, file: &TomlFile) -> Markup {
    let link = |page, label| html! { a href=(shell::link(page, "rules", &file.name)) { (label) } };
    let changes = file.rules(app).map(|rules| {
        rulebook::changes_to_standard(&Vec::from_iter(rules.iter().map(|it| it.settings().clone())))
    });
    html! {
        li { div {
            p.buttons {
                b { (file.name) }
                @if file.can_be_edited(app) { (link("edit", "Edit")) }
                @if changes.is_ok() { (link("questions", "Ask")) (link("./", "Play")) (link("kit", "Kit to print")) }
            }
            @match changes {
                Ok(changes) => p.small {
                    (changes[..changes.len().min(TOLD)].join(" "))
                    @if changes.len() > TOLD { " There are " (words::counted((changes.len() - TOLD) as u64, "more change")) "." }
                    @if changes.is_empty() { "It changes nothing." }
                },
                Err(why) => p.small { "It holds no rules, or has a mistake: " (prose(&why.to_string())) },
            }
        } }
    }
}

pub(super) async fn kit(
    State(app): State<Arc<App>>,
    Query(Named { rules: name }): Query<Named>,
) -> Result<Response> {
    blocking(move || {
        let rules = match TomlFile::named(&app, &name)? {
            Some(file) => file.rules(&app)?,
            None => PlayerCount::ALL.map(Rules::standard).into(),
        };
        Ok(page::sandboxed(
            Kit { name: &name, rules: &rules, columns: &app.library.sheet_columns() }.page(),
        ))
    })
    .await
}
