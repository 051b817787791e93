//! The cards under some settings: the deck, and each action card's aim and effects.

use super::error::{CardFault, ItemFault};
use super::settings::ItemSettings;
use super::{ItemKind, RulesError, Settings};
use crate::{Action, Aim, Card, CardCounts, CardKind, Fate, Money, Sites};

/// How many of each card the deck has. `sites_of` is by business, and empty for a closed one.
pub(super) fn deck(set: &Settings, sites_of: &[Sites; 10]) -> CardCounts {
    let mut deck = CardCounts::default();
    for card in Card::ALL {
        deck[card] = match card.kind() {
            CardKind::Illegal(business) if sites_of[business.index()].is_empty() => 0,
            CardKind::Illegal(_) => set.count("illegal.cards_per_business"),
            CardKind::Legal if card.legal_number() > Some(set.count("legal.businesses")) => 0,
            CardKind::Legal => set.count("legal.cards_per_business"),
            _ => set.count(&format!("actions.{card}.cards")),
        };
    }
    for (card, own) in Card::OWN.into_iter().zip(set.each(ItemKind::Card)) {
        deck[card] = own.value("count").get();
    }
    deck
}

/// By card, what it does if it is an action card. The takeover is none, since it stakes.
pub(super) fn actions(set: &Settings) -> [Option<Action>; 32] {
    let sending = |aim, fate| Action { send: Some(fate), ..Action::aimed_at(aim) };
    let payers =
        if set.is("actions.protection.payers", "all") { Aim::AllRivals } else { Aim::Rival };
    let protection = Action {
        take: set.money("actions.protection.flat"),
        take_per_site: set.money("actions.protection.per_site"),
        collects: true,
        ..Action::aimed_at(payers)
    };
    let killed =
        if set.is("actions.offer.victims", "site") { Aim::RivalSite } else { Aim::RivalMember };
    let printed = [
        (Card::DISTRACTION, sending(Aim::RivalMember, Fate::Away)),
        (Card::FBI, sending(Aim::RivalMember, Fate::Jail)),
        (Card::PROTECTION, protection),
        (Card::OFFER, sending(killed, Fate::Harbour)),
    ];
    let own = Card::OWN.into_iter().zip(set.each(ItemKind::Card).map(action_of));
    let mut actions = [None; 32];
    for (card, action) in printed.into_iter().chain(own) {
        actions[card.index()] = Some(action);
    }
    actions
}

fn action_of(card: &ItemSettings) -> Action {
    let (take, take_per_site): (Money, Money) =
        (card.value("take").get(), card.value("take_per_site").get());
    Action {
        aim: card.value("aim").get(),
        cost: card.value("cost").get(),
        take,
        take_per_site,
        demote: card.value("demote").get(),
        send: card.value("send").to_string().parse().ok(),
        shield: card.value("shield").get(),
        gain: card.value("gain").get(),
        collects: take + take_per_site > Money::ZERO,
    }
}

/// Refuses a card of one's own whose aim and effects do not go together.
pub(super) fn validate(set: &Settings) -> Result<(), RulesError> {
    set.each(ItemKind::Card).try_for_each(|card| match fault(&action_of(card)) {
        Some(fault) => Err(set.refusal_of(card, ItemFault::Card(fault))),
        None => Ok(()),
    })
}

/// What makes no sense in a card.
fn fault(action: &Action) -> Option<CardFault> {
    let Action { aim, send, shield, .. } = *action;
    let harms = action.collects || action.demote > 0;
    let has_pieces = !matches!(aim, Aim::None | Aim::AllRivals | Aim::Rival | Aim::RichestRival);
    Some(match (aim, send) {
        _ if harms && !aim.is_hostile() => CardFault::NoVictim(aim),
        _ if shield && aim != Aim::OwnSite => CardFault::ShieldElsewhere(aim),
        (_, Some(_)) if shield => CardFault::ShieldAndSend,
        (_, Some(_)) if !has_pieces => CardFault::NobodyToSend(aim),
        (Aim::OwnSite, Some(fate)) if fate != Fate::Home => CardFault::OwnSiteNotHome(fate),
        (Aim::OwnPrisoner | Aim::OwnDead, _) if send != Some(Fate::Home) => {
            CardFault::MustSendHome(aim)
        }
        (_, None) if !harms && !shield && action.gain == Money::ZERO => CardFault::NoEffect,
        (Aim::AllRivals | Aim::Rival | Aim::RichestRival, _) if !harms => CardFault::Harmless(aim),
        _ => return None,
    })
}
