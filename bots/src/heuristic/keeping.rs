//! What a card is worth in the exchange, taken by itself.

use std::array::from_fn;

use capone_engine::{Action, Aim, Card, CardKind, Position, Rules};

use super::Weights;
use super::own_cards::OwnCardWorth;
use super::units::{points, usual_due};
use crate::card_sets::OWN;

/// How much more than a fresh card each card is worth, whatever else the hand holds.
pub(super) struct Keeping {
    /// By level, then by card.
    usable: Box<[[f32; 32]; 32]>,
    /// By level, for a card that the family cannot pay for, or has nobody to use on.
    useless: [f32; 32],
}

impl Keeping {
    pub(super) fn new(rules: &Rules, weights: &Weights, unit: f32, own: &[OwnCardWorth]) -> Self {
        let unguarded = rules.players().seats().all(|seat| rules.start_bodyguards(seat) == 0)
            && rules.named_families().iter().all(|family| family.bodyguards == 0);
        // Harm to one rival matters less the more there are.
        let harm = unit * 3.0 / (rules.players().get() - 1) as f32;
        let worth = |level: u8, card: Card| match card.kind() {
            CardKind::Illegal(_) => weights.keep_business * unit,
            CardKind::Legal if unguarded => 0.0,
            CardKind::Legal => weights.keep_legal * points(rules.legal_income(level)),
            CardKind::Distraction => weights.keep_distraction * harm,
            CardKind::Fbi => weights.keep_fbi * harm,
            CardKind::Protection => weights.keep_protection * protection(rules, unit),
            CardKind::Takeover => weights.keep_takeover * harm,
            CardKind::Offer => weights.keep_offer * harm,
            _ => own.iter().find(|own| own.card == card).map_or(0.0, |own| own.keep),
        };
        let fresh: [f32; 32] = from_fn(|level| {
            let all: f32 = rules.deck().cards().map(|card| worth(level as u8, card)).sum();
            weights.redraw * (all / rules.deck().total() as f32)
        });
        let against_fresh = |level: usize, card: usize| {
            Card::from_index(card).map_or(0.0, |card| worth(level as u8, card) - fresh[level])
        };
        Self {
            usable: Box::new(from_fn(|level| from_fn(|card| against_fresh(level, card)))),
            useless: fresh.map(|fresh| -fresh),
        }
    }

    /// The figure for a card of the seat to move.
    #[inline(always)]
    pub(super) fn alone(&self, position: &Position<'_>, card: Card) -> f32 {
        let family = position.family(position.to_move());
        let level = usize::from(family.level() % 32);
        let is_useless = |action: &Action| {
            action.cost > family.cash()
                || action.aim == Aim::OwnPrisoner && family.prisoners().is_empty()
                || action.aim == Aim::OwnDead && family.harbour().is_empty()
        };
        if OWN >> card.index() & 1 != 0 && position.rules().action(card).is_some_and(is_useless) {
            self.useless[level]
        } else {
            self.usable[level][card.index()]
        }
    }
}

/// A measure of what protection collects, which is about `unit` at a usual table.
fn protection(rules: &Rules, unit: f32) -> f32 {
    let payers = if rules.all_pay_protection() { rules.players().get() - 1 } else { 1 };
    (6.0 * payers as f32 * usual_due(rules)).min(2.0 * unit)
}
