//! Building a stake: who goes, what that is worth, and why it may not be enough.

use capone_engine::{Card, Member, Members, Move, Site, Stake};
use capone_reports::story::choice;
use capone_reports::words::capitalised;
use capone_reports::{board, nouns};
use maud::{Markup, html};

use super::Desk;
use super::button::Button;
use crate::seat::draft::Draft;

/// The panel for a stake of `card` on `site`. `back` is the draft before the site was chosen.
pub(super) fn builder(
    desk: &Desk<'_>,
    draft: &Draft,
    card: Card,
    site: Site,
    back: &Draft,
) -> Markup {
    let (view, rules) = (&desk.view, desk.view.rules());
    let (stakes, family) = (view.position().stakes(site), view.position().family(view.seat()));
    let smallest = stakes.iter().min_by_key(|&it| (rules.stake_value(it), it.members.len()));
    let drafted = Stake {
        members: draft.members & family.home(),
        bodyguards: draft.bodyguards.min(family.bodyguards_home()),
    };
    let is_only = stakes.iter().nth(1).is_none();
    let stake = smallest.filter(|_| is_only && drafted == Stake::default()).unwrap_or(drafted);
    let with = |stake: Stake| Draft {
        members: stake.members,
        bodyguards: stake.bodyguards,
        ..draft.clone()
    };
    let with_guards = |bodyguards: u8| {
        with(Stake { bodyguards: bodyguards.min(family.bodyguards_home()), ..stake })
    };

    let (value, least) = (rules.stake_value(stake), stakes.minimum());
    let mv = Move::Stake { card, site, stake };
    html! {
        (desk.prompt(&format!("who goes to {}?", nouns::site(site))))
        div.choices.pieces-at-home {
            @for (place, member) in family.home().iter().enumerate() {
                @let members = toggled(stake.members, member);
                (member_button(member, &with(Stake { members, ..stake }))
                    .numbered(place)
                    .pressed(stake.members.contains(member))
                    .with(member_label(member, &board::short(rules.member_value(member)))))
            }
            @if family.bodyguards_home() > 0 {
                div.stepper role="group" aria-label="Bodyguards" {
                    (Button::drafting("fewer", &with_guards(stake.bodyguards.saturating_sub(1))).key("-").with("−"))
                    @let all_or_none = if stake.bodyguards == family.bodyguards_home() { 0 } else { u8::MAX };
                    (Button::drafting("all-guards", &with_guards(all_or_none)).key("b").pressed(stake.bodyguards > 0).with(html! {
                        span.token data-art="bodyguard" {
                            b { (stake.bodyguards) " of " (family.bodyguards_home()) }
                            small { "Bodyguards, " (board::short(rules.bodyguard_value())) " each" }
                        }
                    }))
                    (Button::drafting("more", &with_guards(stake.bodyguards + 1)).key("+").with("+"))
                }
            }
        }
        div.choices.worth {
            p #worth {
                "Worth " b { (value) } ", needs " (least) " "
                meter max=(least.thousands()) value=(value.thousands()) aria-hidden="true" {}
            }
            @if let Some(smallest) = smallest.filter(|_| !is_only) {
                (Button::drafting("smallest", &with(smallest)).key("s").quiet().with("Smallest"))
                (Button::drafting("largest", &with(stakes.largest())).key("l").quiet().with("Largest"))
            }
        }
        div.choices {
            @if stake == Stake::default() {
                p.tip { "Pick pieces. They earn at the year's end, unless a rival outbids them." }
            } @else {
                (desk.confirm(mv, || format!("stake {value}{}", choice::at_once(view, mv))))
            }
            (Button::drafting("back", back).key("escape").quiet().with("Back"))
        }
    }
}

/// `members` with this one, if it lacks them, and otherwise without.
pub(super) fn toggled(members: Members, member: Member) -> Members {
    let one = Members::only(member);
    if members.contains(member) { members - one } else { members | one }
}

pub(super) fn member_button(member: Member, draft: &Draft) -> Button {
    Button::drafting(&format!("member-{}", member.name()), draft)
}

/// A member's picture and name, with a figure.
pub(super) fn member_label(member: Member, figure: &str) -> Markup {
    html! { span.token data-art=(member.name()) { b { (figure) } small { (capitalised(&nouns::member(member))) } } }
}
