//! The editor of a rules file. The server keeps nothing of it: each request brings the whole form.

mod control;
mod draft;
mod form;
mod glance;
mod outcome;

use std::path::PathBuf;
use std::sync::Arc;

use axum::extract::{self, Query, State};
use axum::http::StatusCode;
use axum::response::{Html, IntoResponse, Redirect, Response};
use capone_engine::{PlayerCount, Rules};
use capone_reports::rulebook;
use maud::{Markup, html};
use serde::Deserialize;

use self::draft::{Draft, Fields};
use self::form::Form;
use self::outcome::{Opened, Outcome};
use super::shell::{self, Tab};
use super::toml_files::TomlFile;
use crate::app::{App, blocking};
use crate::library::Edits;
use crate::refusal::{Refusal, Result};
use crate::room::setup::STANDARD;
use crate::sync::lock;

/// In characters.
const LONGEST_NAME: usize = 60;

/// The field of the file's name.
const NAME: &str = "name";

/// The form, and the file that it was opened from.
struct Editor {
    file: Option<TomlFile>,
    opened: Opened,
    name: String,
    draft: Draft,
    /// Those of the quick look.
    players: PlayerCount,
}

#[derive(Deserialize)]
pub(super) struct Named {
    rules: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct Numbered {
    number: u64,
}

type Sent = extract::Form<Vec<(String, String)>>;

pub(super) async fn show(
    State(app): State<Arc<App>>,
    Query(Named { rules }): Query<Named>,
) -> Result<Response> {
    blocking(move || {
        let file = TomlFile::named(&app, rules.as_deref().unwrap_or(STANDARD))?;
        let draft = Draft::of(
            &app.library.edit_rules(file.as_ref().map(|it| &*it.path), &Edits::default())?.layer,
        );
        let own = file.as_ref().filter(|file| !file.is_a_result(&app));
        let name = own.map_or_else(|| free_name(&app), |file| file.name.clone());
        let editor = Editor {
            file,
            opened: outcome::values(&draft.read().changes),
            name,
            draft,
            players: PlayerCount::FOUR,
        };
        Ok(editor.page(&app, &editor.outcome(&app)?))
    })
    .await
}

/// The page again, after a keystroke or one of the form's buttons.
pub(super) async fn preview(
    State(app): State<Arc<App>>,
    extract::Form(sent): Sent,
) -> Result<Response> {
    blocking(move || {
        let (editor, _) = Editor::sent(&app, sent)?;
        Ok(editor.page(&app, &editor.outcome(&app)?))
    })
    .await
}

pub(super) async fn look(
    State(app): State<Arc<App>>,
    Query(Numbered { number }): Query<Numbered>,
) -> Html<String> {
    Html(glance::panel(number, app.looks.sight(number).as_ref()).into_string())
}

pub(super) async fn save(
    State(app): State<Arc<App>>,
    extract::Form(sent): Sent,
) -> Result<Response> {
    blocking(move || {
        let _alone = lock(&app.saving);
        let (mut editor, then) = Editor::sent(&app, sent)?;
        let mut outcome = editor.outcome(&app)?;
        if let (Ok(path), true) = (editor.destination(&app), outcome.faults.is_empty()) {
            app.library.write(&path, &outcome.text)?;
            let next_page = if then == "ask" { "questions" } else { "edit" };
            return Ok(Redirect::to(&shell::link(next_page, "rules", &editor.name)).into_response());
        }
        // The designer has now been told of each conflict, and a second click overrules the file.
        for (name, now) in &outcome.conflicts {
            editor.opened.remove(name);
            editor.opened.extend(now.clone().map(|now| (name.clone(), now)));
        }
        let advice = if outcome.conflicts.is_empty() {
            ""
        } else {
            " Save again to keep your values all the same."
        };
        *outcome.faults.entry(String::new()).or_default() +=
            &format!(" Nothing was saved.{advice}");
        Ok((StatusCode::BAD_REQUEST, editor.page(&app, &outcome)).into_response())
    })
    .await
}

/// A name that no file of the folder has.
fn free_name(app: &App) -> String {
    let mut names =
        (1..).map(
            |number| if number == 1 { "my-rules".to_owned() } else { format!("my-rules-{number}") },
        );
    names.find(|name| !app.folder.join(format!("{name}.toml")).exists()).unwrap_or_default()
}

impl Editor {
    /// The form as it was sent, after the button that was pressed, and that button's word.
    fn sent(app: &App, sent: Vec<(String, String)>) -> Result<(Self, String)> {
        let mut fields = Fields::new();
        sent.into_iter().for_each(|(name, value)| fields.entry(name).or_default().push(value));
        let first = |name: &str| {
            fields.get(name).and_then(|values| values.first()).map_or("", String::as_str)
        };
        let mut draft = Draft::sent(&fields);
        draft.obey(first("do"));
        let gone = |_| {
            Refusal::bad_input(
                "The file of these rules has been moved or deleted. Put it back, and try again.",
            )
        };
        let editor = Self {
            file: TomlFile::named(app, first("file")).map_err(gone)?,
            opened: serde_json::from_str(first("opened")).map_err(Refusal::bad_input)?,
            name: first(NAME).trim().to_owned(),
            players: PlayerCount::ALL
                .into_iter()
                .find(|it| it.to_string() == first("players"))
                .unwrap_or(PlayerCount::FOUR),
            draft,
        };
        Ok((editor, first("do").to_owned()))
    }

