//! The exchange: a card goes if a fresh one is worth more.

use capone_engine::{Card, Hand, Move, Picks, Position};

use super::cards::ILLEGAL;
use super::parties::CARDS_FOR_ALL;
use super::policy::Policy;

impl Policy {
    /// By place in the hand, what keeping the card is worth against drawing another.
    #[inline(always)]
    fn keeping(&self, position: &Position<'_>, hand: Hand) -> [f32; Hand::CAPACITY] {
        let family = position.family(position.to_move());
        let stakeable = &self.stakeable[usize::from(family.home().bits())];
        let (mut seen, mut pairs, mut paired) = (0u32, 0u32, 0);
        for card in hand.iter() {
            pairs |= seen & 1 << card.index() & ILLEGAL;
            seen |= 1 << card.index();
        }
        hand.iter().for_each(|card| paired += (pairs >> card.index() & 1) as usize);
        // Each business card is needed less than the one before, and pairs come first.
        let mut ranks = [paired, 0];
        let mut worths = [f32::MAX; Hand::CAPACITY];
        for (worth, card) in worths.iter_mut().zip(hand.iter()) {
            let (illegal, pair) = (ILLEGAL >> card.index() & 1, pairs >> card.index() & 1);
            let rank = &mut ranks[pair as usize];
            let needed =
                stakeable[(*rank + 1).min(CARDS_FOR_ALL)] - stakeable[(*rank).min(CARDS_FOR_ALL)];
            *rank += illegal as usize;
            *worth = self.keeping.alone(position, card)
                + illegal as i32 as f32 * self.weights.keep_needed * needed
                + pair as i32 as f32 * self.weights.keep_pair * self.unit;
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
        let stakeable = self.stakeable[usize::from(family.home().bits())];
        let needs = stakeable.windows(2).map(|pair| pair[1] - pair[0]).chain([0.0]);
        let kept = needs.filter(|needed| alone + self.weights.keep_needed * needed >= 0.0);
        kept.count() as f32 / stakeable.len() as f32
    }

    /// The cards to give up.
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
