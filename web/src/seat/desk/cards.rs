//! The cards of a hand.

use capone_engine::{Card, Hand, Position, Seat};
use capone_reports::board::art;
use capone_reports::story::choice;
use capone_reports::words::capitalised;
use capone_reports::{nouns, rulebook};
use maud::{Markup, html};

/// A card's picture, its name, and what it would do for its holder.
pub(super) fn face(position: &Position<'_>, holder: Seat, card: Card) -> Markup {
    html! {
        span.face data-art=(art::of_card(card)) title=(rulebook::text_of_card(card, position.rules())) {
            b { (capitalised(&nouns::card(card, position.rules()))) }
            small { (choice::effect(position, holder, card)) }
        }
    }
}

/// A hand while its holder has nothing to decide.
pub(in crate::seat) fn at_rest(position: &Position<'_>, holder: Seat, hand: Hand) -> Markup {
    html! { @for card in hand.iter() { div.playing-card { (face(position, holder, card)) } } }
}
