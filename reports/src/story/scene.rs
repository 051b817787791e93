//! The parts of the table, as the replay page draws them.

use capone_engine::{Business, Family, Hand, Members, Money, Position, Seat};
use maud::{Markup, html};

use super::{levers, phrase};
use crate::words::{self, capitalised};

/// The table at one moment: the families, the businesses, and the places off the board.
/// A game always has the same number of each.
pub(super) fn parts(
    position: &Position<'_>,
    hands: &[Hand; 6],
    bots: &[String],
) -> [Vec<Markup>; 3] {
    let rules = position.rules();
    let seats = rules.players().seats().zip(bots);
    let families = seats.map(|(seat, bot)| family(position, seat, bot, hands[seat.index()]));
    let open = Business::ALL.into_iter().filter(|&one| !rules.sites_of(one).is_empty());
    let off_board = vec![
        place(position, "Legal businesses", |family| {
            pieces(Members::NONE, family.bodyguards_legal())
        }),
        place(position, "Away", |family| pieces(family.away(), 0)),
        place(position, "Jail", prisoners),
        place(position, "Park", |family| pieces(Members::NONE, family.bodyguards_parked())),
        place(position, "Harbour", |family| pieces(family.harbour(), 0)),
    ];
    [families.collect(), open.map(|one| business(position, one)).collect(), off_board]
}

fn short(amount: Money) -> String {
    format!("${}k", amount.thousands())
}

/// A badge in the seat's colour. It shows the number too, for readers who cannot tell the colours
/// apart.
fn badge(seat: Seat) -> Markup {
    html! { span.badge title={ "seat " (seat) } { (seat) } }
}

fn pieces(members: Members, bodyguards: u8) -> Markup {
    html! {
        @for member in members.iter() { span.piece { (phrase::member(member)) } }
        @if bodyguards > 0 { span.piece.guards { (phrase::pieces(Members::NONE, bodyguards)) } }
    }
}

fn prisoners(family: &Family) -> Markup {
    html! {
        @for member in family.prisoners().iter() {
            span.piece { (phrase::member(member)) " (block " (family.block(member).unwrap_or_default()) ")" }
        }
    }
}

fn family(position: &Position<'_>, seat: Seat, bot: &str, hand: Hand) -> Markup {
    let (family, goal) = (position.family(seat), position.rules().goal());
    let won = position.ending().is_some_and(|ending| ending.winners.contains(seat));
    html! {
        div class={ "part family seat" (seat) } {
            h3 { (badge(seat)) span.name title=(bot) { (levers::with_family(&words::kind(bot), seat, position)) } @if won { span.won { "winner" } } b { (family.cash()) } }
            div.row {
                span.label { "Level " (family.level()) "/" (goal) }
                span.levels { @for level in 0..goal { i.bought[level < family.level()] {} } }
            }
            div.row { span.label { "Home" } span.pieces { (pieces(family.home(), family.bodyguards_home())) } }
            div.row.hand {
                span.label { "Hand" }
                span.pieces { @for card in hand.iter() { span.card { (phrase::card(card, position.rules())) } } }
            }
        }
    }
}

fn business(position: &Position<'_>, business: Business) -> Markup {
    let rules = position.rules();
    html! {
        div.part {
            h3 {
                span.name { (capitalised(&business.name().replace('_', " "))) }
                span.small title="card value" { (short(rules.card_value(business))) }
            }
            @for site in rules.sites_of(business).iter() {
                @let holding = position.holding(site);
                @if let Some(owner) = holding.owner() {
                    div class={ "site pieces seat" (owner) } title=(phrase::site(site)) {
                        (badge(owner)) b { (short(position.site_value(site))) }
                        (pieces(holding.members(), holding.bodyguards()))
                        @if position.shielded_sites().contains(site) { span.card { "shield" } }
                    }
                } @else {
                    div.site.empty { "site " (site.number()) }
                }
            }
        }
    }
}

fn place(position: &Position<'_>, name: &str, those: impl Fn(&Family) -> Markup) -> Markup {
    html! {
        div.part {
            h3 { (name) }
            @for seat in position.rules().players().seats() {
                @let those = those(position.family(seat));
                @if !those.0.is_empty() { div class={ "there pieces seat" (seat) } { (badge(seat)) (those) } }
            }
        }
    }
}
