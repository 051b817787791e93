//! What the desk holds while there is nothing to decide.

use capone_engine::record::Sitting;
use capone_engine::{Seat, Seats};
use capone_reports::board;
use maud::{Markup, html};

use super::Panel;
use super::button::Button;
use crate::room::game::Game;
use crate::room::table::Shown;
use crate::seat::action::Action;
use crate::seat::draft::Draft;

fn panel(kind: &'static str, body: Markup) -> Panel {
    Panel { kind, body, hand: None }
}

/// What a shared screen shows while it is passed on.
pub(in crate::seat) fn cover(game: &Game, mover: Seat) -> Panel {
    let uncover = Button::drafting("uncover", &Draft::uncovered(game.turn())).key("enter").main();
    panel(
        "cover",
        html! {
            h2 #prompt tabindex="-1" { (board::badge(mover)) " Pass the screen to " (game.name(mover)) }
            div.choices { (uncover.with(format!("I am {}: show my cards", game.name(mover)))) }
        },
    )
}

pub(in crate::seat) fn income() -> Panel {
    panel(
        "income",
        html! {
            p.tip { "Pieces that stayed at home earn nothing. Next, each family in turn may pay bail, rehire bodyguards from the park, and buy levels." }
            div.choices { (Button::named("go-on").key("enter").main().with("Go on")) }
        },
    )
}

/// While earlier moves are being shown.
pub(in crate::seat) fn catching_up(next_stop: usize) -> Panel {
    panel(
        "watch",
        html! { div.choices { (Button::skipping(next_stop).key("escape").quiet().with("Skip ahead")) } },
    )
}

pub(in crate::seat) fn waiting(shown: &Shown, seats: Seats) -> Panel {
    let (game, mover) = (&shown.game, shown.game.position().to_move());
    panel(
        "watch",
        html! {
            p.tip.waiting { (board::badge(mover)) " Waiting for " (game.name(mover)) "…" }
            @if shown.is_stuck { p.why { "The game cannot go on just now. The host's terminal says why." } }
            @for seat in seats.iter().filter(|&seat| game.bot_in(seat).is_some()) {
                p.why { "A bot plays for " (game.name(seat)) ". The host can give the seat back." }
            }
        },
    )
}

/// The question about the fun for each of the link's `seats`, and the ways to the replay and the reviews.
pub(in crate::seat) fn ending(game: &Game, seats: Seats) -> Panel {
    const ANSWERS: [&str; 5] = ["None", "Little", "Some", "Much", "Great"];
    let sitting = game.sitting();
    panel(
        "ending",
        html! {
            @if sitting.called_off { h2 { "The host has ended the game." } }
            @for seat in seats.iter().filter(|&seat| game.has_moved(seat)) {
                @let given = sitting.seats[seat.index()].fun;
                div.choices.rating role="group" {
                    p { @if seats.len() > 1 { (game.name(seat)) ", how" } @else { "How" } " much fun was it?" }
                    @for (fun, answer) in Sitting::FUN.zip(ANSWERS) {
                        @let button = Button::acting(&format!("fun-{seat}-{fun}"), &Action::Rate { seat, fun });
                        @let button = if seats.len() == 1 { button.key(&fun.to_string()) } else { button };
                        (button.pressed(given == Some(fun)).with(html! { span.token { b { (fun) } small { (answer) } } }))
                    }
                    @if given.is_some() { span.tip { "Thank you." } }
                }
            }
            div.choices {
                a #replay .button.main href="replay" { "Replay, with every hand open" }
                @for seat in sitting.people().filter(|&seat| game.has_moved(seat)) {
                    a.button id={ "review-" (seat) } href={ "review/" (seat) "/report.html" } { "Review: " (game.name(seat)) }
                }
            }
        },
    )
}
