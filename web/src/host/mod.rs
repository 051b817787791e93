//! All that the host's link reaches.

mod game_page;
mod lobby;
mod new_game;
mod rules_files;
mod shell;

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

/// One check stands before all these routes, so that none can forget it.
pub(crate) fn routes(app: &Arc<App>) -> Router<Arc<App>> {
    let with_slash = async |Path(key): Path<String>| Redirect::to(&format!("{key}/"));
    Router::new()
        .route("/host/{key}", get(with_slash))
        .route("/host/{key}/", get(lobby::show).post(lobby::start_game))
        .route("/host/{key}/games/{game}/", get(game_page::show))
        .route("/host/{key}/games/{game}/seat", post(game_page::hand_over))
        .route("/host/{key}/games/{game}/end", post(game_page::call_off))
        .route_layer(middleware::from_fn_with_state(Arc::clone(app), admit))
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
