//! The rules at hand: how to play, what is changed, and what every card and piece is.

use capone_engine::{Card, CardKind, Members, Rules};
use capone_reports::board::art;
use capone_reports::nouns;
use capone_reports::rulebook::{self, primer};
use capone_reports::words::{self, capitalised};
use maud::{Markup, html};

use crate::room::game::Game;

/// The dialog behind the button "Rules".
pub(super) fn dialog(game: &Game) -> Markup {
    let rules = game.position().rules();
    let changes = rulebook::changes_to_standard(std::slice::from_ref(rules.settings()));
    let members = rules.players().seats().map(|seat| game.position().family(seat));
    let members = members.fold(Members::NONE, |all, it| all | it.alive() | it.harbour());
    html! {
        // The script opens it for a newcomer, and for rules that this browser has not shown.
        dialog #guide aria-label="The rules" data-changes=(changes.join(" ")) {
            form method="dialog" { h2 { "How to play" } button #close-guide .main autofocus { "To the table" } }
            @for (place, chapter) in primer::chapters(rules).into_iter().enumerate() {
                h3 { (chapter.heading) }
                @for paragraph in chapter.paragraphs { p { (paragraph) } }
                // They make sense only to somebody who knows the goal.
                @if place == 0 && !changes.is_empty() {
                    section.changes {
                        h3 { "This game changes the printed rules" }
                        ul { @for change in &changes { li { (change) } } }
                    }
                }
            }
            h3 { "The pieces" }
            p { "On the table, the figure beside a piece is its worth in thousands of dollars." }
            ul.legend {
                @for member in members.iter() {
                    li data-art=(member.name()) { (capitalised(&nouns::member(member))) " " b { (rules.member_value(member)) } }
                }
                li data-art="bodyguard" { "Bodyguard " b { (rules.bodyguard_value()) } }
            }
            h3 { "The " (rules.deck().total()) " cards" }
            (cards(rules))
            h3 { "Keys" }
            p { "Each button shows its key. Tab reaches them all, Enter makes the move, and Esc goes back." }
        }
    }
}

/// Each kind of card in the deck. The legal businesses are all alike, and count as one.
fn cards(rules: &Rules) -> Markup {
    let kind = |card: &Card| (card.kind() != CardKind::Legal).then_some(*card);
    html! {
        dl {
            @for (kind, copies) in words::groups(rules.deck().cards(), kind) {
                @let name = kind.map_or("legal business".to_owned(), |card| nouns::card(card, rules));
                dt data-art=(art::of_card(copies[0])) { (capitalised(&name)) " ×" (copies.len()) }
                dd {
                    (rulebook::text_of_card(copies[0], rules))
                    @if kind.is_none() { " " (primer::legal_income(rules)) }
                }
            }
        }
    }
}
