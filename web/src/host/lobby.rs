//! The host's first page: a new game, and the games so far.

use std::collections::HashMap;
use std::sync::Arc;

use axum::Form;
use axum::extract::State;
use axum::response::{IntoResponse, Redirect, Response};
use maud::{Markup, html};

use super::{game_page, new_game, rules_files, shell};
use crate::app::{App, blocking};
use crate::refusal::{Refusal, Result};
use crate::room::game::Game;
use crate::room::setup::Setup;
use crate::room::{GAMES, GameId};
use crate::seat::link::Link;

/// Of the finished games, so many are listed.
const LISTED: usize = 50;

pub(super) async fn show(State(app): State<Arc<App>>) -> Result<Response> {
    blocking(move || Ok(page(&app, None))).await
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
                (refusal.status(), page(&app, Some((&setup, &refusal)))).into_response()
            }
        })
    })
    .await
}

/// Begins a game, and gives the page to go to: the table, unless there are links to send first.
fn begin(app: &App, setup: &Setup) -> Result<String> {
    let rules = rules_files::read(app, &setup.rules, setup.players()?)?;
    let game = setup.begin(rules, app.library.registry())?;
    let sitting = game.sitting().clone();
    let id = app.room.add(game)?;
    Ok(match &Link::all(&id, &sitting)[..] {
        [only] => format!("../../{}", only.path(&app.secret)),
        _ => format!("games/{id}/"),
    })
}

/// The form has the choices that were just refused, or else those of the last game.
fn page(app: &App, refused: Option<(&Setup, &Refusal)>) -> Response {
    let open = app.room.open_ids();
    let (open, others): (Vec<_>, Vec<_>) =
        app.room.ids().into_iter().partition(|id| open.contains(id));
    let unlisted = others.len().saturating_sub(LISTED);
    let read =
        |ids: Vec<GameId>| Vec::from_iter(ids.into_iter().map(|id| (app.room.read(&id), id)));
    let (open, others) = (read(open), read(others.into_iter().take(LISTED).collect()));
    let latest = open
        .iter()
        .chain(&others)
        .filter_map(|(game, _)| game.as_ref().ok())
        .max_by_key(|it| &it.sitting().began);
    let usual = latest.map(Setup::like).unwrap_or_default();
    let content = html! {
        div.columns {
            (new_game::form(app, refused.map_or(&usual, |it| it.0), refused.map(|it| it.1)))
            div #games data-live {
                @if open.is_empty() && others.is_empty() {
                    section.sheet {
                        h2 { "Welcome" }
                        p { "Play against bots, or with friends. Nobody needs to know the game: the table explains it." }
                        p { "Each move is saved in the folder " code { (GAMES) } ", so a game goes on whenever you come back." }
                    }
                }
                @if !open.is_empty() { section.sheet { h2 { "Open games" } (list(&open)) } }
                @if !others.is_empty() {
                    section.sheet {
                        h2 { "Finished games" }
                        (list(&others))
                        p.small {
                            @if unlisted > 0 { (unlisted) " older ones are not listed. " }
                            code { "capone playtests " (GAMES) } " says what they show."
                        }
                    }
                }
            }
        }
    };
    shell::page("games", "./", content)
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
