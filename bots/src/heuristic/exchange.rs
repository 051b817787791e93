//! The exchange: a card goes if a fresh one is worth more.

use capone_engine::{Card, Hand, Move, Picks, Position};

use super::places::BusinessCards;
use super::policy::Policy;
use crate::card_sets::ILLEGAL;

impl Policy {
    /// By place in the hand, what keeping the card is worth against drawing another.
    #[inline(always)]
    fn keeping(&self, position: &Position<'_>, hand: Hand) -> [f32; Hand::CAPACITY] {
        let family = position.family(position.to_move());
        let stakeable = &self.homes.stakeable[usize::from(family.home().bits())];
        let mut needed = [0.0; 2 * Hand::CAPACITY];
        for (needed, values) in needed.iter_mut().zip(stakeable.windows(2)) {
            *needed = self.weights.keep_needed * (values[1] - values[0]);
        }
        let pair_bonus = [0.0, self.weights.keep_pair * self.unit];
        let BusinessCards { ranks, paired } = BusinessCards::of(hand);
        let mut worths = [f32::MAX; Hand::CAPACITY];
        for (place, card) in hand.iter().enumerate().take(Hand::CAPACITY) {
            worths[place] = self.keeping.alone(position, card)
                + needed[usize::from(ranks[place]) % needed.len()]
                + pair_bonus[usize::from(paired[place]) % 2];
        }
        worths
    }

    /// The chance that the seat to move keeps `card`, whatever else it holds.
    pub(crate) fn chance_of_keeping(&self, position: &Position<'_>, card: Card) -> f32 {
        let family = position.family(position.to_move());
        let alone = self.keeping.alone(position, card);
        if ILLEGAL >> card.index() & 1 == 0 {
            return f32::from(alone >= 0.0);
        }
        // It may be the hand's first business card, or one that is less needed.
        let stakeable = self.homes.stakeable[usize::from(family.home().bits())];
        let needs = stakeable.windows(2).map(|pair| pair[1] - pair[0]).chain([0.0]);
        let kept = needs.filter(|needed| alone + self.weights.keep_needed * needed >= 0.0);
        kept.count() as f32 / stakeable.len() as f32
    }

    /// The cards to give up.
    #[inline(always)]
    pub(crate) fn exchange(&self, position: &Position<'_>, hand: Hand) -> Picks {
        let worths = self.keeping(position, hand);
        let poor = (0..Hand::CAPACITY).map(|place| u8::from(worths[place] < 0.0) << place);
        let mut picks = Picks::from_bits(poor.sum());
        while picks.count() > position.exchange_limit() {
            let picked = (0..Hand::CAPACITY).filter(|&place| picks.contains(place));
            // Of equal cards the first is kept.
            let best = picked.rev().max_by(|&a, &b| worths[a].total_cmp(&worths[b]));
            picks = Picks::from_bits(picks.bits() & !(1 << best.expect("a card is picked")));
        }
        picks
    }

    /// Scores every exchange, once for each choice of cards that differs.
    pub(super) fn each_exchange(
        &self,
        position: &Position<'_>,
        hand: Hand,
        mut visit: impl FnMut(Move, f32),
    ) {
        let (worths, chosen) = (self.keeping(position, hand), self.exchange(position, hand));
        position.each_move(hand, |mv| {
            let Move::Exchange(picks) = mv else { return };
            let given = (0..hand.len()).filter(|&place| picks.contains(place));
            let keeps_a_later_copy = |place: usize| {
                (place..hand.len())
                    .any(|later| !picks.contains(later) && hand.get(later) == hand.get(place))
            };
            if picks == chosen || !given.clone().any(keeps_a_later_copy) {
                visit(mv, given.fold(0.0, |score, place| score - worths[place]));
            }
        });
    }
}
