//! What a card of one's own is worth before it is aimed, judged by its cost and by how its effects
//! compare with those of the printed cards.

use capone_engine::{Action, Aim, Card, Fate, Rules};

use super::Weights;
use super::units::{USUAL_YIELD, Units, points};

/// The share of a whole family's yearly earnings that a member worth aiming at stands for.
const USUAL_MEMBER: f32 = 0.15;
/// The share of those earnings that a shield is expected to save.
const USUAL_SHIELD: f32 = 0.08;
/// The share that stands on a site which its owner sends home.
const USUAL_RECALL: f32 = 0.15;
/// A card for one's own site needs a stake a turn earlier than is safe. For each player at the
/// table, that costs this share.
const EARLY_STAKE: f32 = 0.04;
/// The share of a demotion that finds levels to take. Nobody has any in the first year.
const USUAL_DEMOTION: f32 = 0.5;
/// More cards that hit a site leave fewer sites worth waiting for, so such a card is held for only
/// this share of what an offer promises.
const PATIENCE_WITH_SITES: f32 = 0.6;

/// The heuristic's standing opinion of one card. Amounts are in points.
#[derive(Clone, Copy)]
pub(super) struct OwnCardWorth {
    pub(super) card: Card,
    /// What keeping it in the exchange is worth, if the family can pay for it.
    pub(super) keep: f32,
    /// What it expects of the card if it keeps it for a later turn.
    pub(super) hold: f32,
    /// How far the card in a rival's hand threatens a whole site, where an offer counts 1.
    pub(super) site_threat: f32,
    /// How far it threatens one member on a site, where a distraction counts 1.
    pub(super) member_threat: f32,
}

impl OwnCardWorth {
    /// One for each card of one's own in the deck.
    pub(super) fn all(rules: &Rules, weights: &Weights, units: &Units) -> Vec<Self> {
        let own = rules.cards().filter(|card| Card::OWN.contains(card));
        own.filter_map(|card| Some(Self::new(card, rules.action(card)?, rules, weights, units)))
            .collect()
    }

    fn new(card: Card, action: &Action, rules: &Rules, weights: &Weights, units: &Units) -> Self {
        let Units { unit, usual_spite, rivals, .. } = *units;
        let victims = if action.aim == Aim::AllRivals { rivals } else { 1.0 };
        let price = points(rules.invest_price());
        // A family holds about two sites, and seldom more cash than the price of a level.
        let taken = victims * points(action.take + action.take_per_site * 2).min(price);
        let demoted = victims * f32::from(action.demote) * price * USUAL_DEMOTION / rivals;
        let saved = unit
            * match action.aim {
                Aim::OwnDead => USUAL_MEMBER * USUAL_YIELD,
                Aim::OwnPrisoner => USUAL_MEMBER * USUAL_YIELD / 2.0,
                Aim::OwnSite if action.shield => USUAL_SHIELD,
                Aim::OwnSite if action.send.is_some() => -USUAL_RECALL,
                _ => 0.0,
            };
        let money = points(action.gain) - points(action.cost);

        let severity = severity(action.send);
        let (site_threat, member_threat) = match action.aim {
            Aim::RivalSite => (severity, 0.0),
            Aim::RivalMember => (0.0, severity / self::severity(Some(Fate::Away))),
            _ => (0.0, 0.0),
        };
        let like_printed = |offer: f32, fbi: f32| site_threat * offer + member_threat * fbi;
        let worth = money + taken * (1.0 + usual_spite) + demoted + saved;
        let harm = unit * 3.0 / rivals * like_printed(weights.keep_offer, weights.keep_fbi);
        let early_stake = f32::from(action.aim == Aim::OwnSite) * EARLY_STAKE * (rivals + 1.0);
        let net = worth - early_stake * unit;
        // Money from a card is as good as that from a legal business, and the exchange weighs it so.
        let keep = harm + net * if net > 0.0 { weights.keep_legal } else { 1.0 };
        let patience = like_printed(PATIENCE_WITH_SITES * weights.hold_offer, weights.hold_fbi);
        let hold = worth + unit * usual_spite * patience;
        Self { card, keep: keep.max(0.0), hold: hold.max(0.0), site_threat, member_threat }
    }
}

/// How much it hurts to be sent somewhere, where death counts 1.
fn severity(send: Option<Fate>) -> f32 {
    match send {
        None => 0.0,
        Some(Fate::Home) => 0.3,
        Some(Fate::Away) => 0.7,
        Some(Fate::Jail) => 0.9,
        Some(Fate::Harbour) => 1.0,
    }
}