    fn outcome(&self, app: &App) -> Result<Outcome> {
        let file = self.file.as_ref().map(|it| &*it.path);
        let mut outcome = match Outcome::of(&self.draft, &self.opened, file, &*app.library) {
            Ok(merged) => merged,
            // The file was spoilt elsewhere. What stands in the form can still be saved as a new one.
            Err(why) => {
                let mut alone = Outcome::of(&self.draft, &Opened::new(), None, &*app.library)?;
                if self.file.as_ref().is_some_and(|it| it.name == self.name) {
                    let why = format!(
                        "The file now has a mistake: {why}. Mend it there, or save under another name."
                    );
                    alone.faults.insert(NAME.to_owned(), why);
                    alone.is_edited = true;
                }
                alone
            }
        };
        outcome.faults.extend(self.destination(app).err().map(|why| (NAME.to_owned(), why)));
        Ok(outcome)
    }

    /// The file to write: the one that was opened or, under another name, a new one.
    fn destination(&self, app: &App) -> Result<PathBuf, String> {
        let (name, path) = (&self.name, format!("{}.toml", self.name));
        let is_plain = name.starts_with(char::is_alphanumeric)
            && name.chars().all(|it| it.is_alphanumeric() || " -_".contains(it));
        match &self.file {
            Some(file) if file.name == *name && !file.is_a_result(app) => Ok(file.path.clone()),
            _ if !is_plain
                || name.chars().count() > LONGEST_NAME
                || name.eq_ignore_ascii_case(STANDARD) =>
            {
                Err(format!(
                    "A name has up to {LONGEST_NAME} letters, digits, spaces, - and _, and is not “{STANDARD}”."
                ))
            }
            _ if app.folder.join(&path).symlink_metadata().is_ok() => {
                Err(format!("{path} exists, and is not overwritten. Choose another name."))
            }
            _ => Ok(path.into()),
        }
    }

    fn page(&self, app: &App, outcome: &Outcome) -> Response {
        let is_saved =
            !outcome.is_edited && self.file.as_ref().is_some_and(|it| it.name == self.name);
        let content = html! {
            form #editor method="post" action="edit" data-preview="preview" novalidate {
                input type="hidden" name="file" value=(self.file.as_ref().map_or(STANDARD, |it| &it.name));
                input type="hidden" name="opened" value=(serde_json::to_string(&self.opened).unwrap_or_default());
                div #save-bar .sheet {
                    div.buttons {
                        label for=(NAME) { b { "Name" } }
                        input id=(NAME) name=(NAME) value=(self.name) autocomplete="off";
                        button #save name="do" value="save" { "Save" }
                        button #save-and-ask .main name="do" value="ask" { "Save, and ask a question" }
                    }
                    div #status .small data-slot data-unsaved[outcome.is_edited] {
                        @for why in outcome.faults.values().take(4) { p.why { (why) } }
                        @if is_saved {
                            "Saved as " code { (self.name) ".toml" } ". "
                            a href=(shell::link("./", "rules", &self.name)) { "Play it" } " · " a href=(shell::link("kit", "rules", &self.name)) { "A kit to print" }
                        } @else if outcome.faults.is_empty() { "Not saved yet." }
                    }
                }
                div #chapters { (Form { draft: &self.draft, outcome }.chapters()) }
                aside.sheet { (self.look(app, outcome)) (changes(outcome)) }
            }
        };
        shell::page(Tab::Rules, &self.name, content)
    }

    fn look(&self, app: &App, outcome: &Outcome) -> Markup {
        let settings = outcome
            .rules
            .iter()
            .flatten()
            .map(Rules::settings)
            .find(|it| it.players() == self.players);
        html! {
            div.buttons.heading {
                h2 { "A quick look" }
                select name="players" aria-label="The players of the quick look" {
                    @for players in PlayerCount::ALL { option value=(players) selected[players == self.players] { (players) " players" } }
                }
            }
            @if let Some(settings) = settings {
                @let number = app.looks.take(&outcome.text, settings);
                (glance::panel(number, app.looks.sight(number).as_ref()))
            } @else {
                div #glance data-slot { p.small { "It goes on when the rules have no mistake." } }
            }
        }
    }
}

/// All that the rules change, as a rulebook would say it.
fn changes(outcome: &Outcome) -> Markup {
    let settings = Vec::from_iter(outcome.rules.iter().flatten().map(|it| it.settings().clone()));
    let sentences = rulebook::changes_to_standard(&settings);
    html! {
        div #changes data-slot {
            @if !sentences.is_empty() { h3 { "What you have changed" } ul.small { @for sentence in sentences { li { (sentence) } } } }
            @for warning in &outcome.warnings { p.small { b { (warning) } } }
        }
    }
}
