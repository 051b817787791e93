//! All that a seat's link reaches: its view of the game, its moves, and afterwards the replay and the reviews.

mod action;
mod desk;
mod draft;
mod frame;
mod guide;
pub(crate) mod link;
mod timeline;

use std::sync::Arc;

use axum::extract::{FromRequestParts, Path, Query};
use axum::http::StatusCode;
use axum::http::request::Parts;
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use capone_engine::{Seat, Seats};
use capone_reports::story;
use maud::html;
use serde::Deserialize;

use self::action::Action;
use self::draft::Draft;
use self::frame::Frame;
use self::link::Link;
use crate::access::keys::WRONG_LINK;
use crate::app::{App, blocking};
use crate::page::{self, Page};
use crate::refusal::{Refusal, Result};
use crate::room::game::Game;
use crate::room::table::Table;

pub(crate) fn routes() -> Router<Arc<App>> {
    let with_slash = async |_: Guest, Path(token): Path<String>| Redirect::to(&format!("{token}/"));
    Router::new()
        .route("/play/{token}", get(with_slash))
        .route("/play/{token}/", get(table_page))
        .route("/play/{token}/frame", get(frame))
        .route("/play/{token}/act", post(act))
        .route("/play/{token}/replay", get(replay))
        .route("/play/{token}/review/{seat}/{page}", get(review))
}

/// Whoever has come with a seat's link. No route here runs without one.
#[derive(Clone)]
struct Guest {
    app: Arc<App>,
    table: Arc<Table>,
    seats: Seats,
}

impl FromRequestParts<Arc<App>> for Guest {
    type Rejection = Refusal;

    async fn from_request_parts(head: &mut Parts, app: &Arc<App>) -> Result<Self> {
        #[derive(Deserialize)]
        struct Named {
            token: String,
        }
        let Path(Named { token }) =
            Path::from_request_parts(head, app).await.map_err(|_| WRONG_LINK)?;
        let (link, app) = (Link::open(&token, &app.secret)?, Arc::clone(app));
        blocking(move || {
            let table = app.room.table(&link.game).map_err(|why| for_a_guest(why, &app))?;
            Ok(Self { seats: link.seats(table.game().sitting()), app, table })
        })
        .await
    }
}

impl Guest {
    /// Does blocking work for this guest.
    async fn work<T: Send + 'static>(
        self,
        work: impl FnOnce(&Self) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        blocking(move || work(&self).map_err(|why| for_a_guest(why, &self.app))).await
    }

    /// Works on the finished game, once no other replay or review is being made.
    async fn analyse(
        self,
        work: impl FnOnce(&Self, &Game) -> Result<Response> + Send + 'static,
    ) -> Result<Response> {
        let game = self.table.game();
        if !game.is_over() {
            return Err(Refusal::Forbidden(
                "This shows every hand, so it opens when the game is over.",
            ));
        }
        let turn_in_line = Arc::clone(&self.app.analysing).lock_owned().await;
        self.work(move |guest| {
            // The work goes on if the browser leaves, and so it holds the place itself.
            let _held = turn_in_line;
            work(guest, &game)
        })
        .await
    }
}

/// A failure's message names the host's files, so it goes to the host.
fn for_a_guest(refusal: Refusal, app: &App) -> Refusal {
    let Refusal::Failed(why) = refusal else { return refusal };
    app.library.warn(&why);
    Refusal::failed(
        "The server could not do that, and nothing has changed. The host's terminal says why.",
    )
}

async fn table_page(guest: Guest) -> Result<Response> {
    guest
        .work(|guest| {
            let body = html! {
                noscript { p { "The table needs JavaScript." } }
                header {
                    h1.brand data-art="don" { "Capone" }
                    p #heading {}
                    a #lobby .button hidden { "All games" }
                    select #pace aria-label="The speed of the others' moves" {
                        option value="2" { "Slow" }
                        option value="1" selected { "Normal" }
                        option value="0.3" { "Fast" }
                    }
                    button #open-guide { "Rules" kbd aria-hidden="true" { "R" } }
                }
                p #notice role="alert" hidden {}
                main #frame {}
                p #spoken .unseen aria-live="polite" {}
                (guide::dialog(&guest.table.game()))
            };
            let (style, script) = (include_str!("table.css"), include_str!("table.js"));
            Ok(Page { title: "Capone", style, script, body }.into_response())
        })
        .await
}

/// What a browser asks to see.
#[derive(Deserialize)]
struct Wanted {
    /// The step of the story; without it, the game as it stands.
    step: Option<usize>,
    /// A revision that the browser has shown to its end. The answer then waits for the next.
    seen: Option<u32>,
    /// A [`Draft`], in JSON.
    draft: Option<String>,
    /// Whether the tab is hidden or the rules cover it, so that no decision's clock starts.
    #[serde(default)]
    hidden: bool,
}

/// The browser asks again after each answer (long polling), which passes any proxy or tunnel.
async fn frame(guest: Guest, Query(wanted): Query<Wanted>) -> Result<Response> {
    guest.table.note_visit(guest.seats);
    if let Some(seen) = wanted.seen
        && !guest.table.changes_from(seen).await?
    {
        return Ok(StatusCode::NO_CONTENT.into_response());
    }
    let draft = wanted.draft.as_deref().map(serde_json::from_str::<Draft>).transpose();
    let draft = draft.map_err(Refusal::bad_input)?;
    guest
        .work(move |guest| {
            let frame = Frame::draw(&guest.table.shown(), guest.seats, wanted.step, draft)?;
            if frame.asks && !wanted.hidden {
                guest.table.note_asked(frame.turn);
            }
            Ok(Json(frame).into_response())
        })
        .await
}

async fn act(guest: Guest, Json(action): Json<Action>) -> Result<Json<Option<Draft>>> {
    guest
        .work(move |guest| {
            action.carry_out(&guest.table, guest.seats, guest.app.library.registry())
        })
        .await
        .map(Json)
}

async fn replay(guest: Guest) -> Result<Response> {
    guest
        .analyse(|guest, game| {
            let commentary = guest.app.library.commentary(game.record())?;
            story::page(game.record(), Vec::new(), &commentary)
                .map(page::sandboxed)
                .map_err(Refusal::failed)
        })
        .await
}

/// A review is an ordinary run, in the game's folder. Only its two pages are served.
async fn review(
    guest: Guest,
    Path((_, seat, name)): Path<(String, Seat, String)>,
) -> Result<Response> {
    guest
        .analyse(move |guest, game| {
            if !game.has_moved(seat) || !["report.html", "replay-1.html"].contains(&&*name) {
                return Err(Refusal::NotFound);
            }
            let (folder, player) = (&guest.table.folder, &game.record().bots[seat.index()]);
            let out = folder.join(format!("review-{seat}"));
            guest.app.library.review(folder, player, &out).map_err(Refusal::failed)?;
            guest.app.read_file(&out.join(name)).map(page::sandboxed)
        })
        .await
}
