//! The form for a new game, and reading what was chosen in it.

use std::collections::HashMap;

use capone_engine::Seat;
use maud::{Markup, html};

use super::toml_files;
use crate::app::App;
use crate::limits;
use crate::refusal::{Refusal, Result};
use crate::room::roster::{RIVALS, Rival};
use crate::room::setup::{STANDARD, Setup, Taker};

const PERSON: &str = "person";

/// The choices in a form that was sent.
pub(super) fn read(fields: &HashMap<String, String>) -> Result<Setup> {
    let field = |name: &str| fields.get(name).map_or("", |value| value.trim());
    let taker = |seat: Seat| match field(&format!("seat{seat}")) {
        "" => None,
        PERSON => Some(Ok(Taker::Person(field(&format!("name{seat}")).to_owned()))),
        name => Some(rival(name).map(Taker::Bot)),
    };
    Ok(Setup {
        rules: fields.get("rules").cloned().unwrap_or_else(|| STANDARD.to_owned()),
        seats: Seat::ALL.into_iter().filter_map(taker).collect::<Result<_>>()?,
        draws_seats: fields.contains_key("lot"),
        one_screen: field("screens") == "one",
        help_allowed: fields.contains_key("help"),
    })
}

pub(super) fn rival(name: &str) -> Result<&'static Rival> {
    Rival::named(name).ok_or_else(|| Refusal::bad_input("The table offers no such bot."))
}

/// An option for each bot.
pub(super) fn rival_options(chosen: Option<&Rival>) -> Markup {
    html! {
        @for rival in &RIVALS {
            option value=(rival.name) selected[chosen == Some(rival)] {
                (rival.name) " bot, level " (rival.level) ": " (rival.about)
            }
        }
    }
}

/// The form with these choices, and with the reason why they were refused.
pub(super) fn form(app: &App, setup: &Setup, refusal: Option<&Refusal>) -> Markup {
    html! {
        form #new-game .sheet method="post" action="./" {
            h2 { "A new game" }
            @if let Some(refusal) = refusal { p.why role="alert" { (refusal) } }
            (toml_files::rules_menu(app, &setup.rules))
            fieldset {
                legend { "Players, 3 to 6" }
                @for seat in Seat::ALL { (seat_row(seat, setup.seats.get(seat.index()))) }
            }
            fieldset #screens {
                legend { "The people" }
                label { input type="radio" name="screens" value="own" checked[!setup.one_screen]; "each open a link of their own" }
                label { input type="radio" name="screens" value="one" checked[setup.one_screen]; "share one screen, with a cover between turns" }
            }
            label { input type="checkbox" name="lot" checked[setup.draws_seats]; "Draw the seats by lot" }
            label {
                input type="checkbox" name="help" checked[setup.help_allowed];
                span { "Allow help " span.small { "Anybody can ask for a hint, and somebody who is alone among bots can take a move back. Such a game is then no playtest." } }
            }
            button #start .main { "Deal the cards" }
        }
    }
}

fn seat_row(seat: Seat, taker: Option<&Taker>) -> Markup {
    let (name, rival) = match taker {
        Some(Taker::Person(name)) => (Some(name), None),
        Some(&Taker::Bot(rival)) => (None, Some(rival)),
        None => (None, None),
    };
    html! {
        div.taker {
            select name={ "seat" (seat) } aria-label={ "Player " (seat) } {
                @if seat.number() > 3 { option value="" { "Nobody" } }
                option value=(PERSON) selected[name.is_some()] { "A person" }
                (rival_options(rival))
            }
            input name={ "name" (seat) } value=[name] maxlength=(limits::NAME_LENGTH) placeholder="Name"
                aria-label={ "The name of player " (seat) } autocomplete="off";
        }
    }
}
