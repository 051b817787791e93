//! The host's first page: a new game, and the games so far.

use std::collections::HashMap;
use std::sync::Arc;

use axum::Form;
use axum::extract::{Query, State};
use axum::response::{IntoResponse, Redirect, Response};
use maud::{Markup, html};

use super::shell::{self, Tab};
use super::{game_page, new_game, toml_files};
use crate::app::{App, blocking};
use crate::refusal::{Refusal, Result};
use crate::room::game::Game;
use crate::room::setup::Setup;
use crate::room::{GAMES, GameId};
use crate::seat::link::Link;

/// Of the finished games, so many are listed.
const LISTED: usize = 50;

/// `rules` in the address chooses those of the new game.
pub(super) async fn show(
    State(app): State<Arc<App>>,
    Query(mut wanted): Query<HashMap<String, String>>,
) -> Result<Response> {
    blocking(move || Ok(page(&app, wanted.remove("rules"), None))).await
}

pub(super) async fn start_game(
    State(app): State<Arc<App>>,
    Form(fields): Form<HashMap<String, String>>,
) -> Result<Response> {
    let setup = new_game::read(&fields)?;
    blocking(move || {
        Ok(match begin(&app, &setup) {
            Ok(next_page) => Redirect::to(&next_page).into_response(),
            Err(refusal) => {
                (refusal.status(), page(&app, None, Some((&setup, &refusal)))).into_response()
            }
        })
    })
    .await
}

/// Begins a game, and gives the page to go to: the table, unless there are links to send first.
fn begin(app: &App, setup: &Setup) -> Result<String> {
    let rules = toml_files::read(app, &setup.rules, setup.players()?)?;
    let game = setup.begin(rules, app.library.registry())?;
    let sitting = game.sitting().clone();
    let id = app.room.add(game)?;
    Ok(match &Link::all(&id, &sitting)[..] {
        [only] => format!("../../{}", only.path(&app.secret)),
        _ => format!("games/{id}/"),
    })
}

/// The form has the choices that were just refused, or else those of the last game.
fn page(app: &App, rules: Option<String>, refused: Option<(&Setup, &Refusal)>) -> Response {
    let open = app.room.open_ids();
    let (open, others): (Vec<_>, Vec<_>) =
        app.room.ids().into_iter().partition(|id| open.contains(id));
    let unlisted = others.len().saturating_sub(LISTED);
    let read =
        |ids: Vec<GameId>| Vec::from_iter(ids.into_iter().map(|id| (app.room.read(&id), id)));
    let (open, others) = (read(open), read(others.into_iter().take(LISTED).collect()));
    let (others, damaged): (Vec<_>, Vec<_>) =
        others.into_iter().partition(|(game, _)| game.is_ok());
    let latest = open
        .iter()
        .chain(&others)
        .filter_map(|(game, _)| game.as_ref().ok())
        .max_by_key(|it| &it.sitting().began);
    let usual = latest.map(Setup::like).unwrap_or_default();
    let usual = Setup { rules: rules.unwrap_or(usual.rules), ..usual };
    let content = html! {
        ol #path {
            li { a #first-step href="edit" { "Change the rules" } " Add a card, and see at once what it does." }
            li { a href="questions" { "Ask a question" } " Is it fair? Bots play thousands of games." }
            li { a href="#new-game" { "Play it" } " Against bots, or with friends." }
            li { a href="questions#brief" { "Print it" } " A brief for a publisher, or a kit for the table." }
        }
        div.columns {
            (new_game::form(app, refused.map_or(&usual, |it| it.0), refused.map(|it| it.1)))
            div #games data-live="3000" {
                @if open.is_empty() && others.is_empty() {
                    section.sheet {
                        h2 { "Welcome" }
                        p { "Play against bots, or with friends. Nobody needs to know the game: the table explains it." }
                        p { "Each move is saved in the folder " code { (GAMES) } ", so a game goes on whenever you come back." }
                    }
                }
                @if !open.is_empty() { section.sheet { h2 { "Open games" } (list(&open)) } }
                @if !damaged.is_empty() { section.sheet { h2 { "Games that cannot be read" } (list(&damaged)) } }
                @if !others.is_empty() {
                    section.sheet {
                        h2 { "Finished games" }
                        (list(&others))
                        @if unlisted > 0 { p.small { (unlisted) " older ones are not listed." } }
                        p { a.button href="questions#playtests" { "What do these games show?" } }
                    }
                }
            }
        }
    };
    shell::page(Tab::Play, "games", content)
}

fn list(games: &[(Result<Game>, GameId)]) -> Markup {
    html! {
        ul.entries {
            @for (game, id) in games {
                li {
                    @match game {
                        Ok(game) => a href={ "games/" (id) "/" } {
                            b { (game_page::company(game)) }
                            span { (game_page::state(game)) }
                            span.small { (game_page::particulars(game)) }
                        },
                        Err(why) => div { b { "Damaged: " (id) } span.small { (why) ". It is left as it is." } },
                    }
                }
            }
        }
    }
}
