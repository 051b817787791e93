//! A turn: a card, and then where it goes.

use capone_engine::{Aim, Card, CardKind, Illegal, Move, Phase, Site, Target};
use capone_reports::story::choice;
use capone_reports::words::capitalised;
use capone_reports::{board, nouns, rulebook};
use maud::{Markup, html};

use super::button::Button;
use super::{Desk, Panel, cards, stake};
use crate::seat::draft::Draft;

/// The card that is chosen, and its target. Either is chosen by itself if it is the only one.
struct Chosen {
    place: usize,
    card: Card,
    targets: Vec<Target>,
    target: Option<Target>,
}

impl Chosen {
    fn of(desk: &Desk<'_>) -> Option<Self> {
        let (position, hand) = (desk.view.position(), desk.view.hand());
        let only = |count: usize| (count == 1).then_some(0);
        let place =
            desk.draft.card.or(only(hand.len())).filter(|_| position.phase() == Phase::Play)?;
        let card = hand.iter().nth(place)?;
        let targets = Vec::from_iter(position.targets(card).iter());
        // A stake's panel hides the cards, so it opens only when it is asked for.
        let target = desk.draft.target.or(only(targets.len()).filter(|_| !stakes(card)));
        Some(Self { place, card, target: target.and_then(|it| targets.get(it).copied()), targets })
    }

    /// The draft with this card aimed at the target in this place, or at none.
    fn aimed(&self, desk: &Desk<'_>, target: Option<usize>) -> Draft {
        Draft { card: Some(self.place), target, ..desk.draft.cleared() }
    }
}

fn stakes(card: Card) -> bool {
    matches!(card.kind(), CardKind::Illegal(_) | CardKind::Takeover)
}

pub(super) fn panel(desk: &Desk<'_>) -> Panel {
    let chosen = Chosen::of(desk);
    let hand = Some(hand(desk, chosen.as_ref()));
    let Some(chosen) = chosen else {
        let body = html! {
            (desk.prompt("which card do you play?"))
            p.tip { "Pick one to see where it can go. You may discard any card instead." }
        };
        return Panel { kind: "pick", body, hand };
    };
    match chosen.target {
        Some(Target::Site(site)) if stakes(chosen.card) => {
            let draft = Draft { card: Some(chosen.place), ..desk.draft.clone() };
            let body = stake::builder(desk, &draft, chosen.card, site, &chosen.aimed(desk, None));
            Panel { kind: "stake", body, hand }
        }
        _ => Panel { kind: "aim", body: targets(desk, &chosen), hand },
    }
}

fn hand(desk: &Desk<'_>, chosen: Option<&Chosen>) -> Markup {
    let (view, position) = (&desk.view, desk.view.position());
    html! {
        @for (place, card) in view.hand().iter().enumerate() {
            @let is_chosen = chosen.is_some_and(|it| it.place == place);
            @let draft = Draft { card: (!is_chosen).then_some(place), ..desk.draft.cleared() };
            @let button = Button::drafting(&format!("card-{place}"), &draft).class("playing-card").pressed(is_chosen);
            // The digits belong to the list that is chosen from now.
            @let button = if chosen.is_none() { button.numbered(place) } else { button };
            (button.with(html! {
                (cards::face(position, view.seat(), card))
                @if position.targets(card).is_empty() { span.idle { "no use now" } }
            }))
        }
    }
}

fn targets(desk: &Desk<'_>, chosen: &Chosen) -> Markup {
    let (view, card) = (&desk.view, chosen.card);
    let mv = chosen.target.map(|target| match card.kind() {
        CardKind::Legal => Move::Legal(card),
        _ => Move::Action { card, target },
    });
    let discard = desk.making("discard", Move::Discard(card));
    let discard =
        if chosen.targets.is_empty() { discard.key("enter").main() } else { discard.key("d") };
    let name = nouns::card(card, view.rules());
    html! {
        (desk.prompt(if chosen.targets.len() > 1 { "where does it go?" } else { "what do you do with it?" }))
        p.tip {
            b { (capitalised(&name)) ": " } (rulebook::text_of_card(card, view.rules()))
            @if stakes(card) && view.position().last_card_limit_applies() {
                " It is the year's last card, so only the smallest stake is allowed."
            }
        }
        @if chosen.targets.len() > 1 || mv.is_none() {
            div #targets .choices.list {
                @for (place, &target) in chosen.targets.iter().enumerate() {
                    (Button::drafting(&format!("target-{place}"), &chosen.aimed(desk, Some(place)))
                        .numbered(place)
                        .pressed(chosen.target == Some(target))
                        .with(target_label(desk, card, target)))
                }
            }
        }
        @for why in obstacles(desk, chosen) { p.why { (capitalised(&why)) "." } }
        div.choices {
            @if let Some((mv, target)) = mv.zip(chosen.target) {
                (desk.confirm(mv, || choice::aimed(view, card, target, desk.names)))
            }
            (discard.with(format!("Discard it{}", choice::at_once(view, Move::Discard(card)))))
            @if view.hand().len() > 1 {
                (Button::drafting("back", &desk.draft.cleared()).key("escape").quiet().with("Back"))
            }
        }
    }
}

