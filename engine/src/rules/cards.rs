//! The cards under some settings: the deck, and each action card's aim and effects.

use super::keys::CARD_KEYS;
use super::settings::OwnCard;
use super::{RulesError, Settings};
use crate::{Action, Aim, Card, CardCounts, CardKind, Fate, Money, Sites, names};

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
    for (card, own) in Card::OWN.into_iter().zip(set.own_cards()) {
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
    let own = Card::OWN.into_iter().zip(set.own_cards().map(action_of));
    let mut actions = [None; 32];
    for (card, action) in printed.into_iter().chain(own) {
        actions[card.index()] = Some(action);
    }
    actions
}

fn action_of(card: &OwnCard) -> Action {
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

impl Settings {
    /// Whether the cards of one's own pass [`validate`].
    pub(crate) fn has_sound_cards(&self) -> bool {
        validate(self).is_ok()
    }
}

/// Refuses too many cards of one's own, and a card whose aim and effects do not go together.
pub(super) fn validate(set: &Settings) -> Result<(), RulesError> {
    if let Some(extra) = set.own_cards().nth(Card::OWN.len()) {
        let message = format!(
            "the rules have {} kinds of card of their own, and at most {} fit; take out `{}` or \
             another",
            set.own_cards().count(),
            Card::OWN.len(),
            extra.name
        );
        return Err(RulesError::about(extra.keys, message));
    }
    for card in set.own_cards() {
        if let Some((fields, fault)) = fault(&action_of(card)) {
            let at_fault = CARD_KEYS.iter().zip(card.keys);
            let at_fault =
                at_fault.filter(|(it, _)| fields.is_empty() || fields.contains(&it.name));
            // A misspelt name makes a second card, which seldom makes sense.
            let others = set.own_card_names().filter(|&name| name != card.name);
            let meant = names::similar(card.name, others)
                .map(|name| format!("; or did you mean the card `{name}`?"));
            let message = format!("the card `{}` {fault}{}", card.name, meant.unwrap_or_default());
            return Err(RulesError::about(at_fault.map(|(_, key)| key), message));
        }
    }
    Ok(())
}

/// What makes no sense in a card, with the fields at fault. An empty list means all fields.
fn fault(action: &Action) -> Option<(&'static [&'static str], String)> {
    let Action { aim, send, shield, .. } = *action;
    let harms = action.collects || action.demote > 0;
    let has_pieces = !matches!(aim, Aim::None | Aim::AllRivals | Aim::Rival | Aim::RichestRival);
    Some(match (aim, send) {
        _ if harms && !aim.is_hostile() => (
            &["aim", "take", "take_per_site", "demote"],
            format!(
                "has `take`, `take_per_site` or `demote`, which need a rival as the victim, but its \
                 `aim` is {aim}; use all_rivals, rival, richest_rival, rival_member or rival_site"
            ),
        ),
        _ if shield && aim != Aim::OwnSite => (
            &["aim", "shield"],
            format!("has a `shield`, but its `aim` is {aim}; a shield needs the aim own_site"),
        ),
        (_, Some(_)) if shield => (
            &["send", "shield"],
            "has both `shield` and `send`, but an emptied site has no shield; keep one".into(),
        ),
        (_, Some(_)) if !has_pieces => (
            &["aim", "send"],
            format!(
                "has `send`, but its `aim` is {aim}, which picks nobody to send; use rival_member, \
                 rival_site, own_site, own_prisoner or own_dead"
            ),
        ),
        (Aim::OwnSite, Some(fate)) if fate != Fate::Home => (
            &["aim", "send"],
            format!("has the `aim` own_site, so its `send` can only be home, not {fate}"),
        ),
        (Aim::OwnPrisoner | Aim::OwnDead, _) if send != Some(Fate::Home) => {
            (&["aim", "send"], format!("has the `aim` {aim}, so its `send` must be home"))
        }
        (_, None) if !harms && !shield && action.gain == Money::ZERO => (
            &[],
            "has no effect; give it `take`, `take_per_site`, `demote`, `send`, `shield` or `gain`"
                .into(),
        ),
        (Aim::AllRivals | Aim::Rival | Aim::RichestRival, _) if !harms => (
            &["aim", "gain"],
            format!(
                "has the `aim` {aim}, but does nothing to a rival; add `take`, `take_per_site` or \
                 `demote`, or leave the aim out"
            ),
        ),
        _ => return None,
    })
}
