//! All that the host's link reaches.

mod editor;
mod files;
mod game_page;
mod lobby;
mod new_game;
mod questions;
mod results;
mod rules_list;
mod shell;
mod study_page;
mod toml_files;

use std::sync::Arc;

use axum::Router;
use axum::extract::{Path, Request, State};
use axum::middleware::{self, Next};
use axum::response::{Redirect, Response};
use axum::routing::{get, post};
use serde::Deserialize;

use crate::access::keys;
use crate::app::App;
use crate::refusal::Result;

/// The address of the host's page, from the server's root.
pub(crate) fn path(app: &App) -> String {
    format!("host/{}/", app.secret.key(keys::HOST))
}

/// One check stands before all these routes, so that none can forget it. The files have a key of their own.
pub(crate) fn routes(app: &Arc<App>) -> Router<Arc<App>> {
    let with_slash = async |Path(key): Path<String>| Redirect::to(&format!("{key}/"));
    Router::new()
        .route("/host/{key}", get(with_slash))
        .route("/host/{key}/", get(lobby::show).post(lobby::start_game))
        .route("/host/{key}/games/{game}/", get(game_page::show))
        .route("/host/{key}/games/{game}/seat", post(game_page::hand_over))
        .route("/host/{key}/games/{game}/end", post(game_page::call_off))
        .route("/host/{key}/rules", get(rules_list::show))
        .route("/host/{key}/kit", get(rules_list::kit))
        .route("/host/{key}/edit", get(editor::show).post(editor::save))
        .route("/host/{key}/preview", post(editor::preview))
        .route("/host/{key}/look", get(editor::look))
        .route("/host/{key}/questions", get(questions::show).post(questions::preview))
        .route("/host/{key}/ask", post(questions::ask))
        .route("/host/{key}/results", get(results::show))
        .route("/host/{key}/study", get(study_page::show).post(study_page::act))
        .route_layer(middleware::from_fn_with_state(Arc::clone(app), admit))
        .route("/files/{key}/{*path}", get(files::serve))
}

#[derive(Deserialize)]
struct Keyed {
    key: String,
}

async fn admit(
    State(app): State<Arc<App>>,
    Path(Keyed { key }): Path<Keyed>,
    request: Request,
    next: Next,
) -> Result<Response> {
    app.secret.check(keys::HOST, &key)?;
    Ok(next.run(request).await)
}
