//! What tells, before any risk is weighed, that no stake can be a turn's best move.

use std::array::from_fn;

use capone_engine::{Business, Card, Rules, Sites};

use super::Weights;
use crate::card_sets::ILLEGAL;

/// In a family's yearly earnings: far more than rounding can move a score.
const SLACK: f32 = 1e-3;

pub(super) struct Bounds {
    /// By set of business cards, their sites.
    sites: Box<[Sites; ILLEGAL as usize + 1]>,
    /// What a stake must score to beat the discard of its card, if that wastes nothing.
    discard: f32,
    /// What it must score to beat a legal business: first without one in the hand, then with one.
    legal: [f32; 2],
}

impl Bounds {
    pub(super) fn new(rules: &Rules, weights: &Weights, unit: f32) -> Self {
        let sites_of = |set: usize| {
            let held = Business::ALL.into_iter().filter(|it| set >> it.index() & 1 != 0);
            held.fold(Sites::NONE, |sites, business| sites | rules.sites_of(business))
        };
        // Below 0, this weight pays for parting with a business card.
        let most_copies = Business::ALL.map(|it| rules.deck()[Card::illegal(it)]).into_iter().max();
        let parting = weights.hold_business.min(0.0) * f32::from(most_copies.unwrap_or_default());
        Self {
            sites: Box::new(from_fn(sites_of)),
            discard: (weights.discard - SLACK) * unit,
            legal: [f32::MIN, (weights.legal_haste + parting - SLACK) * unit],
        }
    }

    /// The sites of the business cards in the set `cards`.
    #[inline(always)]
    pub(super) fn sites_of(&self, cards: u32) -> Sites {
        self.sites[(cards & ILLEGAL) as usize]
    }

    /// What a stake must score to have a chance, if a discard loses `waste` and the hand has so many
    /// cards of legal businesses.
    #[inline(always)]
    pub(super) fn to_beat(&self, waste: f32, legal_cards: u8) -> f32 {
        let (discard, legal) = (self.discard - waste, self.legal[usize::from(legal_cards > 0)]);
        if discard > legal { discard } else { legal }
    }
}
