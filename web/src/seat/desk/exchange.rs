//! Giving up cards for new ones.

use capone_engine::{Move, Picks};
use maud::html;

use super::button::Button;
use super::{Desk, Panel, cards};
use crate::seat::draft::Draft;

pub(super) fn panel(desk: &Desk<'_>) -> Panel {
    let (view, picks) = (&desk.view, Picks::from_bits(desk.draft.picks));
    let hand = html! {
        @for (place, card) in view.hand().iter().enumerate() {
            @let toggled = Draft { picks: picks.bits() ^ Picks::NONE.with(place).bits(), ..desk.draft.clone() };
            (Button::drafting(&format!("card-{place}"), &toggled)
                .class("playing-card")
                .numbered(place)
                .pressed(picks.contains(place))
                .with(cards::face(view.position(), view.seat(), card)))
        }
    };
    let body = html! {
        (desk.prompt("which cards do you exchange?"))
        p.tip { "Pick any that you do not want, and draw as many. Only the cards of illegal businesses put your members to work." }
        div.choices { (desk.confirm(Move::Exchange(picks), || desk.deed(Move::Exchange(picks)))) }
    };
    Panel { kind: "exchange", body, hand: Some(hand) }
}