/// A target in few words, since a card may have dozens.
fn target_label(desk: &Desk<'_>, card: Card, target: Target) -> Markup {
    let position = desk.view.position();
    let (owner, what, worth) = match target {
        Target::Site(site) if !stakes(card) => {
            (position.holding(site).owner(), nouns::site(site), position.site_value(site))
        }
        Target::Member(seat, member) => {
            let place =
                position.site_of(seat, member).map(|site| format!(" at {}", nouns::site(site)));
            (
                Some(seat),
                nouns::member(member) + &place.unwrap_or_default(),
                position.rules().member_value(member),
            )
        }
        _ => return html! { (capitalised(&choice::aimed(&desk.view, card, target, desk.names))) },
    };
    html! { @if let Some(owner) = owner { (board::badge(owner)) } span { (capitalised(&what)) ", " (board::short(worth)) } }
}

/// Why a card cannot go where a person might expect it to.
fn obstacles(desk: &Desk<'_>, chosen: &Chosen) -> Vec<String> {
    let (view, position, card) = (&desk.view, desk.view.position(), chosen.card);
    let sites = match card.kind() {
        CardKind::Illegal(business) => view.rules().sites_of(business),
        CardKind::Takeover => position.held_sites() - position.family(view.seat()).sites(),
        _ => return Vec::from_iter(chosen.targets.is_empty().then(|| why_idle(desk, card))),
    };
    let beyond = sites.iter().filter(|&site| !chosen.targets.contains(&Target::Site(site)));
    let mut reasons = Vec::from_iter(beyond.map(|site| why_not(desk, card, site)));
    reasons.extend(sites.is_empty().then(|| "no rival holds a site".to_owned()));
    reasons
}

fn why_not(desk: &Desk<'_>, card: Card, site: Site) -> String {
    let (stakes, name) = (desk.view.position().stakes(site), nouns::site(site));
    let stake = stakes.largest();
    match desk.view.check(Move::Stake { card, site, stake }) {
        Err(Illegal::Shielded(_)) => format!("{name} has a shield until the year's end"),
        _ => format!(
            "{name} needs {}, and the most that you can stake there is {}",
            stakes.minimum(),
            desk.view.rules().stake_value(stake)
        ),
    }
}

fn why_idle(desk: &Desk<'_>, card: Card) -> String {
    let (view, cash) = (&desk.view, desk.view.position().family(desk.view.seat()).cash());
    match view.rules().action(card) {
        Some(action) if action.cost > cash => {
            format!("it costs {}, and you have {cash}", action.cost)
        }
        Some(action) => match action.aim {
            Aim::RivalMember => "no rival has a member within its reach",
            Aim::RivalSite => "no rival holds a site that it could hit",
            Aim::OwnSite => "you hold no site",
            Aim::OwnPrisoner => "none of your members is in jail",
            _ => "none of your members is in the harbour",
        }
        .to_owned(),
        None => match view.check(Move::Legal(card)) {
            Err(Illegal::AlreadyUsed(_)) => "that business has been used this year".to_owned(),
            refused => refused.err().map(|why| why.to_string()).unwrap_or_default(),
        },
    }
}

pub(super) fn overlay(desk: &Desk<'_>, target: Target) -> Option<Markup> {
    let chosen = Chosen::of(desk)?;
    let place = chosen.targets.iter().position(|&it| it == target)?;
    let draft = serde_json::to_string(&chosen.aimed(desk, Some(place))).ok()?;
    let is_chosen = chosen.target == Some(target);
    Some(html! {
        // The desk lists the same targets, so the keyboard passes these by.
        button.aim id={ "aim-" (place) } data-draft=(draft) tabindex="-1" aria-pressed=(is_chosen.to_string())
            aria-label=(choice::aimed(&desk.view, chosen.card, target, desk.names)) {
            @if let (Target::Site(site), true) = (target, stakes(chosen.card)) {
                span { (board::short(desk.view.position().minimum_stake(site))) "+" }
            }
        }
    })
}
