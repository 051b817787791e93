//! The designer's questions as buttons.

mod command;

use std::sync::Arc;

use axum::Form;
use axum::extract::{Query, State};
use axum::response::{IntoResponse, Redirect, Response};
use capone_engine::PlayerCount;
use capone_reports::markup::prose;
use capone_reports::words;
use maud::{Markup, html};

pub(super) use self::command::answered_by;
use self::command::{Choices, EXTRA_LIMITS, JUDGES, Question, sheets};
use super::shell::{self, Tab};
use super::toml_files::{self, TomlFile};
use crate::app::{App, blocking};
use crate::refusal::{Refusal, Result};
use crate::room::setup::STANDARD;
use crate::sync::lock;
use crate::work::line::Wish;

pub(super) async fn show(
    State(app): State<Arc<App>>,
    Query(mut choices): Query<Choices>,
) -> Result<Response> {
    blocking(move || {
        // The rules that were saved last are most likely meant.
        let saved = |file: &TomlFile| {
            app.folder.join(&file.path).metadata().and_then(|it| it.modified()).ok()
        };
        let own = TomlFile::all(&app)
            .into_iter()
            .filter(|file| !file.name.contains('/') && file.rules(&app).is_ok());
        let latest = || own.max_by_key(saved).map_or(STANDARD.to_owned(), |file| file.name);
        choices.0.entry("rules".to_owned()).or_insert_with(latest);
        for (name, value) in lock(&app.last_asked).clone() {
            choices.0.entry(name).or_insert(value);
        }
        Ok(page(&app, &choices, None))
    })
    .await
}

/// The page again, with the times and the command lines of these choices.
pub(super) async fn preview(
    State(app): State<Arc<App>>,
    Form(choices): Form<Choices>,
) -> Result<Response> {
    blocking(move || Ok(page(&app, &choices, None))).await
}

pub(super) async fn ask(
    State(app): State<Arc<App>>,
    Form(choices): Form<Choices>,
) -> Result<Response> {
    blocking(move || {
        Ok(match begin(&app, &choices) {
            Ok(next_page) => Redirect::to(&next_page).into_response(),
            Err(refusal) => {
                (refusal.status(), page(&app, &choices, Some(&refusal))).into_response()
            }
        })
    })
    .await
}

/// Puts the study in line, and gives the address of its page.
fn begin(app: &App, choices: &Choices) -> Result<String> {
    let question = Question::ALL.into_iter().find(|it| it.id() == choices.get("question"));
    let question = question.ok_or_else(|| Refusal::bad_input("There is no such question."))?;
    app.line.check_room()?;
    let words = question.words(app, choices, TomlFile::named(app, choices.rules())?)?;
    let run = app.library.prepare(&words, &question.topic(choices))?;
    *lock(&app.last_asked) = ["players", "judge", "size"]
        .map(|name| (name.to_owned(), choices.get(name).to_owned()))
        .into();
    let title = Some(choices.get("title").to_owned()).filter(|it| !it.is_empty());
    app.line
        .join(&run, Wish { brief: (question == Question::Brief).then_some(title), games: None })?;
    Ok(shell::study_link(&run))
}

fn page(app: &App, choices: &Choices, refusal: Option<&Refusal>) -> Response {
    let menu = |name: &str, label: &str, options: &[(String, String)]| {
        html! {
            label.field {
                span { (label) }
                select name=(name) { @for (value, text) in options { option value=(value) selected[value == choices.get(name)] { (text) } } }
            }
        }
    };
    let option = |value: &str, text: &str| (value.to_owned(), text.to_owned());
    let counts = PlayerCount::ALL.map(|players| (players.to_string(), players.to_string()));
    let bot_files = TomlFile::of_bots(app)
        .into_iter()
        .map(|file| (format!("file:{}", file.name), format!("The bot file {}", file.name)));
    let judges = JUDGES
        .into_iter()
        .map(|spec| option(spec, &words::capitalised(&words::kind_of_player(spec))));
    let rules = TomlFile::named(app, choices.rules());
    let link = |page| shell::link(page, "rules", choices.rules());
    let content = html! {
        form #questions method="post" action="ask" data-preview="questions" {
            // Enter in a field would press the first button.
            button hidden disabled {}
            section.sheet.settings {
                @if let Some(refusal) = refusal { p.why role="alert" { (prose(&refusal.to_string())) } }
                (toml_files::rules_menu(app, choices.rules()))
                (menu("players", "Players", &[&[option("", "3 to 6")], &counts[..]].concat()))
                (menu("judge", "Played by", &Vec::from_iter([option("", "Five kinds of player")].into_iter().chain(judges).chain(bot_files))))
                (menu("size", "Games", &[option("", "Enough to decide"), option("rough", "Few, for a rough idea")]))
            }
            div.questions {
                @for question in Question::ALL { (card(app, choices, rules.clone(), question)) }
                section #at-the-table .sheet data-slot {
                    h3 { "At the table" }
                    p { "Play these rules in the browser, or print the changes, your own cards, the families' sheets and a form for the results." }
                    p.buttons { a #play .button.main href=(link("./")) { "Play it" } a #kit .button href=(link("kit")) { "A kit to print" } }
                }
            }
        }
    };
    shell::page(Tab::Questions, "questions", content)
}

fn card(
    app: &App,
    choices: &Choices,
    rules: Result<Option<TomlFile>>,
    question: Question,
) -> Markup {
    let words = rules.and_then(|rules| question.words(app, choices, rules));
    let forecast = words.and_then(|words| app.library.forecast(&words));
    html! {
        section.sheet id=(question.id()) {
            h3 { (question.title()) }
            p { (question.about()) }
            @match question {
                Question::Edition => (limits(app, choices)),
                Question::Brief => label.field { span { "Its title" } input name="title" value=(choices.get("title")) maxlength="120" placeholder="Capone, second edition"; },
                Question::Playtests => label.field {
                    span { "From" }
                    select name="sheet" {
                        option value="" { "The games that were played here" }
                        @for sheet in sheets(app) { option value=(sheet) selected[sheet == choices.get("sheet")] { (sheet) } }
                    }
                },
                _ => {}
            }
            div.answer id={ "ask-" (question.id()) } data-slot {
                @match forecast {
                    Ok((command, seconds)) => {
                        p.buttons { button.main name="question" value=(question.id()) { (question.button()) } span.time { "Takes " (shell::roughly(seconds)) "." } }
                        code.small { (command) @if question == Question::Brief { br; "capone report --brief FOLDER" } }
                    }
                    Err(why) => p.small { (prose(&why.to_string())) },
                }
            }
        }
    }
}

/// The fields for what an edition must keep. An empty one leaves the search its default.
fn limits(app: &App, choices: &Choices) -> Markup {
    let field = |name: &str, label: String, usual: String, unit: &str| {
        html! {
            label.limit {
                span { (label) }
                input name=(name) value=(choices.get(name)) placeholder=(usual) inputmode="decimal";
                span.small { (unit) }
            }
        }
    };
    html! {
        div.limits {
            @for (statistic, least) in app.library.usual_limits() {
                (field(&statistic.to_string(), format!("{}: at least", words::capitalised(&statistic.label())), format!("{:.0}", least * 100.0), "% of yours"))
            }
            @for statistic in EXTRA_LIMITS {
                (field(&statistic.to_string(), format!("{}: at most", words::capitalised(&statistic.label())), "any".to_owned(), "%"))
            }
            (field("minutes", "A game's length, as 45-75".to_owned(), "as now".to_owned(), "minutes"))
            (field("changes", "Rules to change: at most".to_owned(), "usual".to_owned(), ""))
        }
    }
}
