//! The host's page of one game: its links, who is there, and what the host can do about it. It shows no card.

use std::sync::Arc;

use axum::Form;
use axum::extract::{Path, State};
use axum::response::{Redirect, Response};
use capone_engine::Seat;
use capone_reports::{board, words};
use maud::{Markup, html};
use qrcodegen::{QrCode, QrCodeEcc};
use serde::Deserialize;

use super::new_game;
use super::shell::{self, Tab};
use crate::app::{App, blocking};
use crate::refusal::Result;
use crate::room::GameId;
use crate::room::game::Game;
use crate::room::roster::Rival;
use crate::room::setup::STANDARD;
use crate::room::table::Table;
use crate::seat::link::Link;

/// From this page to the server's root.
const ROOT: &str = "../../../../";

#[derive(Deserialize)]
pub(super) struct Named {
    game: GameId,
}

#[derive(Deserialize)]
pub(super) struct HandOver {
    seat: Seat,
    /// The name of a bot. Without one, the seat goes back to its person.
    bot: Option<String>,
}

pub(super) async fn show(
    State(app): State<Arc<App>>,
    Path(Named { game }): Path<Named>,
) -> Result<Response> {
    blocking(move || Ok(page(&app, &game, &*app.room.table(&game)?))).await
}

pub(super) async fn hand_over(
    State(app): State<Arc<App>>,
    Path(Named { game }): Path<Named>,
    Form(form): Form<HandOver>,
) -> Result<Redirect> {
    let to = form.bot.as_deref().map(new_game::rival).transpose()?;
    blocking(move || app.room.table(&game)?.change(|game| game.hand_over(form.seat, to))).await?;
    Ok(Redirect::to("./"))
}

pub(super) async fn call_off(
    State(app): State<Arc<App>>,
    Path(Named { game }): Path<Named>,
) -> Result<Redirect> {
    let call_off = |game: &mut Game| {
        game.call_off();
        Ok(())
    };
    blocking(move || app.room.table(&game)?.change(call_off)).await?;
    Ok(Redirect::to("./"))
}

/// `Ada, Ben and 2 bots`.
pub(super) fn company(game: &Game) -> String {
    let people = Vec::from_iter(game.sitting().people().map(|seat| game.name(seat)));
    let bots = (game.record().players.get() - people.len()) as u64;
    words::list(people.into_iter().chain((bots > 0).then(|| words::counted(bots, "bot"))))
}

/// How far a game has come, in a sentence.
pub(super) fn state(game: &Game) -> String {
    let (position, year) = (game.position(), game.position().year());
    let winners = words::list(game.record().winners.iter().map(|seat| game.name(seat)));
    match position.ending() {
        None if game.is_over() => format!("Ended early, in year {year}."),
        None => format!("Year {year}: waiting for {}.", game.name(position.to_move())),
        Some(_) if winners.is_empty() => format!("Nobody had won after year {year}."),
        Some(_) => format!("{winners} won in year {year}."),
    }
}

/// When a game began, its rules, its ratings, and whether it is a playtest.
pub(super) fn particulars(game: &Game) -> String {
    let sitting = game.sitting();
    let began = shell::local_time(&sitting.began);
    let rules = match &*game.record().variant {
        STANDARD => "the printed game".to_owned(),
        file => format!("rules: {file}"),
    };
    let fun =
        Some(words::list(sitting.seats.iter().filter_map(|it| it.fun))).filter(|it| !it.is_empty());
    let help = sitting.had_help().then(|| "with help, so no playtest".to_owned());
    Vec::from_iter(
        [began, Some(rules), fun.map(|it| format!("fun: {it} of 5")), help].into_iter().flatten(),
    )
    .join(" · ")
}

fn page(app: &App, id: &GameId, table: &Table) -> Response {
    let game = &*table.game();
    let (links, shared) = (Link::all(id, game.sitting()), app.address.shared());
    let content = html! {
        section #game .sheet data-live="3000" {
            h2 { (company(game)) }
            p { b { (state(game)) } " " span.small { (particulars(game)) } }
            @if let Some(link) = links.first().filter(|_| game.is_over()) {
                @let table = ROOT.to_owned() + &link.path(&app.secret);
                p.buttons {
                    a.button.main href={ (table) "replay" } { "Replay" }
                    @for seat in game.sitting().people().filter(|&seat| game.has_moved(seat)) {
                        a.button href={ (table) "review/" (seat) "/report.html" } { "Review: " (game.name(seat)) }
                    }
                    a.button href="../../" { "A new game" }
                }
            } @else if links.len() > 1 {
                p { "Send each person their own link, and open yours. Whoever has a link sees that seat's cards." }
                @if shared.is_none() {
                    p.why {
                        "These links work only on this computer. For friends in your home network, start again with "
                        code { "capone web --listen 0.0.0.0" } "; for others, use a tunnel and " code { "--public-url" }
                        ". The game will go on."
                    }
                }
            }
            @for link in &links {
                @let path = link.path(&app.secret);
                @let address = format!("{}/{path}", shared.clone().unwrap_or_else(|| app.address.local()));
                div.invitation {
                    div {
                        @for seat in link.seats(game.sitting()).iter() { (person(game, table, seat)) }
                        div.buttons {
                            input.link readonly value=(address) aria-label="The link";
                            button.copy type="button" { "Copy" }
                            a.button.open href={ (ROOT) (path) } { "Open" }
                        }
                    }
                    @if shared.is_some() && !game.is_over() { (qr_code(&address)) }
                }
            }
            @if !game.is_over() {
                details {
                    summary { "End this game early" }
                    form method="post" action="end" {
                        p.small { "It cannot go on afterwards. Its moves are kept, and it can be replayed." }
                        button #call-off { "End the game" }
                    }
                }
            }
        }
    };
    shell::page_below("../../", Tab::Play, &company(game), content)
}

/// Whether a seat's person is there, and the form that hands the seat to a bot or back.
fn person(game: &Game, table: &Table, seat: Seat) -> Markup {
    html! {
        h3 {
            (board::badge(seat)) " " (game.name(seat)) " "
            @if !game.is_over() { span.small { @if table.is_attended(seat) { "is at the table" } @else { "is not at the table" } } }
        }
        @if let Some(rival) = game.bot_in(seat).filter(|_| !game.is_over()) {
            form.buttons method="post" action="seat" {
                span { "The " (rival.name) " bot plays this seat." }
                button name="seat" value=(seat) { "Give it back" }
            }
        } @else if !game.is_over() {
            details {
                summary { "Hand this seat to a bot" }
                form.buttons method="post" action="seat" {
                    select name="bot" aria-label="The bot" { (new_game::rival_options(Rival::named("Balanced"))) }
                    button name="seat" value=(seat) { "Hand over" }
                }
            }
        }
    }
}

/// A link for a phone's camera.
fn qr_code(address: &str) -> Markup {
    let Ok(code) = QrCode::encode_text(address, QrCodeEcc::Low) else { return html! {} };
    let modules = (0..code.size()).flat_map(|y| (0..code.size()).map(move |x| (x, y)));
    let dark =
        modules.filter(|&(x, y)| code.get_module(x, y)).map(|(x, y)| format!("M{x} {y}h1v1h-1z"));
    html! {
        // A code needs a white margin of four modules.
        svg.qr viewBox={ "-4 -4 " (code.size() + 8) " " (code.size() + 8) } role="img" aria-label="The link as a QR code" {
            path d=(String::from_iter(dark)) {}
        }
    }
}
